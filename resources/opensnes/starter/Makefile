# Builds the ROM: make OPENSNES=/path/to/opensnes

TARGET      := starter.sfc
ROM_NAME    := DIORAMA STARTER

CSRC        := main.c actor.c player.c beetle.c burr.c gem.c spring.c lantern.c
ASMSRC      := data.asm

USE_LIB     := 1
LIB_MODULES := console sprite sprite_dynamic sprite_lut dma input background map object

include $(OPENSNES)/make/common.mk

TMX2SNES    := $(OPENSNES)/bin/tmx2snes

$(C_OBJS): game.h

# -R keeps every tile in its place, so these tables are the same as the ones Diorama exports.
res/tiles.pic res/tiles.pal res/tiles.map: res/tiles.png
	$(GFX4SNES) -s 8 -o 16 -u 16 -p -m -R -i $<

res/sprites.pic res/sprites.pal: res/sprites.png
	$(GFX4SNES) -s 16 -o 16 -u 16 -p -i $<

res/BG1.m16 res/level.b16 res/level.t16 res/level.o16: res/level.tmj res/tiles.map
	$(TMX2SNES) res/level.tmj res/tiles.map

.PHONY: clean-res
clean: clean-res
clean-res:
	rm -f res/*.pic res/*.pal res/*.map res/*.inc res/*_data.as res/*.m16 res/*.b16 res/*.t16 res/*.o16
