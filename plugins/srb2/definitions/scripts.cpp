#include "plugins/srb2/definitions/scripts.h"

#include "core/base/text_file.h"
#include "plugins/srb2/lua/known_value.h"

namespace diorama::srb2 {

Definitions loadScripts(const std::vector<Script>& scripts, Diagnostics& diagnostics,
                        const AfterScript& after) {
    auto definitions = stockDefinitions();
    lua::Globals globals;
    for (const auto& script : scripts) {
        if (!script.runsByItself)
            continue;
        definitions.openEnd = {};
        if (!script.bytes)
            continue;
        if (byteOrderMarkLength(*script.bytes) > 0)
            diagnostics.warning({script.file},
                                "the game trips on this file's byte order mark; export removes it");
        if (script.language == Language::Soc)
            loadSoc(definitions, script, diagnostics);
        else
            loadLua(definitions, script, scripts, globals, diagnostics);
        if (after)
            after(script, definitions);
    }
    return definitions;
}

} // namespace diorama::srb2
