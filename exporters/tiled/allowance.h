// What a map and the files that it links may hold between them. Each of these takes far more memory than the
// few bytes that ask for it.
#pragma once

#include "core/base/large_memory.h"
#include "core/base/limits.h"
#include "exporters/tiled/parse.h"

#include <algorithm>

namespace diorama::tiled {

class Allowance {
public:
    Allowance(std::size_t most, std::string_view what) : most_(most), what_(what) {}

    /// Throws `ParseError` at `place` once there are too many.
    void take(Span place, std::size_t count = 1) {
        taken_ += count;
        if (taken_ > most_)
            throw ParseError{place, fmt::format("the map has more than {} {}, the limit", most_, what_)};
    }
    bool isOverdrawn() const { return taken_ > most_; }

private:
    std::size_t most_;
    std::string_view what_;
    std::size_t taken_ = 0;
};

struct Allowances {
    Allowance layers{10'000, "layers"};
    Allowance tilesets{1000, "tilesets"};
    Allowance templates{10'000, "templates"};
    Allowance tiles{100'000, "tiles with properties"};
    Allowance objects{limits::placements, "objects"};
    /// These two count a template again for each object that uses it.
    Allowance properties{600'000, "properties"};
    Allowance text{limits::textBytes, "bytes of text, with its tilesets and templates"};

    bool isOverdrawn() const {
        return layers.isOverdrawn() || tilesets.isOverdrawn() || tiles.isOverdrawn() ||
               objects.isOverdrawn() || properties.isOverdrawn() || text.isOverdrawn();
    }

    /// Adds a blank one. A long list gets the room that the rest of the file is likely to ask for, since each
    /// doubling would touch fresh memory.
    Object& addObject(std::vector<Object>& list, Span place, std::size_t fileBytes) {
        constexpr std::size_t longList = 1024, mostGrowth = 16;
        objects.take(place);
        if (const auto count = list.size(); count >= longList && count == list.capacity()) {
            const auto start = list.front().span.offset;
            const auto likely = count * (fileBytes - start) / (place.offset - start);
            reserveLarge(list, std::clamp(likely + likely / 8, 2 * count, mostGrowth * count));
        }
        return list.emplace_back();
    }

    /// Adds a blank one.
    Property& addProperty(std::vector<Property>& list, Span place) {
        // They are searched by name, one by one.
        constexpr std::size_t longestList = 256;
        if (list.size() == longestList)
            throw ParseError{
                place, fmt::format("one object or tile has more than {} properties, the limit", longestList)};
        properties.take(place);
        list.reserve(2);
        return list.emplace_back();
    }
};

/// For a map of which some has been counted already.
std::optional<Map> readMap(FileId file, const FileReader& files, const Allowances& allowances,
                           Diagnostics& diagnostics);

} // namespace diorama::tiled
