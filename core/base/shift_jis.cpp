#include "core/base/shift_jis.h"

#include "core/base/converter.h"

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
    thread_local const Converter converter("UTF-8", "CP932");
    auto text = converter.take(bytes);
    while (!bytes.empty()) {
        bytes.remove_prefix(1);
        text += "\xEF\xBF\xBD" + converter.take(bytes);
    }
    return text;
}

std::optional<std::string> toShiftJis(std::string_view text) {
    if (isAscii(text))
        return std::string(text);
    thread_local const Converter converter("CP932", "UTF-8");
    auto bytes = converter.take(text);
    return text.empty() ? std::optional(std::move(bytes)) : std::nullopt;
}

} // namespace diorama
