#include <orchard.h>

static int within(int value, int last) {
    return value < 0 ? 0 : value > last ? last : value;
}

static void walk(Object* self, int buttons) {
    int across = !!(buttons & RIGHT) - !!(buttons & LEFT);
    int down = !!(buttons & DOWN) - !!(buttons & UP);
    self->x = within(self->x + across * self->speed, SCREEN_WIDTH - SPRITE_SIDE);
    self->y = within(self->y + down * self->speed, SCREEN_HEIGHT - SPRITE_SIDE);
}

// The arrows move her.
const Type gardener = {8, 8, walk, 0, 0x4DABF7, {0x3C, 0xFF, 0x3C, 0x18, 0x7E, 0xBD, 0x24, 0x66}};

static void pick(Object* self, Object* gardener) {
    self->isAlive = 0;
    addScore(10);
}

// Worth ten points.
const Type apple = {8, 8, 0, pick, 0xE5484D, {0x08, 0x10, 0x6E, 0xFF, 0xFF, 0xFF, 0x7E, 0x24}};

static void buzz(Object* self, int buttons) {
    self->y += self->timer++ % 144 < 72 ? self->speed : -self->speed;
}

static void sting(Object* self, Object* gardener) {
    gardener->x = 0;
}

// Flies down and up again, and chases the gardener back to the gate.
const Type wasp = {8, 6, buzz, sting, 0xFFD43B, {0x36, 0x1C, 0x6A, 0xEB, 0x6A, 0x1C}};
