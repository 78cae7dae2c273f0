// A checkout of our own, with the shape of the decompilation.
#pragma once

#include "core/base/readers.h"
#include "support/testing.h"

#include <filesystem>

namespace diorama::test {

/// Into `game`, in the working folder. `tests` is the folder of all the tests.
inline void copyLittleGame(const std::filesystem::path& tests) {
    std::filesystem::copy(tests / "plugins/sm64/little_game", "game",
                          std::filesystem::copy_options::recursive |
                              std::filesystem::copy_options::overwrite_existing);
    for (const std::string name : {"types.h", "structs.h", "fields.h", "parameters.h"})
        put("game/include/ours/" + name, *DiskReader().read(FileId(":/sm64/include/diorama/" + name)));
}

} // namespace diorama::test
