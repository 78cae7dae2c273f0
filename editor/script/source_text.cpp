#include "editor/script/source_text.h"

#include "core/base/text_file.h"

#include <algorithm>
#include <bit>

namespace diorama::editor {
namespace {

/// How many bytes the character at the start of `rest` takes, or 0 if they are not UTF-8.
std::size_t sequenceLength(std::string_view rest) {
    const auto length = static_cast<std::size_t>(std::countl_one(static_cast<unsigned char>(rest[0])));
    if (length == 0)
        return 1;
    const bool isValid =
        length >= 2 && length <= rest.size() && QByteArrayView(rest.data(), length).isValidUtf8();
    return isValid ? length : 0;
}

/// A text document would drop these, or take them for structure of its own.
bool isReserved(const QString& letter) {
    return letter.isEmpty() || letter == QChar(0xFDD0) || letter == QChar(0xFDD1);
}

} // namespace

std::optional<TextChange> changeBetween(const QString& before, const QString& after,
                                        std::optional<qsizetype> caret) {
    if (before == after)
        return std::nullopt;
    qsizetype start = std::ranges::mismatch(before, after).in1 - before.begin();
    if (caret)
        start =
            std::clamp(*caret - std::max<qsizetype>(after.size() - before.size(), 0), qsizetype{0}, start);
    if (start > 0 && before[start - 1].isHighSurrogate())
        --start;
    auto end =
        std::mismatch(before.rbegin(), before.rend() - start, after.rbegin(), after.rend() - start).first -
        before.rbegin();
    if (end > 0 && before[before.size() - end].isLowSurrogate())
        --end;
    return TextChange{start, before.size() - start - end, after.mid(start, after.size() - start - end)};
}

SourceText::SourceText(FileId file, Bytes bytes) : file_(file), bytes_(std::move(bytes)) {
    const auto all = bytes_ ? std::string_view(*bytes_) : std::string_view();
    offsets_.clear();
    for (auto at = byteOrderMarkLength(all); at < all.size();) {
        const auto rest = all.substr(at);
        auto length = sequenceLength(rest);
        if (rest[0] == '\r' || rest[0] == '\n') {
            length = rest.starts_with("\r\n") ? 2 : 1;
            lineEnd_ = lineEnd_.empty() ? rest.substr(0, length) : lineEnd_;
            text_ += QChar::ParagraphSeparator;
        } else if (length <= 1) {
            isUtf8_ = isUtf8_ && length == 1;
            length = 1;
            text_ += QLatin1Char(rest[0]);
        } else {
            const auto letter = QString::fromUtf8(rest.data(), static_cast<qsizetype>(length));
            text_ += isReserved(letter) ? QString(QChar::ReplacementCharacter) : letter;
        }
        offsets_.resize(text_.size(), static_cast<std::uint32_t>(at));
        at += length;
    }
    offsets_.push_back(static_cast<std::uint32_t>(all.size()));
}

qsizetype SourceText::positionOf(std::uint32_t offset) const {
    return std::min<qsizetype>(std::ranges::lower_bound(offsets_, offset) - offsets_.begin(), text_.size());
}

Patch SourceText::patchFor(const TextChange& change) const {
    auto added = change.added;
    added.replace(QChar::ParagraphSeparator, lineEnd_.empty() ? "\n" : lineEnd_.c_str());
    const bool fitsLatin1 = std::ranges::all_of(added, [](QChar letter) { return letter.unicode() <= 0xFF; });
    const auto start = offsets_[change.position];
    return {{file_, start, offsets_[change.position + change.removed] - start},
            (!isUtf8_ && fitsLatin1 ? added.toLatin1() : added.toUtf8()).toStdString()};
}

} // namespace diorama::editor
