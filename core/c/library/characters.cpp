// <ctype.h>
#include "core/base/characters.h"

#include "core/c/library/natives.h"

namespace diorama::c::library {
namespace {

bool isAlphanumeric(int c) {
    return digitValue(c) < 36;
}

bool isVisible(int c) {
    return c > ' ' && c <= '~';
}

} // namespace

void addCharacterNatives(Natives& natives) {
    const auto add = [&](const char* name, bool (*test)(int)) {
        natives[name] = bind([test](Call&, std::int32_t c) { return test(c); });
    };
    add("isalnum", isAlphanumeric);
    add("isalpha", [](int c) { return isLower(lowered(c)); });
    add("isascii", [](int c) { return c >= 0 && c <= 0x7F; });
    add("isblank", [](int c) { return c == ' ' || c == '\t'; });
    add("iscntrl", [](int c) { return (c >= 0 && c < ' ') || c == 0x7F; });
    add("isdigit", isDigit);
    add("isgraph", isVisible);
    add("islower", isLower);
    add("isprint", [](int c) { return c == ' ' || isVisible(c); });
    add("ispunct", [](int c) { return isVisible(c) && !isAlphanumeric(c); });
    add("isspace", isSpace);
    add("isupper", isUpper);
    add("isxdigit", [](int c) { return digitValue(c) < 16; });
    natives["tolower"] = bind([](Call&, std::int32_t c) { return lowered(c); });
    natives["toupper"] = bind([](Call&, std::int32_t c) { return raised(c); });
}

} // namespace diorama::c::library
