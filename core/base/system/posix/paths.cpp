#include "core/base/system/paths.h"

#include <array>
#include <cstdlib>
#include <filesystem>

namespace diorama {

std::size_t rootLength(std::string_view path) {
    return path.starts_with('/') ? 1 : 0;
}

std::string absolutePath(std::string_view written) {
    std::error_code ignored;
    return std::filesystem::absolute(written, ignored).lexically_normal().generic_string();
}

std::string legalPath(std::string_view written) {
    return std::string(written);
}

bool namesIgnoreCase() {
    return false;
}

std::string cacheFolder() {
    constexpr std::array<std::pair<const char*, const char*>, 2> places{
        {{"XDG_CACHE_HOME", "diorama"}, {"HOME", ".cache/diorama"}}};
    for (const auto& [variable, below] : places)
        if (const auto* folder = std::getenv(variable); folder && rootLength(folder) != 0)
            return (std::filesystem::path(folder) / below).generic_string();
    return {};
}

} // namespace diorama
