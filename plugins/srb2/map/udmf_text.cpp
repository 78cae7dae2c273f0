#include "plugins/srb2/map/udmf_text.h"

#include <fmt/core.h>

namespace diorama::srb2 {
namespace {

bool isBlank(char c) {
    return static_cast<unsigned char>(c) <= ' ' || c == '=' || c == ';';
}

UdmfError unclosed(std::string_view name) {
    return {name, fmt::format("this {} has no closing '}}'", name)};
}

} // namespace

bool UdmfCursor::skipComment() {
    if (*at_ != '/' || end_ - at_ < 2 || (at_[1] != '/' && at_[1] != '*'))
        return false;
    const std::string_view rest(at_, end_);
    const bool isLong = at_[1] == '*';
    const auto close = isLong ? rest.find("*/", 2) : rest.find_first_of("\r\n");
    if (isLong && close == std::string_view::npos)
        throw UdmfError{rest.substr(0, 2), "this comment is never closed"};
    at_ = close == std::string_view::npos ? end_ : at_ + close + (isLong ? 2 : 0);
    return true;
}

// Map editors write a quote as \", but to the game a backslash is plain, so one may end a string.
void UdmfCursor::skipString() {
    const auto* const start = at_;
    for (++at_; at_ != end_; ++at_)
        if (*at_ == '"' && (at_[-1] != '\\' || (end_ - at_ > 1 && at_[1] == ';'))) {
            ++at_;
            return;
        }
    throw UdmfError{{start, 1}, "this string is never closed"};
}

std::string_view UdmfCursor::next() {
    do
        while (at_ != end_ && isBlank(*at_))
            ++at_;
    while (at_ != end_ && skipComment());
    const auto* const start = at_;
    if (at_ == end_)
        return {start, end_};
    if (*at_ == '"')
        skipString();
    else if (++at_; *start != '{' && *start != '}')
        while (at_ != end_ && !isBlank(*at_) && *at_ != '{' && *at_ != '}' && *at_ != '/')
            ++at_;
    return {start, at_};
}

bool UdmfCursor::nextAssignment(std::string_view name, UdmfAssignment& assignment) {
    assignment.key = next();
    if (assignment.key == "}")
        return false;
    assignment.written = next();
    if (assignment.written.empty() || assignment.key == "{" || assignment.written == "{")
        throw unclosed(name);
    if (assignment.written == "}")
        throw UdmfError{assignment.key, fmt::format("a key of this {} has no value", name)};
    return true;
}

void UdmfCursor::skipBlock(std::string_view name) {
    for (int depth = 1; depth > 0;) {
        if (at_ == end_)
            throw unclosed(name);
        if (*at_ == '"') {
            skipString();
        } else if (*at_ != '/' || !skipComment()) {
            depth += (*at_ == '{') - (*at_ == '}');
            ++at_;
        }
    }
}

} // namespace diorama::srb2
