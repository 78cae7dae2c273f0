#include "core/base/shift_jis.h"

#include "core/base/system/encodings.h"

#include <algorithm>

namespace diorama {
namespace {

bool isAscii(std::string_view text) {
    return std::ranges::all_of(text, [](unsigned char letter) { return letter < 0x80; });
}

} // namespace

std::string fromShiftJis(std::string_view bytes) {
    if (isAscii(bytes))
        return std::string(bytes);
    const auto take = [&] { return takeConverted(bytes, Encoding::ShiftJis, Encoding::Utf8); };
    auto text = take();
    while (!bytes.empty()) {
        bytes.remove_prefix(1);
        text += "\xEF\xBF\xBD" + take();
    }
    return text;
}

std::optional<std::string> toShiftJis(std::string_view text) {
    if (isAscii(text))
        return std::string(text);
    auto bytes = takeConverted(text, Encoding::Utf8, Encoding::ShiftJis);
    return text.empty() ? std::optional(std::move(bytes)) : std::nullopt;
}

} // namespace diorama
