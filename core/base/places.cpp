#include "core/base/places.h"

#include "core/base/text_file.h"

#include <algorithm>

namespace diorama {
namespace {

constexpr std::size_t stride = 4096;

LineColumn advance(LineColumn place, std::string_view text, std::size_t from, std::size_t to) {
    for (auto at = std::max(from, byteOrderMarkLength(text)); at < std::min(to, text.size()); ++at) {
        if (text[at] == '\n' || (text[at] == '\r' && text.substr(at + 1, 1) != "\n"))
            place = {place.line + 1, 1};
        else if ((text[at] & 0xC0) != 0x80)
            ++place.column;
    }
    return place;
}

struct Milestones {
    std::weak_ptr<const std::string> bytes;
    bool isBinary = false;
    /// At each `stride` bytes, as far as anyone has asked.
    std::vector<LineColumn> places{{}};
};

Milestones& milestonesOf(const Bytes& bytes) {
    thread_local std::vector<Milestones> all;
    std::erase_if(all, [](const Milestones& each) { return each.bytes.expired(); });
    for (auto& each : all)
        if (each.bytes.lock() == bytes)
            return each;
    all.push_back({bytes, bytes->find('\0') != std::string::npos});
    return all.back();
}

} // namespace

LineColumn lineColumnAt(std::string_view text, std::uint32_t offset) {
    return advance({}, text, 0, offset);
}

std::optional<LineColumn> placeIn(const Bytes& bytes, std::uint32_t offset) {
    auto& [unused, isBinary, places] = milestonesOf(bytes);
    if (isBinary)
        return std::nullopt;
    const auto last = std::min<std::size_t>(offset, bytes->size()) / stride;
    while (places.size() <= last)
        places.push_back(
            advance(places.back(), *bytes, (places.size() - 1) * stride, places.size() * stride));
    return advance(places[last], *bytes, last * stride, offset);
}

} // namespace diorama
