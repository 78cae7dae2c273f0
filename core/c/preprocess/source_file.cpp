#include "core/c/preprocess/source_file.h"

#include "core/c/preprocess/unicode.h"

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

// The second byte of many Shift-JIS characters is a backslash, which must not pull the next line into a
// comment.
bool endsShiftJisCharacter(std::string_view text, std::size_t backslash) {
    if (backslash == 0 || (text[backslash - 1] & 0x80) == 0)
        return false;
    const auto lineStart = text.find_last_of("\r\n", backslash) + 1;
    if (isUtf8(text.substr(lineStart, backslash - lineStart)))
        return false;
    auto at = lineStart;
    while (at < backslash) {
        const auto byte = static_cast<unsigned char>(text[at]);
        at += (byte >= 0x81 && byte <= 0x9F) || (byte >= 0xE0 && byte <= 0xFC) ? 2 : 1;
    }
    return at > backslash;
}

// As in gcc, blanks may trail the backslash.
std::size_t spliceLength(std::string_view text, std::size_t backslash) {
    const auto end = text.find_first_not_of(" \t", backslash + 1);
    if ((end != npos && !isLineEnd(text[end])) || endsShiftJisCharacter(text, backslash))
        return 0;
    if (end == npos)
        return text.size() - backslash;
    return end + (text.substr(end, 2) == "\r\n" ? 2 : 1) - backslash;
}

} // namespace

SourceFile::SourceFile(FileId id, Bytes bytes, Unit& unit)
    : id_(id), bytes_(unit.texts->keep(std::move(bytes))) {
    if (isUtf16(bytes_)) {
        unit.diagnostics.error(
            {id}, "this file is saved as UTF-16, which C compilers do not read; save it as UTF-8");
        return;
    }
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
