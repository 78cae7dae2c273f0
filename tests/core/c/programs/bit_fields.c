// Reading, writing and promoting bit-fields.
#include <stdio.h>

enum Facing { North, East, South, West };

struct Sprite {
    unsigned x : 9;
    int dy : 5;
    unsigned : 2;
    _Bool visible : 1;
    enum Facing facing : 2;
    signed char tilt : 3;
    int lone : 1;
    unsigned full : 32;
};

struct Wide {
    long long low : 40;
    unsigned long long high : 24;
    unsigned long long next : 33;
};

static struct Sprite initial = {300, -7, 5, West, -4, -1, 0xFFFFFFFF};

static void show(struct Sprite s) {
    printf("%d %d %d %d %d %d %u\n", s.x, s.dy, s.visible, s.facing, s.tilt, s.lone, s.full);
}

static void wideFields(void) {
    struct Wide wide = {-2, 0xABCDEF, 0x1FFFFFFFF};
    wide.low -= 1LL << 38;
    wide.high += 0x600000;
    printf("%lld %llx %llx\n", (long long)wide.low, (unsigned long long)wide.high,
           (unsigned long long)wide.next);
    wide.next++;
    wide.low = 1LL << 39;
    printf("%lld %llx\n", (long long)wide.low, (unsigned long long)wide.next);
}

int main(void) {
    struct Sprite sprite = initial, *pointer = &sprite;
    show(sprite);
    printf("%d\n", sprite.x = 1000);
    printf("%d\n", sprite.dy = 17);
    printf("%d\n", pointer->dy -= 3);
    printf("%d\n", pointer->tilt--);
    printf("%d\n", ++sprite.facing);
    sprite.visible = 2;
    sprite.x <<= 3;
    sprite.x /= -1;
    sprite.dy *= 0.5;
    show(sprite);
    printf("%d %d %d\n", sprite.x - 600 < 0, sprite.full - 600 < 0, ~sprite.x);
    show((struct Sprite){.tilt = 3, .x = sprite.dy});

    union {
        struct {
            unsigned short red : 5, green : 5, blue : 5, alpha : 1;
        };
        unsigned short packed;
    } colour = {.packed = 0};
    for (int i = 0; i < 4; i++) {
        colour.red += 11;
        colour.green -= 3;
        colour.blue ^= colour.red;
        colour.alpha = !colour.alpha;
        printf("%04x\n", colour.packed);
    }
    wideFields();
    return colour.green;
}
