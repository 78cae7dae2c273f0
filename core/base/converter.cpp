#include "core/base/converter.h"

#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdint>

namespace diorama {

Converter::Converter(const char* to, const char* from) : handle_(iconv_open(to, from)) {
    if (reinterpret_cast<std::intptr_t>(handle_) == -1)
        handle_ = nullptr;
}

Converter::~Converter() {
    if (handle_)
        iconv_close(handle_);
}

std::string Converter::take(std::string_view& rest) const {
    std::string output;
    for (bool isFull = handle_ != nullptr; isFull && !rest.empty();) {
        std::array<char, 1024> buffer{};
        // Its input is not const, though it only reads it.
        auto* from = const_cast<char*>(rest.data());
        auto* to = buffer.data();
        auto unread = rest.size();
        auto room = buffer.size();
        isFull = iconv(handle_, &from, &unread, &to, &room) == static_cast<std::size_t>(-1) && errno == E2BIG;
        rest.remove_prefix(rest.size() - unread);
        output.append(buffer.data(), to);
    }
    return output;
}

} // namespace diorama
