// The "C" locale's classes, whatever the host's locale is.
#pragma once

namespace diorama {

constexpr bool isDigit(int c) {
    return c >= '0' && c <= '9';
}
constexpr bool isUpper(int c) {
    return c >= 'A' && c <= 'Z';
}
constexpr bool isLower(int c) {
    return c >= 'a' && c <= 'z';
}
constexpr bool isLetter(int c) {
    return isUpper(c) || isLower(c);
}
constexpr bool isAlphanumeric(int c) {
    return isLetter(c) || isDigit(c);
}
/// In an identifier of C, Lua or assembly.
constexpr bool isNameStart(int c) {
    return isLetter(c) || c == '_';
}
constexpr bool isNamePart(int c) {
    return isNameStart(c) || isDigit(c);
}
constexpr bool isSpace(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}
constexpr int lowered(int c) {
    return isUpper(c) ? c - 'A' + 'a' : c;
}
constexpr int raised(int c) {
    return isLower(c) ? c - 'a' + 'A' : c;
}
/// 36 for what is no digit in any base.
constexpr int digitValue(int c) {
    return isDigit(c) ? c - '0' : isLower(lowered(c)) ? lowered(c) - 'a' + 10 : 36;
}

} // namespace diorama
