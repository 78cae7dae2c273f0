// Hardware registers. Those that are written are plain memory here.
#pragma once

#include <snes/types.h>

#define SNES_PORT(address) (*(vu8*)(address))
// Stops the preview at a register whose value it cannot know.
u8 snesReadPort(u16 address);

// Picture
#define REG_INIDISP SNES_PORT(0x2100)
#define REG_OBJSEL SNES_PORT(0x2101)
#define REG_OAMADDL SNES_PORT(0x2102)
#define REG_OAMADDH SNES_PORT(0x2103)
#define REG_OAMDATA SNES_PORT(0x2104)
#define REG_BGMODE SNES_PORT(0x2105)
#define REG_MOSAIC SNES_PORT(0x2106)
#define REG_BG1SC SNES_PORT(0x2107)
#define REG_BG2SC SNES_PORT(0x2108)
#define REG_BG3SC SNES_PORT(0x2109)
#define REG_BG4SC SNES_PORT(0x210A)
#define REG_BG12NBA SNES_PORT(0x210B)
#define REG_BG34NBA SNES_PORT(0x210C)
#define REG_BG1HOFS SNES_PORT(0x210D)
#define REG_BG1VOFS SNES_PORT(0x210E)
#define REG_BG2HOFS SNES_PORT(0x210F)
#define REG_BG2VOFS SNES_PORT(0x2110)
#define REG_BG3HOFS SNES_PORT(0x2111)
#define REG_BG3VOFS SNES_PORT(0x2112)
#define REG_BG4HOFS SNES_PORT(0x2113)
#define REG_BG4VOFS SNES_PORT(0x2114)
#define REG_VMAIN SNES_PORT(0x2115)
#define REG_VMADDL SNES_PORT(0x2116)
#define REG_VMADDH SNES_PORT(0x2117)
#define REG_VMDATAL SNES_PORT(0x2118)
#define REG_VMDATAH SNES_PORT(0x2119)
#define REG_M7SEL SNES_PORT(0x211A)
#define REG_M7A SNES_PORT(0x211B)
#define REG_M7B SNES_PORT(0x211C)
#define REG_M7C SNES_PORT(0x211D)
#define REG_M7D SNES_PORT(0x211E)
#define REG_M7X SNES_PORT(0x211F)
#define REG_M7Y SNES_PORT(0x2120)
#define REG_CGADD SNES_PORT(0x2121)
#define REG_CGDATA SNES_PORT(0x2122)
#define REG_W12SEL SNES_PORT(0x2123)
#define REG_W34SEL SNES_PORT(0x2124)
#define REG_WOBJSEL SNES_PORT(0x2125)
#define REG_WH0 SNES_PORT(0x2126)
#define REG_WH1 SNES_PORT(0x2127)
#define REG_WH2 SNES_PORT(0x2128)
#define REG_WH3 SNES_PORT(0x2129)
#define REG_WBGLOG SNES_PORT(0x212A)
#define REG_WOBJLOG SNES_PORT(0x212B)
#define REG_TM SNES_PORT(0x212C)
#define REG_TS SNES_PORT(0x212D)
#define REG_TMW SNES_PORT(0x212E)
#define REG_TSW SNES_PORT(0x212F)
#define REG_CGWSEL SNES_PORT(0x2130)
#define REG_CGADSUB SNES_PORT(0x2131)
#define REG_COLDATA SNES_PORT(0x2132)
#define REG_SETINI SNES_PORT(0x2133)
#define REG_MPYL snesReadPort(0x2134)
#define REG_MPYM snesReadPort(0x2135)
#define REG_MPYH snesReadPort(0x2136)
#define REG_SLHV snesReadPort(0x2137)
#define REG_OAMDATAREAD snesReadPort(0x2138)
#define REG_RDVRAML snesReadPort(0x2139)
#define REG_RDVRAMH snesReadPort(0x213A)
#define REG_RDCGRAM snesReadPort(0x213B)
#define REG_OPHCT snesReadPort(0x213C)
#define REG_OPVCT snesReadPort(0x213D)
#define REG_STAT77 snesReadPort(0x213E)
#define REG_STAT78 snesReadPort(0x213F)

// Sound and serial pads
#define REG_APUIO0 SNES_PORT(0x2140)
#define REG_APUIO1 SNES_PORT(0x2141)
#define REG_APUIO2 SNES_PORT(0x2142)
#define REG_APUIO3 SNES_PORT(0x2143)
#define REG_JOYA SNES_PORT(0x4016)
#define REG_JOYB SNES_PORT(0x4017)

// Processor
#define REG_NMITIMEN SNES_PORT(0x4200)
#define REG_WRIO SNES_PORT(0x4201)
#define REG_WRMPYA SNES_PORT(0x4202)
#define REG_WRMPYB SNES_PORT(0x4203)
#define REG_WRDIVL SNES_PORT(0x4204)
#define REG_WRDIVH SNES_PORT(0x4205)
#define REG_WRDIVB SNES_PORT(0x4206)
#define REG_HTIMEL SNES_PORT(0x4207)
#define REG_HTIMEH SNES_PORT(0x4208)
#define REG_VTIMEL SNES_PORT(0x4209)
#define REG_VTIMEH SNES_PORT(0x420A)
#define REG_MDMAEN SNES_PORT(0x420B)
#define REG_HDMAEN SNES_PORT(0x420C)
#define REG_MEMSEL SNES_PORT(0x420D)
#define REG_RDNMI snesReadPort(0x4210)
#define REG_TIMEUP snesReadPort(0x4211)
#define REG_HVBJOY snesReadPort(0x4212)
#define REG_RDIO snesReadPort(0x4213)
#define REG_RDDIVL snesReadPort(0x4214)
#define REG_RDDIVH snesReadPort(0x4215)
#define REG_RDMPYL snesReadPort(0x4216)
#define REG_RDMPYH snesReadPort(0x4217)
#define REG_JOY1L snesReadPort(0x4218)
#define REG_JOY1H snesReadPort(0x4219)
#define REG_JOY2L snesReadPort(0x421A)
#define REG_JOY2H snesReadPort(0x421B)
#define REG_JOY3L snesReadPort(0x421C)
#define REG_JOY3H snesReadPort(0x421D)
#define REG_JOY4L snesReadPort(0x421E)
#define REG_JOY4H snesReadPort(0x421F)

// DMA
#define SNES_DMA_PORT(channel, index) SNES_PORT(0x4300 + 16 * (channel) + (index))
#define REG_DMAP(channel) SNES_DMA_PORT(channel, 0)
#define REG_BBAD(channel) SNES_DMA_PORT(channel, 1)
#define REG_A1TL(channel) SNES_DMA_PORT(channel, 2)
#define REG_A1TH(channel) SNES_DMA_PORT(channel, 3)
#define REG_A1B(channel) SNES_DMA_PORT(channel, 4)
#define REG_DASL(channel) SNES_DMA_PORT(channel, 5)
#define REG_DASH(channel) SNES_DMA_PORT(channel, 6)

// Values
#define BGMODE_MODE0 0
#define BGMODE_MODE1 1
#define BGMODE_MODE2 2
#define BGMODE_MODE3 3
#define BGMODE_MODE7 7
#define INIDISP_BRIGHTNESS(level) ((level) & 15)
#define INIDISP_FORCE_BLANK 0x80
#define NMITIMEN_JOY_ENABLE 0x01
#define NMITIMEN_NMI_ENABLE 0x80
#define TM_BG1 0x01u
#define TM_BG2 0x02u
#define TM_BG3 0x04u
#define TM_BG4 0x08u
#define TM_OBJ 0x10u
#define VMAIN_INC1 0x80
#define VMAIN_INC32 0x81
