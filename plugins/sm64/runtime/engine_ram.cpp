#include "plugins/sm64/runtime/engine_ram.h"

#include "core/c/syntax/type.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

constexpr std::uint32_t kilobyte = 1024;

struct MemberPlace {
    std::string_view record;
    std::size_t recordBytes;
    std::string_view member;
    std::size_t offset;
};

#define PLACE(record, member)                                                                                \
    MemberPlace {                                                                                            \
        #record, sizeof(record), #member, offsetof(record, member)                                           \
    }

/// Spread through each struct, so that a member added, lost or widened moves one of them.
constexpr std::array memberPlaces{
    PLACE(Object, parentObj),        PLACE(Object, curBhvCommand), PLACE(Object, hitboxRadius),
    PLACE(Object, transform),        PLACE(GraphNodeObject, pos),  PLACE(GraphNodeObject, throwMatrix),
    PLACE(AnimInfo, animAccel),      PLACE(Animation, loopEnd),    PLACE(SpawnInfo, behaviorArg),
    PLACE(ObjectHitbox, radius),     PLACE(Surface, normal),       PLACE(MarioState, pos),
    PLACE(MarioState, heldObj),      PLACE(MarioState, health),    PLACE(Controller, buttonDown),
    PLACE(MarioBodyState, headAngle)};

} // namespace

#define VARIABLE(name, member) {#name, engineRam.address + offsetof(EngineRam, member)}

void addEngineVariables(c::CompileOptions& options) {
    options.memory = {.base = engineRam.address,
                      .reservedBytes = (sizeof(EngineRam) / kilobyte + 1) * kilobyte,
                      .globalBytes = 512 * kilobyte,
                      .heapBytes = 64 * kilobyte,
                      .stackBytes = 64 * kilobyte,
                      .romBytes = 1024 * kilobyte,
                      .maxCallDepth = 512};
    options.fixedSymbols.insert({
        VARIABLE(gObjectPool, objectPool),
        VARIABLE(gMacroObjectDefaultParent, macroObjectDefaultParent),
        VARIABLE(gObjectListArray, objectListArray),
        VARIABLE(gFreeObjectList, freeObjectList),
        VARIABLE(gObjectLists, objectLists),
        VARIABLE(gCurrentObject, currentObject),
        VARIABLE(gMarioObject, marioObject),
        VARIABLE(gLuigiObject, luigiObject),
        VARIABLE(gMarioPlatform, marioPlatform),
        VARIABLE(gCurBhvCommand, curBhvCommand),
        VARIABLE(gMarioStates, mario),
        VARIABLE(gMarioState, marioState),
        VARIABLE(gPlayer1Controller, player1Controller),
        VARIABLE(gTimeStopState, timeStopState),
        VARIABLE(gGlobalTimer, globalTimer),
        VARIABLE(gObjectCounter, objectCounter),
        VARIABLE(gAreaUpdateCounter, areaUpdateCounter),
        VARIABLE(gPrevFrameObjectCount, prevFrameObjectCount),
        VARIABLE(gCurrLevelNum, currLevelNum),
        VARIABLE(gCurrAreaIndex, currAreaIndex),
        VARIABLE(gCurrActNum, currActNum),
        VARIABLE(gCheckingSurfaceCollisionsForCamera, checkingSurfaceCollisionsForCamera),
        VARIABLE(gFindFloorIncludeSurfaceIntangible, findFloorIncludeSurfaceIntangible),
        VARIABLE(gMarioCurrentRoom, marioCurrentRoom),
        VARIABLE(gNumRoomedObjectsInMarioRoom, numRoomedObjectsInMarioRoom),
        VARIABLE(gNumRoomedObjectsNotInMarioRoom, numRoomedObjectsNotInMarioRoom),
        VARIABLE(gDoorAdjacentRooms, doorAdjacentRooms),
        VARIABLE(gEnvironmentRegions, environmentRegions),
        VARIABLE(gEnvironmentLevels, environmentLevels),
        VARIABLE(gLoadedGraphNodes, loadedGraphNodesPointer),
    });
}

void initialiseEngineRam(Host& host) {
    auto& ram = host.ram;
    ram.objectLists = host.pointerTo(ram.objectListArray).address;
    ram.marioState = host.pointerTo(ram.mario);
    ram.player1Controller = ram.mario.controller = host.pointerTo(ram.controller);
    ram.mario.marioBodyState = host.pointerTo(ram.bodyState);
    ram.loadedGraphNodesPointer = host.pointerTo(ram.loadedGraphNodes).address;
    for (unsigned model = 1; model < modelCount; ++model)
        ram.loadedGraphNodes[model] = modelNodes + model;
}

void checkLayouts(const c::Program& program, Diagnostics& diagnostics) {
    std::string_view reported;
    for (const auto& place : memberPlaces) {
        auto type = program.namedTypes.find(fmt::format("Checkout{}", place.record));
        if (type == program.namedTypes.end())
            type = program.namedTypes.find(place.record);
        if (type == program.namedTypes.end() || !type->second->record || place.record == reported)
            continue;
        const auto& record = *type->second->record;
        const auto member = std::ranges::find(record.members, place.member, &c::Member::name);
        const auto room = place.record == "MarioState" ? sizeof(EngineRam::moreOfMario) : 0;
        if (record.members.empty() || (record.size - place.recordBytes <= room &&
                                       member != record.members.end() && member->offset == place.offset))
            continue;
        reported = place.record;
        diagnostics.error(
            record.members.front().span,
            "'struct {}' is not laid out as the game's, which has 0x{:X} bytes and '{}' at 0x{:X}",
            place.record, place.recordBytes, place.member, place.offset);
    }
}

} // namespace diorama::sm64
