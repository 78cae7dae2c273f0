// The console, as a game's sources see it.
#pragma once

enum { SCREEN_WIDTH = 128, SCREEN_HEIGHT = 96, SPRITE_SIDE = 8 };
enum { LEFT = 1, RIGHT = 2, UP = 4, DOWN = 8 };

typedef struct Object {
    int x, y, speed, isAlive;
    // Starts at 0, and is the game's to use.
    int timer;
} Object;

typedef struct Type {
    // Of its hitbox, from its top left corner.
    int width, height;
    // Either may be 0. Each frame all objects are updated, and then those that overlap the gardener touch
    // her.
    void (*update)(Object* self, int buttons);
    void (*touch)(Object* self, Object* gardener);
    // 0xRRGGBB, for the bits that are set in its picture.
    unsigned colour;
    unsigned char picture[SPRITE_SIDE];
} Type;

// Of an exported level, which ends with a row that has no type.
typedef struct Row {
    const Type* type;
    int x, y, speed;
} Row;

void addScore(unsigned points);
