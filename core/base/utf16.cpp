#include "core/base/utf16.h"

#include "core/base/system/encodings.h"
#include "core/base/text_file.h"

#include <algorithm>
#include <array>
#include <fstream>

namespace diorama {
namespace {

/// Empty if there is no byte order mark.
std::optional<Encoding> encodingOf(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE"))
        return Encoding::Utf16LittleEndian;
    return bytes.starts_with("\xFE\xFF") ? std::optional(Encoding::Utf16BigEndian) : std::nullopt;
}

/// A binary file may begin with the same two bytes.
bool mayBeUtf16(FileId file) {
    constexpr std::array extensions{".csv", ".diorama", ".replay", ".tmx", ".tsv", ".tsx", ".tx", ".xml"};
    return std::ranges::count(extensions, file.extension()) != 0;
}

} // namespace

bool looksLikeUtf16(std::string_view bytes) {
    const auto isZero = [&](std::size_t at) { return bytes[at] == '\0'; };
    return encodingOf(bytes) ||
           (bytes.size() >= 4 && isZero(0) != isZero(1) && isZero(0) == isZero(2) && isZero(1) == isZero(3));
}

std::string decodedFile(FileId file, std::string bytes) {
    const auto encoding = encodingOf(bytes);
    if (!encoding || !mayBeUtf16(file))
        return bytes;
    std::string_view rest = bytes;
    auto text = takeConverted(rest, *encoding, Encoding::Utf8);
    return rest.empty() ? std::move(text) : std::move(bytes);
}

std::optional<std::string> encodedLikeFile(FileId file, std::string_view text) {
    std::string start(2, '\0');
    if (!mayBeUtf16(file) || !std::ifstream(file.path(), std::ios::binary).read(start.data(), 2) ||
        !encodingOf(start))
        return std::nullopt;
    text.remove_prefix(byteOrderMarkLength(text));
    const auto bytes = takeConverted(text, Encoding::Utf8, *encodingOf(start));
    return text.empty() ? std::optional(start + bytes) : std::nullopt;
}

} // namespace diorama
