// Light both lanterns. The pad walks and climbs; A or B jumps.
#include "game.h"

#define TILE_VRAM 0x2000
#define MAP_VRAM 0x6800 // where the map module draws

// Labels in data.asm.
extern u8 tileGraphics[], tileGraphicsEnd[], tilePalette[], spritePalette[];
extern u8 levelMap[], levelTiles[], levelAttributes[], levelObjects[];

u16 frameCount;

static void setUpVideo(void) {
    static const OamDynamicConfig sprites = {
        .vramLarge = 0x0000,
        .vramSmall = 0x1000,
        .sizeMode = OBJ_SIZE8_L16,
    };
    bgInitTileSet(0, tileGraphics, tilePalette, 0, tileGraphicsEnd - tileGraphics, PALETTE_16_SIZE,
                  BG_16COLORS, TILE_VRAM);
    bgSetMapPtr(0, MAP_VRAM, SC_64x32);
    dmaCopyCGram(spritePalette, OBJ_CGRAM_BASE, PALETTE_16_SIZE);
    oamDynamicInit(&sprites);
    setMode(BG_MODE1, 0);
    setMainScreen(TM_BG1 | TM_OBJ);
}

int main(void) {
    setUpVideo();
    mapLoad(levelMap, levelTiles, levelAttributes);

    objInitEngine();
    objInitFunctions(TYPE_PLAYER, playerInit, playerUpdate, 0);
    objInitFunctions(TYPE_BEETLE, beetleInit, beetleUpdate, 0);
    objInitFunctions(TYPE_BURR, burrInit, burrUpdate, 0);
    objInitFunctions(TYPE_GEM, gemInit, gemUpdate, 0);
    objInitFunctions(TYPE_SPRING, springInit, springUpdate, 0);
    objInitFunctions(TYPE_LANTERN, lanternInit, lanternUpdate, 0);
    objLoadObjects(levelObjects);

    setScreenOn();
    while (1) {
        objUpdateAll();
        mapUpdate();
        WaitForVBlank();
        mapVblank();
        frameCount++;
    }
    return 0;
}
