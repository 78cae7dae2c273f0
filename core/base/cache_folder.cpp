#include "core/base/cache_folder.h"

#include <array>
#include <cstdlib>
#include <filesystem>

namespace diorama {

std::string cacheFolder() {
    constexpr std::array<std::pair<const char*, const char*>, 3> places{
        {{"XDG_CACHE_HOME", "diorama"}, {"LOCALAPPDATA", "Diorama/cache"}, {"HOME", ".cache/diorama"}}};
    for (const auto& [variable, below] : places)
        if (const auto* folder = std::getenv(variable); folder && std::filesystem::path(folder).is_absolute())
            return (std::filesystem::path(folder) / below).generic_string();
    return {};
}

} // namespace diorama
