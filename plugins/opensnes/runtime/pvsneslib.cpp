// Most of what differs is in `library/pvsneslib.c`, which calls OpenSNES's natives under other names.
#include "plugins/opensnes/runtime/pvsneslib.h"

#include "plugins/opensnes/runtime/world.h"

namespace diorama::opensnes {

void adaptToPvSnesLib(c::CompileOptions& options) {
    options.strictCallbacks = false;
    options.preprocess.defines = {};
    options.preprocess.includePaths = {":/opensnes/pvsneslib"};
    options.librarySources.emplace_back(":/opensnes/library/pvsneslib.c");
    options.fixedSymbols.erase("objWorkspace");
    options.fixedSymbols["objbuffers"] = engineRam.address + offsetof(EngineRam, pool);
    for (const std::string name :
         {"WaitForVBlank", "rand", "consoleNocashMessage", "objInitGravity", "oamInit", "oamInitGfxSet",
          "oamClear", "oamSet", "oamSetXY", "oamSetVisible"}) {
        auto native = options.natives.extract(name);
        native.key() = "__" + name;
        options.natives.insert(std::move(native));
    }
    for (const auto* name :
         {"oamFix8Draw", "oamFix16Draw", "oamFix32Draw", "oamDynamicMetaDraw", "oamMetaDraw8",
          "oamMetaDraw16", "oamMetaDraw32", "oamMetaDrawDyn8", "oamMetaDrawDyn16", "oamMetaDrawDyn32"})
        options.undefinedHints[name] = "the preview does not draw PVSnesLib's fixed sprites and metasprites";
}

} // namespace diorama::opensnes
