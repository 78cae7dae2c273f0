#include "app/cli/json.h"

#include "core/base/text_file.h"

namespace diorama::cli {
namespace {

/// Of the character that `text` begins with; 0 if it is cut short, overlong, a surrogate or beyond Unicode.
std::size_t characterLength(std::string_view text) {
    const auto first = static_cast<unsigned char>(text.front());
    if (first < 0x80)
        return 1;
    const std::size_t length = first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : 2;
    if (first < 0xC2 || first > 0xF4 || text.size() < length)
        return 0;
    char32_t code = first & (0x7F >> length);
    for (const unsigned char next : text.substr(1, length - 1)) {
        if ((next & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (next & 0x3F);
    }
    const char32_t lowest = length == 4 ? 0x10000 : length == 3 ? 0x800 : 0x80;
    return code < lowest || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000) ? 0 : length;
}

} // namespace

std::string jsonText(std::string_view text) {
    std::string quoted = "\"";
    while (!text.empty()) {
        const auto length = characterLength(text);
        const auto first = static_cast<unsigned char>(text.front());
        if (length == 0)
            quoted += "\\ufffd";
        else if (first < ' ')
            quoted += fmt::format("\\u{:04x}", unsigned{first});
        else
            quoted.append(first == '"' || first == '\\' ? "\\" : "").append(text.substr(0, length));
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return quoted + '"';
}

std::string jsonObject(const JsonMembers& members) {
    std::vector<std::string> parts;
    for (const auto& [name, value] : members)
        parts.push_back(fmt::format("{}: {}", jsonText(name), value));
    return '{' + joinList(parts) + '}';
}

std::string jsonArray(std::span<const std::string> items) {
    return '[' + joinList(items) + ']';
}

} // namespace diorama::cli
