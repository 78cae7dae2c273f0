#include "core/base/words.h"

#include "core/base/text.h"

#include <fmt/core.h>

namespace diorama {

std::string counted(std::int64_t count, std::string_view noun, std::string_view plural) {
    if (count == 1)
        return fmt::format("1 {}", noun);
    return plural.empty() ? fmt::format("{} {}s", count, noun) : fmt::format("{} {}", count, plural);
}

std::string capitalised(std::string_view text) {
    return toUpper(text.substr(0, 1)).append(text.substr(text.empty() ? 0 : 1));
}

std::vector<std::string_view> wordsBeforeComment(std::string_view line) {
    std::vector<std::string_view> words;
    for (line = trim(line.substr(0, line.find('#'))); !line.empty();) {
        words.push_back(line.substr(0, line.find_first_of(" \t")));
        line = trim(line.substr(words.back().size()));
    }
    return words;
}

} // namespace diorama
