#include "plugins/sm64/source/respelt.h"

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "plugins/sm64/source/commands.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

constexpr auto npos = std::string_view::npos;

std::string withoutCommandMacros(std::string text) {
    constexpr std::string_view directive = "#define ";
    for (auto at = text.find(directive); at != npos; at = text.find(directive, at + 1)) {
        const auto start = at + directive.size();
        const auto name = std::string_view(text).substr(start, text.find_first_of("( \t\r\n", start) - start);
        // Another name keeps the lines as they are, comments and continuations included.
        if (findForm(ArrayKind::BehaviorScript, name))
            text[start] = '_';
    }
    return text;
}

/// Of `asm("instruction %0,%1" : "=f" (out) : "f" (in))`. Empty for any other.
std::string inC(std::string_view statement) {
    const auto parts = splitList(statement, ':');
    const auto operand = [&](std::size_t index) {
        const auto open = parts[index].find('(') + 1;
        return std::string(trim(std::string_view(parts[index]).substr(open, parts[index].find(')') - open)));
    };
    if (parts.size() != 3)
        return {};
    const auto uses = [&](std::string_view instruction) { return parts[0].find(instruction) != npos; };
    const auto* function = uses("\"abs.s")       ? "__builtin_fabsf"
                           : uses("\"sqrt.s")    ? "__builtin_sqrtf"
                           : uses("\"round.w.s") ? "__builtin_rintf"
                           : uses("\"mfc1")      ? "(int)"
                                                 : nullptr;
    return function ? fmt::format("{}={}({})", operand(1), function, operand(2)) : std::string();
}

std::string withoutAssembly(std::string text) {
    for (auto at = text.find("__asm__"); at != npos; at = text.find("__asm__", at + 1)) {
        const auto length = std::min(text.find_first_of(";\n", at), text.size()) - at;
        if (auto code = inC(std::string_view(text).substr(at, length));
            !code.empty() && code.size() <= length)
            text.replace(at, length, code.append(length - code.size(), ' '));
    }
    return text;
}

} // namespace

Bytes RespeltSources::read(FileId file) const {
    auto bytes = below().read(file);
    if (bytes && file.name() == "behavior_data.c" && bytes->find("#define BEGIN(") != npos)
        return std::make_shared<const std::string>(withoutCommandMacros(*bytes));
    if (bytes && file.name() == "math_util.h")
        return std::make_shared<const std::string>(withoutAssembly(*bytes));
    return bytes;
}

} // namespace diorama::sm64
