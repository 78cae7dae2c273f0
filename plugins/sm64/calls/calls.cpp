#include "plugins/sm64/calls/calls.h"

#include "plugins/sm64/calls/call_table.h"

namespace diorama::sm64 {

void CallTable::addNative(const char* name, c::Native native) {
    natives_.insert_or_assign(name, std::move(native));
}

void addEngineCalls(c::CompileOptions& options) {
    CallTable table(options.natives);
    for (const auto add : {addAnimationCalls, addCoinCalls, addCombatCalls, addEventCalls, addMarioCalls,
                           addMathsCalls, addObjectCalls, addParticleCalls, addPhysicsCalls, addSpawnCalls,
                           addSteeringCalls, addSurfaceCalls})
        add(table);
    options.fixedSymbols["sObjFloor"] = surfacePool.address + offsetof(SurfaceRam, stepFloor);
}

} // namespace diorama::sm64
