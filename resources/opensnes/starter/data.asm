; The Makefile makes these files from the pictures and the map in res/.

.section ".tiles" superfree

tileGraphics:
.incbin "res/tiles.pic"
tileGraphicsEnd:

tilePalette:
.incbin "res/tiles.pal"

.ends

.section ".level" superfree

levelMap:
.incbin "res/BG1.m16"

levelTiles:
.incbin "res/level.t16"

levelAttributes:
.incbin "res/level.b16"

levelObjects:
.incbin "res/level.o16"

.ends

.section ".sprites" superfree

spriteGraphics:
.incbin "res/sprites.pic"

spritePalette:
.incbin "res/sprites.pal"

.ends
