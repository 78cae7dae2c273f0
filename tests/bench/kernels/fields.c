// A pool of objects that fall, bounce and turn at walls.
#include <stdio.h>

struct Object {
    int x, y, velX, velY, bounces;
};

static struct Object pool[240];

int main(void) {
    for (int slot = 0; slot < 240; slot++)
        pool[slot] = (struct Object){slot * 16, 900 + slot, slot % 7 + 1};
    for (int frame = 0; frame < 25000; frame++)
        for (int slot = 0; slot < 240; slot++) {
            struct Object* o = &pool[slot];
            o->velY -= 4;
            o->x += o->velX;
            o->y += o->velY;
            if (o->x < 0 || o->x > 4096)
                o->velX = -o->velX;
            if (o->y < 0) {
                o->y = 0;
                o->velY = 90;
                o->bounces++;
            }
        }
    int sum = 0;
    for (int slot = 0; slot < 240; slot++)
        sum += pool[slot].x + pool[slot].y + pool[slot].bounces;
    printf("%d\n", sum);
    return 0;
}
