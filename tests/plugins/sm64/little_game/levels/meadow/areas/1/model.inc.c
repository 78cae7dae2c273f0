/* The pond is written as Fast64 writes, with its pixels in the array. */
static const Texture meadow_grass[] = {
#include "levels/meadow/grass.rgba16.inc.c"
};
u8 meadow_pond_rgba16[] = { 0xf8, 0x01, 0x07, 0xc1, 0x00, 0x3f, 0xff, 0xfe };

static const Vtx meadow_vertices[] = {
    {{{-2000, 0, -2000}, 0, {-16, -16}, {0xff, 0x80, 0x00, 0xff}}},
    {{{    0, 0,  3000}, 0, {112,  48}, {0xff, 0x80, 0x00, 0xff}}},
    {{{ 2000, 0, -2000}, 0, {  0,   0}, {0xff, 0x80, 0x00, 0xff}}},
    {{{    0, 5,     0}, 0, {  0,   0}, {0xff, 0xff, 0xff, 0xff}}},
};

const Gfx meadow_grass_dl[] = {
    gsSPClearGeometryMode(G_LIGHTING),
    gsDPSetCombineMode(G_CC_MODULATERGB, G_CC_MODULATERGB),
    gsDPLoadTextureBlock(meadow_grass, G_IM_FMT_RGBA, G_IM_SIZ_16b, 2, 2, 0, G_TX_MIRROR, G_TX_CLAMP, 1, 1, G_TX_NOLOD, G_TX_NOLOD),
    gsSPTexture(0xFFFF, 0xFFFF, 0, G_TX_RENDERTILE, G_ON),
    gsSPVertex(meadow_vertices, 3, 0),
    gsSP1Triangle(0, 1, 2, 0),
    gsSPEndDisplayList(),
};

Gfx meadow_pond_dl[] = {
    gsSPGeometryMode(G_CULL_BACK, 0),
    gsDPSetCombineLERP(TEXEL0, 0, PRIMITIVE, 0, TEXEL0, 0, PRIMITIVE, 0, TEXEL0, 0, PRIMITIVE, 0, TEXEL0, 0, PRIMITIVE, 0),
    gsDPSetPrimColor(0, 0, 0, 0, 255, 128),
    gsDPSetTextureImage(G_IM_FMT_RGBA, G_IM_SIZ_16b_LOAD_BLOCK, 1, meadow_pond_rgba16),
    gsDPSetTile(G_IM_FMT_RGBA, G_IM_SIZ_16b_LOAD_BLOCK, 0, 0, 7, 0, G_TX_WRAP, 0, 0, G_TX_WRAP, 0, 0),
    gsDPLoadBlock(7, 0, 0, 3, 2048),
    gsDPSetTile(G_IM_FMT_RGBA, G_IM_SIZ_16b, 1, 0, 0, 0, G_TX_WRAP | G_TX_NOMIRROR, 1, 0, G_TX_WRAP | G_TX_NOMIRROR, 1, 0),
    gsDPSetTileSize(0, 0, 0, 4, 4),
    gsSPVertex(meadow_vertices + 1, 3, 0),
    gsSP1Triangle(0, 1, 2, 0),
    gsSPEndDisplayList(),
};
