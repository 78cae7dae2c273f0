// Sprites that the game numbers itself, and whose tiles it has copied to VRAM.
#include "plugins/opensnes/video/calls.h"

namespace diorama::opensnes::video {

namespace {

using c::Address;
using c::Call;

Oam& oamOf(Call& call) {
    return editOam(worldOf(call), call.memory());
}

void oamClear(Call& call) {
    auto& oam = oamOf(call);
    oam = {};
    for (int id = 0; id < spriteCount; ++id)
        oam.hide(id);
    videoOf(call).notes = {};
    call.chargeForBytes(sizeof videoOf(call).notes);
}

void oamInitGfxSet(Call& call, Address tiles, Word tileSize, Address colours, Word colourSize, Byte palette,
                   Word vram, Byte sizeMode) {
    call.chargeForBytes(tileSize + colourSize);
    copyToVram(videoOf(call), call.memory(), tiles, vram, tileSize);
    copyToCgram(videoOf(call), call.memory(), colours, word(128 + palette * 16), colourSize);
    initSprites(call, sizeMode, vram >> 13);
}

void oamSetX(Call& call, Word id, Word x) {
    if (id >= spriteCount)
        return;
    oamOf(call).setX(id, x);
    notePlaced(worldOf(call), call.memory(), id);
}

// The hardware shows a sprite one line below its y, which these calls make up for.
void oamSetY(Call& call, Word id, Word y) {
    if (id >= spriteCount)
        return;
    oamOf(call).entries[id].y = static_cast<Byte>(y - 1);
    notePlaced(worldOf(call), call.memory(), id);
}

void oamSetXY(Call& call, Word id, Word x, Word y) {
    oamSetX(call, id, x);
    oamSetY(call, id, y);
}

void oamSetTile(Call& call, Word id, Word tile) {
    if (id >= spriteCount)
        return;
    auto& entry = oamOf(call).entries[id];
    entry.tile = static_cast<Byte>(tile);
    entry.attributes = static_cast<Byte>((entry.attributes & ~Oam::secondTable) | (tile >> 8 & 1));
}

void oamSet(Call& call, Word id, Word x, Word y, Word tile, Word palette, Word priority, Word flips) {
    if (id >= spriteCount)
        return;
    oamOf(call).entries[id].attributes =
        static_cast<Byte>((flips & 0xC0) | (priority & 3) << 4 | (palette & 7) << 1);
    oamSetTile(call, id, tile);
    oamSetXY(call, id, x, y);
}

void oamSetSize(Call& call, Word id, Word large) {
    if (id < spriteCount)
        oamOf(call).set(id, Oam::Flag::Large, large != 0);
}

void oamHide(Call& call, Word id) {
    if (id >= spriteCount)
        return;
    oamOf(call).hide(id);
    videoOf(call).notes[id] = {};
}

Byte oamDrawMetaFlip(Call& call, Byte id, Word x, Word y, c::GuestPtr<Metasprite> items, Word firstTile,
                     Byte palette, Byte large, Byte flipX, Byte flipY, Byte width, Byte height) {
    // The SDK mirrors as if the sizes were 8 and 16, whatever the mode.
    const int partSize = large != 0 ? 16 : 8;
    const int flips = (flipX != 0 ? Oam::flipX : 0) | (flipY != 0 ? Oam::flipY : 0);
    for (; id < spriteCount && call.memory().read<std::int16_t>(items.address) != Metasprite::end;
         items = items + 1) {
        call.chargeForBytes(sizeof(Metasprite));
        const auto item = call.memory().read(items);
        const int left = asSigned(x + (flipX != 0 ? width - partSize - item.x : item.x));
        const int top = asSigned(y + (flipY != 0 ? height - partSize - item.y : item.y));
        if (left <= -64 || left >= screenWidth || top <= -64 || top >= 240)
            continue;
        const Word ownPalette = item.attributes >> 1 & 7;
        oamSet(call, id, word(left), word(top), word(firstTile + item.tile),
               ownPalette != 0 ? ownPalette : palette, item.attributes >> 4, word(item.attributes ^ flips));
        oamSetSize(call, id++, large);
    }
    return id;
}

Byte oamDrawMeta(Call& call, Byte id, Word x, Word y, c::GuestPtr<Metasprite> items, Word firstTile,
                 Byte palette, Byte large) {
    return oamDrawMetaFlip(call, id, x, y, items, firstTile, palette, large, 0, 0, 0, 0);
}

// Goes straight to the screen, past `oamMemory`.
void dmaCopyOam(Call& call, Address from, Word size) {
    auto& screen = videoOf(call).screen;
    const auto bytes = readForDma(call.memory(), from, std::min<Word>(size, sizeof(Oam)));
    auto& changed = call.memory().edit(ram).oamChanged;
    const auto wasChanged = changed;
    oamOf(call); // so that powering on cannot hide these sprites later
    changed = wasChanged;
    std::memcpy(&screen.oam, bytes.data(), bytes.size());
    screen.notes = from == ram.address ? videoOf(call).notes : decltype(screen.notes){};
    call.chargeForBytes(sizeof screen);
}

} // namespace

void initSprites(Call& call, Word sizeMode, Word tileBase) {
    call.memory().write(objselRegister, static_cast<Byte>(sizeMode << 5 | (tileBase & 7)));
    oamClear(call);
}

void addSpriteCalls(c::Natives& natives) {
    natives["oamInit"] = c::bind(initSprites);
    natives["oamInitGfxSet"] = c::bind(oamInitGfxSet);
    natives["oamClear"] = oamClear;
    natives["oamSet"] = c::bind(oamSet);
    natives["oamSetX"] = c::bind(oamSetX);
    natives["oamSetY"] = c::bind(oamSetY);
    natives["oamSetXY"] = c::bind(oamSetXY);
    natives["oamSetTile"] = c::bind(oamSetTile);
    natives["oamSetSize"] = c::bind(oamSetSize);
    natives["oamHide"] = c::bind(oamHide);
    natives["oamDrawMeta"] = c::bind(oamDrawMeta);
    natives["oamDrawMetaFlip"] = c::bind(oamDrawMetaFlip);
    natives["dmaCopyOam"] = c::bind(dmaCopyOam);
    natives["oamUpdate"] = [](Call& call) { dmaCopyOam(call, ram.address, sizeof(Oam)); };
    // It cannot show a sprite again: only a new position does.
    natives["oamSetVisible"] = [](Call& call) {
        if (call.arg<Byte>(1) == 0)
            oamHide(call, call.arg<Byte>(0));
    };
}

} // namespace diorama::opensnes::video
