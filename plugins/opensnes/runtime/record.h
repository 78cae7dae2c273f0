// One object, laid out as `t_objs` in <snes/object.h>.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace diorama::opensnes {

/// All of the engine's arithmetic wraps at this width.
using Word = std::uint16_t;

constexpr Word word(int value) {
    return static_cast<Word>(value);
}
constexpr int asSigned(int value) {
    return static_cast<std::int16_t>(value);
}
constexpr bool isNegative(int value) {
    return asSigned(value) < 0;
}
constexpr Word atLeastZero(int value) {
    return isNegative(value) ? 0 : word(value);
}

/// A pixel and 256ths of one.
struct Coordinate {
    std::uint8_t fraction;
    std::uint8_t low;
    std::uint8_t high;

    Word pixel() const { return word(high << 8 | low); }
    void setPixel(int pixel) {
        low = static_cast<std::uint8_t>(pixel);
        high = static_cast<std::uint8_t>(pixel >> 8);
    }
    void advance(std::int16_t speed) {
        const int sum = (pixel() << 8 | fraction) + speed;
        fraction = static_cast<std::uint8_t>(sum);
        setPixel(sum >> 8);
    }
};

struct Record {
    Word prev, next;
    std::uint8_t type, nID;
    Word sprnum, sprid3216, sprblk3216;
    std::uint8_t sprflip, sprpal;
    Word sprframe;
    Coordinate xpos, ypos;
    Word xofs, yofs, width, height;
    Word xmin, xmax;
    std::int16_t xvel, yvel;
    Word tilestand, tileabove, tilesprop, tilebprop;
    Word action;
    std::uint8_t status, tempo, count, dir;
    Word parentID;
    std::uint8_t hitpoints, sprrefresh, onscreen;
    std::array<std::uint8_t, 7> objnotused;

    Word left() const { return word(xpos.pixel() + xofs); }
    Word top() const { return word(ypos.pixel() + yofs); }
};
static_assert(sizeof(Record) == 64);

struct RecordField {
    std::string_view name;
    std::size_t offset;
    std::size_t size;
    bool isSigned;

    std::int64_t valueIn(const Record& record) const;
};

/// In the order of their offsets.
std::span<const RecordField> recordFields();

/// Null if there is none.
const RecordField* findRecordField(std::string_view name);

} // namespace diorama::opensnes
