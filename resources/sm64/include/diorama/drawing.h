// What a file of models sees while it is read but not compiled. Other names, such as a layer's or a combiner's,
// are understood as they are written.
#pragma once

#define TRUE 1
#define FALSE 0
#define NULL 0
#define UNUSED
#define ALIGNED8
#define ALIGNED16
#define DEGREES(angle) ((angle) * 0x10000 / 360)

#define G_OFF 0
#define G_ON 1
#define G_CULL_FRONT 0x1000
#define G_CULL_BACK 0x2000
#define G_CULL_BOTH 0x3000
#define G_LIGHTING 0x20000
#define G_TEXTURE_GEN 0x40000
// The preview does without these.
#define G_ZBUFFER 0
#define G_SHADE 0
#define G_SHADING_SMOOTH 0
#define G_FOG 0
#define G_CLIPPING 0
#define G_LOD 0
#define G_TEXTURE_GEN_LINEAR 0

#define G_IM_FMT_RGBA 0
#define G_IM_FMT_YUV 1
#define G_IM_FMT_CI 2
#define G_IM_FMT_IA 3
#define G_IM_FMT_I 4
#define G_IM_SIZ_4b 0
#define G_IM_SIZ_8b 1
#define G_IM_SIZ_16b 2
#define G_IM_SIZ_32b 3
#define G_TEXTURE_IMAGE_FRAC 2
#define G_TX_RENDERTILE 0
#define G_TX_LOADTILE 7
#define G_TX_WRAP 0
#define G_TX_NOMIRROR 0
#define G_TX_MIRROR 1
#define G_TX_CLAMP 2
#define G_TX_NOMASK 0
#define G_TX_NOLOD 0

#define LIGHT_1 1
#define LIGHT_2 2
