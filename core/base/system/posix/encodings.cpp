#include "core/base/system/encodings.h"

#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>

namespace diorama {
namespace {

constexpr std::array names{"UTF-8", "CP932", "UTF-16LE", "UTF-16BE"};

struct Closer {
    void operator()(void* converter) const { iconv_close(converter); }
};

/// Null if the system lacks one of the encodings. Opening one costs far more than converting a name.
iconv_t converterFor(Encoding from, Encoding to) {
    thread_local std::array<std::unique_ptr<void, Closer>, names.size() * names.size()> kept;
    const auto source = static_cast<std::size_t>(from);
    const auto goal = static_cast<std::size_t>(to);
    auto& converter = kept[source * names.size() + goal];
    if (!converter)
        if (auto* opened = iconv_open(names[goal], names[source]);
            reinterpret_cast<std::intptr_t>(opened) != -1)
            converter.reset(opened);
    return converter.get();
}

} // namespace

std::string takeConverted(std::string_view& rest, Encoding from, Encoding to) {
    auto* converter = converterFor(from, to);
    std::string output;
    for (bool isFull = converter != nullptr; isFull && !rest.empty();) {
        std::array<char, 1024> buffer{};
        // Its input is not const, though it only reads it.
        auto* next = const_cast<char*>(rest.data());
        auto* end = buffer.data();
        auto unread = rest.size();
        auto room = buffer.size();
        isFull =
            iconv(converter, &next, &unread, &end, &room) == static_cast<std::size_t>(-1) && errno == E2BIG;
        rest.remove_prefix(rest.size() - unread);
        output.append(buffer.data(), end);
    }
    return output;
}

} // namespace diorama
