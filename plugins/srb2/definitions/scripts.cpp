#include "plugins/srb2/definitions/scripts.h"

#include "core/base/limits.h"
#include "core/base/text_file.h"
#include "plugins/srb2/lua/game/loader.h"

namespace diorama::srb2 {

Definitions loadScripts(const std::vector<Script>& scripts, Diagnostics& diagnostics,
                        const AfterScript& after) {
    auto definitions = stockDefinitions();

    constexpr std::size_t mostSocBytes = 8 * limits::megabyte;
    std::size_t socBytes = 0;
    std::optional<lua::Loader> lua;
    for (const auto& script : scripts) {
        if (!script.runsByItself)
            continue;
        definitions.openEnd = {};
        if (!script.bytes)
            continue;
        if (script.language == Language::Soc && (socBytes += script.bytes->size()) > mostSocBytes) {
            diagnostics.error(
                {script.file},
                "this makes more than {} MB of SOC, so it and the scripts after it are not loaded",
                mostSocBytes / limits::megabyte);
            break;
        }
        if (byteOrderMarkLength(*script.bytes) > 0)
            diagnostics.warning({script.file},
                                "the game trips on this file's byte order mark; export removes it");
        if (script.language == Language::Lua) {
            (lua ? *lua : lua.emplace(definitions, scripts, diagnostics)).load(script);
        } else {
            loadSoc(definitions, script, diagnostics);
            if (lua)
                lua->bindActions(script);
        }
        if (after)
            after(script, definitions);
    }
    if (lua)
        definitions.lua = lua->finish();
    return definitions;
}

} // namespace diorama::srb2
