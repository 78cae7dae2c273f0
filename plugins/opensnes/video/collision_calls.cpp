// <snes/collision.h>. Unlike objects' boxes, rectangles that only touch do not meet.
#include "plugins/opensnes/video/calls.h"

namespace diorama::opensnes::video {

namespace {

using c::Address;
using c::Call;
using Signed = std::int16_t;

/// One axis of a `Rect`. Its end wraps at 16 bits.
struct Stretch {
    int start, end;

    bool has(int point) const { return start <= point && point < end; }
    bool has(Stretch inner) const { return start <= inner.start && inner.end <= end; }
    bool meets(Stretch other) const { return start < other.end && other.start < end; }
    /// The shorter move that ends the overlap; a tie goes backward.
    Word escapeFrom(Stretch other) const {
        const int forward = asSigned(other.end - start);
        const int backward = asSigned(end - other.start);
        return word(forward < backward ? forward : -backward);
    }
};

struct Rect {
    Signed x, y;
    Word width, height;

    Stretch across() const { return {x, asSigned(x + width)}; }
    Stretch down() const { return {y, asSigned(y + height)}; }
    bool meets(const Rect& other) const {
        return across().meets(other.across()) && down().meets(other.down());
    }
};
using RectPtr = c::GuestPtr<Rect>;

Byte truth(bool value) {
    return value ? 1 : 0;
}

void rectInit(Call& call, RectPtr rect, Signed x, Signed y, Word width, Word height) {
    call.memory().write(rect, {x, y, width, height});
}

void rectSetPos(Call& call, RectPtr rect, Signed x, Signed y) {
    call.memory().write(rect.address, std::array{x, y});
}

void rectGetCenter(Call& call, RectPtr pointer, Address x, Address y) {
    const auto rect = call.memory().read(pointer);
    call.memory().write(x, word(rect.x + rect.width / 2));
    call.memory().write(y, word(rect.y + rect.height / 2));
}

Byte rectContains(Call& call, RectPtr innerPointer, RectPtr outerPointer) {
    const auto inner = call.memory().read(innerPointer);
    const auto outer = call.memory().read(outerPointer);
    return truth(outer.across().has(inner.across()) && outer.down().has(inner.down()));
}

Byte collidePoint(Call& call, Signed x, Signed y, RectPtr pointer) {
    const auto rect = call.memory().read(pointer);
    return truth(rect.across().has(x) && rect.down().has(y));
}

Byte collideRect(Call& call, RectPtr a, RectPtr b) {
    return truth(call.memory().read(a).meets(call.memory().read(b)));
}

Byte collideRectEx(Call& call, RectPtr first, RectPtr second, Address pushX, Address pushY) {
    const auto a = call.memory().read(first);
    const auto b = call.memory().read(second);
    const bool meet = a.meets(b);
    call.memory().write(pushX, meet ? a.across().escapeFrom(b.across()) : Word{0});
    call.memory().write(pushY, meet ? a.down().escapeFrom(b.down()) : Word{0});
    return truth(meet);
}

// Three sides of the map are walls. The SDK is not told where the fourth is.
Byte collideTileEx(Call& call, Signed x, Signed y, Address map, Word columns, Byte size) {
    const int side = size == 16 || size == 32 ? size : 8;
    if (x < 0 || y < 0 || x / side >= columns)
        return 1;
    return call.memory().read<Byte>(map + word(y / side * columns + x / side));
}

Byte collideTile(Call& call, Signed x, Signed y, Address map, Word columns) {
    return collideTileEx(call, x, y, map, columns, 8);
}

// Only the corners are tested.
Byte collideRectTile(Call& call, RectPtr pointer, Address map, Word columns) {
    const auto rect = call.memory().read(pointer);
    for (const Signed y : {rect.y, static_cast<Signed>(rect.down().end - 1)}) {
        for (const Signed x : {rect.x, static_cast<Signed>(rect.across().end - 1)}) {
            if (collideTile(call, x, y, map, columns) != 0)
                return 1;
        }
    }
    return 0;
}

} // namespace

void addCollisionCalls(c::Natives& natives) {
    natives["rectInit"] = c::bind(rectInit);
    natives["rectSetPos"] = c::bind(rectSetPos);
    natives["rectGetCenter"] = c::bind(rectGetCenter);
    natives["rectContains"] = c::bind(rectContains);
    natives["collidePoint"] = c::bind(collidePoint);
    natives["collideRect"] = c::bind(collideRect);
    natives["collideRectEx"] = c::bind(collideRectEx);
    natives["collideTile"] = c::bind(collideTile);
    natives["collideTileEx"] = c::bind(collideTileEx);
    natives["collideRectTile"] = c::bind(collideRectTile);
}

} // namespace diorama::opensnes::video
