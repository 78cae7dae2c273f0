// The calls of PVSnesLib that OpenSNES has not, or has in another form.
#include <snes.h>
#include <stdarg.h>
#include <stdio.h>

void __WaitForVBlank(void);
void __consoleNocashMessage(const char* text);
void __objInitGravity(u16 gravity, u16 friction);
void __oamInitGfxSet(void* tiles, u16 tileBytes, void* colours, u16 colourBytes, u8 palette, u16 vram,
                     u8 sizes);
void __oamClear(void);
void __oamSetXY(u16 sprite, u16 x, u16 y);
void oamDynamicInit(const void* config);
void oamDynamicSetSize(u16 id, u8 pixels);
void oamDynamicDraw(u16 id);
u16 padHeld(u8 pad);
extern u8 oam_update_flag;

u16 pad_keys[5], pad_keysold[5], pad_keysdown[5];
u16 snes_vblank_count, lag_frame_counter;
u8 snes_50hz, snes_fps = 60;

void WaitForVBlank(void) {
    // This SDK sends the sprite table in every blank.
    oam_update_flag = 1;
    __WaitForVBlank();
    snes_vblank_count++;
    pad_keysold[0] = pad_keys[0];
    pad_keys[0] = padHeld(0);
    pad_keysdown[0] = pad_keys[0] & ~pad_keysold[0];
}

void WaitNVBlank(u16 frames) {
    while (frames--)
        WaitForVBlank();
}

u16 padsUp(u16 pad) {
    return pad_keysold[pad] & ~pad_keys[pad];
}

void padsClear(u16 pad) {
    pad_keys[pad] = pad_keysold[pad] = pad_keysdown[pad] = 0;
}

u16 rand(void) {
    static u16 total = 1, mixer = 5;
    // The bit that halving drops is carried into the sum, and the sum's own carry into the difference.
    const u32 sum = (u32)total + mixer / 2 + mixer % 2;
    total = sum;
    const u16 result = total ^ 0xFF;
    mixer -= result + (sum <= 0xFFFF);
    return result;
}

void consoleNocashMessage(const char* format, ...) {
    char text[128];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (length > 0 && length < sizeof text && text[length - 1] == '\n')
        text[length - 1] = 0;
    __consoleNocashMessage(text);
}

// The engine never reads the gravity that it is given, and takes only a byte of the friction.
void objInitGravity(u16 gravity, u16 friction) {
    __objInitGravity(41, friction & 0xFF);
}

// A sprite's id is the offset of its entry in `oamMemory`. Each has two more bits after the last entry.
enum { LEFT_OF_SCREEN = 1, IS_LARGE = 2 };

static void setExtraBit(u16 id, u8 bit, u8 on) {
    u8* bits = &oamMemory[512 + id / 16];
    bit <<= id / 4 % 4 * 2;
    *bits = on ? *bits | bit : *bits & ~bit;
}

void oamSetXY(u16 id, u16 x, u16 y) {
    __oamSetXY(id / 4, x, y + 1);
}

void oamSetGfxOffset(u16 id, u16 tile) {
    oamMemory[id + 2] = tile;
    oamMemory[id + 3] = (oamMemory[id + 3] & ~1) | (tile >> 8 & 1);
}

void oamSetAttr(u16 id, u16 x, u16 y, u16 tile, u8 attributes) {
    oamSetXY(id, x, y);
    oamMemory[id + 2] = tile;
    oamMemory[id + 3] = attributes;
}

void oamSet(u16 id, u16 x, u16 y, u8 priority, u8 flipX, u8 flipY, u16 tile, u8 palette) {
    oamSetAttr(id, x, y, tile, OAM_ATTR(priority, flipX, flipY, tile, palette));
}

void oamFlip(u16 id, u8 flipX, u8 flipY) {
    oamMemory[id + 3] = (oamMemory[id + 3] & 0x3F) | (flipX ? OBJ_FLIPX : 0) | (flipY ? OBJ_FLIPY : 0);
}

void oamSetVisible(u16 id, u8 hide) {
    if (hide)
        oamSetXY(id, 0x101, 240);
    else
        setExtraBit(id, LEFT_OF_SCREEN, 0);
}

void oamSetEx(u16 id, u8 size, u8 hide) {
    setExtraBit(id, IS_LARGE, size);
    oamSetVisible(id, hide);
}

void oamClear(u16 firstId, u8 count) {
    for (u16 done = 0; done < (count ? count : 128); done++)
        oamSetEx(firstId + 4 * done, OBJ_SMALL, OBJ_HIDE);
}

void oamInit(void) {
    __oamClear();
}

void oamInitGfxAttr(u16 vram, u8 sizes) {
    REG_OBSEL = sizes | vram >> 13;
}

void oamInitGfxSet(void* tiles, u16 tileBytes, void* colours, u16 colourBytes, u8 palette, u16 vram,
                   u8 sizes) {
    __oamInitGfxSet(tiles, tileBytes, colours, colourBytes, palette, vram, sizes >> 5);
}

void oamInitDynamicSprite(u16 largeVram, u16 smallVram, u16 firstLarge, u16 firstSmall, u8 sizes) {
    const u16 config[] = {largeVram, smallVram, firstLarge, firstSmall, sizes >> 5};
    oamDynamicInit(config);
    oamInitGfxAttr(largeVram, sizes);
}

static void drawDynamic(u16 id, u8 pixels) {
    oamDynamicSetSize(id, pixels);
    oamDynamicDraw(id);
}

void oamDynamic8Draw(u16 id) {
    drawDynamic(id, 8);
}

void oamDynamic16Draw(u16 id) {
    drawDynamic(id, 16);
}

void oamDynamic32Draw(u16 id) {
    drawDynamic(id, 32);
}
