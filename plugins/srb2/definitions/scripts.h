// Loading SOC and Lua into the tables. What the game only warns about is a warning here too.
#pragma once

#include "plugins/srb2/definitions/definitions.h"

#include <functional>

namespace diorama::srb2 {

enum class Language : std::uint8_t { Soc, Lua };

struct Script {
    FileId file;
    Language language = Language::Soc;
    /// Null if it cannot be read as text.
    Bytes bytes;
    /// Which of the project's files it came from.
    std::size_t package = 0;
    /// Its path below `Lua/`, by which `dofile` finds it.
    std::string luaPath;
    /// False for one that an `Init.lua` must ask for.
    bool runsByItself = true;

    bool operator==(const Script&) const = default;
};

/// Hears of each script that runs by itself, with the tables as it leaves them.
using AfterScript = std::function<void(const Script&, const Definitions&)>;

/// The stock tables after these scripts, in order.
Definitions loadScripts(const std::vector<Script>& scripts, Diagnostics& diagnostics,
                        const AfterScript& after = {});

void loadSoc(Definitions& definitions, const Script& script, Diagnostics& diagnostics);

} // namespace diorama::srb2
