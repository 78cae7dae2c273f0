#include "core/c/preprocess/source_file.h"

#include "core/base/limits.h"
#include "core/c/allowance.h"
#include "core/c/preprocess/backslashes.h"

#include <algorithm>

namespace diorama::c::pp {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
constexpr char dosEndOfFile = 0x1A;

bool isUtf16(std::string_view bytes) {
    return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ||
           (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0));
}

// As in gcc, blanks may trail the backslash.
std::size_t spliceLength(std::string_view text, std::size_t backslash) {
    const auto end = text.find_first_not_of(" \t", backslash + 1);
    if (end != npos && !isLineEnd(text[end]))
        return 0;
    if (end == npos)
        return text.size() - backslash;
    return end + (text.substr(end, 2) == "\r\n" ? 2 : 1) - backslash;
}

/// As in gcc it joins the lines, which in a comment silently costs the next one.
void warnOfShiftJisSplice(FileId file, std::string_view bytes, Unit& unit) {
    for (auto at = bytes.find('\\'); at != npos; at = bytes.find('\\', at + 1)) {
        if (spliceLength(bytes, at) == 0 || !endsShiftJisCharacter(bytes, at))
            continue;
        unit.diagnostics.warning(
            {file, static_cast<std::uint32_t>(at - 1), 2},
            "{}, so the next line is joined to this one; add a full stop after it, or save the file as UTF-8",
            shiftJisBackslash);
        return;
    }
}

} // namespace

SourceFile::SourceFile(FileId id, Bytes bytes, Unit& unit)
    : id_(id), bytes_(unit.texts->keep(std::move(bytes))) {
    if (isUtf16(bytes_)) {
        unit.diagnostics.error(
            {id}, "this file is saved as UTF-16, which C compilers do not read; save it as UTF-8");
        return;
    }
    if (bytes_.size() > limits::textBytes) {
        unit.diagnostics.error({id}, "this file is larger than {} MB", limits::textBytes / limits::megabyte);
        return;
    }
    Allowance::spendBytes(bytes_.size());
    warnOfShiftJisSplice(id, bytes_, unit);
    text_ = bytes_;
    if (text_.starts_with(byteOrderMark)) {
        text_.remove_prefix(byteOrderMark.size());
        gaps_.push_back({0, byteOrderMark.size()});
    }
    if (const auto last = text_.find_last_not_of("\r\n"); last != npos && text_[last] == dosEndOfFile)
        text_ = text_.substr(0, text_.find_last_not_of(dosEndOfFile, last) + 1);
    removeSplices(*unit.texts);
}

void SourceFile::removeSplices(TextStore& texts) {
    std::string joined;
    std::size_t copied = 0;
    for (auto at = text_.find('\\'); at != npos; at = text_.find('\\', at + 1)) {
        const auto length = static_cast<std::uint32_t>(spliceLength(text_, at));
        if (length == 0)
            continue;
        joined += text_.substr(copied, at - copied);
        copied = at + length;
        gaps_.push_back(
            {static_cast<std::uint32_t>(joined.size()), (gaps_.empty() ? 0 : gaps_.back().total) + length});
    }
    if (copied != 0)
        text_ = texts.keep(std::move(joined += text_.substr(copied)));
}

std::uint32_t SourceFile::lineAt(std::uint32_t fileOffset) {
    if (lineStarts_.empty()) {
        lineStarts_.push_back(0);
        for (std::uint32_t at = 0; at < bytes_.size(); ++at)
            if (isLineEnd(bytes_[at]) && bytes_.substr(at, 2) != "\r\n")
                lineStarts_.push_back(at + 1);
    }
    return static_cast<std::uint32_t>(std::ranges::upper_bound(lineStarts_, fileOffset) -
                                      lineStarts_.begin());
}

} // namespace diorama::c::pp
