static const Lights1 hopper_lights = gdSPDefLights1(0, 0, 0, 0, 200, 0, 40, 40, 40);
static const Texture hopper_skin[] = {
#include "actors/hopper/skin.rgba16.inc.c"
};
static const Vtx hopper_vertices[] = {
    {{{  0,   0, 0}, 0, {0, 0}, {0, 0, 127, 255}}},
    {{{100,   0, 0}, 0, {0, 0}, {0, 0, 127, 255}}},
    {{{  0, 100, 0}, 0, {0, 0}, {0, 0, 127, 255}}},
};
const Gfx hopper_body_dl[] = {
    gsSPLight(&hopper_lights.l, 1),
    gsSPLight(&hopper_lights.a, 2),
    gsSPVertex(hopper_vertices, 3, 0),
    gsSP1Triangle(0, 1, 2, 0),
    gsSPEndDisplayList(),
};
