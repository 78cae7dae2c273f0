#include "core/base/shift_jis.h"

#include <iconv.h>

#include <algorithm>
#include <cstdint>

namespace diorama {
namespace {

class Converter {
public:
    Converter(const char* to, const char* from) : handle_(iconv_open(to, from)) {}
    ~Converter() {
        if (isOpen())
            iconv_close(handle_);
    }
    Converter(const Converter&) = delete;
    Converter& operator=(const Converter&) = delete;

    /// Takes what it could convert off the front of `rest`.
    std::string take(std::string_view& rest) const {
        std::string input(rest);
        std::string output(3 * input.size(), '\0');
        auto* from = input.data();
        auto* to = output.data();
        auto unread = input.size();
        auto room = output.size();
        if (isOpen())
            iconv(handle_, &from, &unread, &to, &room);
        rest.remove_prefix(input.size() - unread);
        output.resize(output.size() - room);
        return output;
    }

private:
    bool isOpen() const { return reinterpret_cast<std::intptr_t>(handle_) != -1; }

    iconv_t handle_;
};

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
