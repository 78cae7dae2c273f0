// A ball in a tile map, in 16.16 numbers and 16-bit angles.
#include <stdint.h>
#include <stdio.h>

typedef int32_t Fixed;
typedef struct {
    Fixed x, y;
} Vector;

#define FIXED(value) ((Fixed)((value) * 65536))

static const char map[6][13] = {"############", "#..........#", "#......#...#",
                                "#..##......#", "#........#.#", "############"};

static Fixed multiply(Fixed a, Fixed b) {
    return (int64_t)a * b >> 16;
}
static Fixed divide(Fixed a, Fixed b) {
    return (int64_t)a * 65536 / b;
}

// A parabola through each half of the wave.
static Fixed sine(int16_t angle) {
    Fixed turn = angle * 2;
    return 4 * multiply(turn, FIXED(1) - (turn < 0 ? -turn : turn));
}

static Fixed length(Vector v) {
    uint64_t square = (int64_t)v.x * v.x + (int64_t)v.y * v.y;
    uint32_t root = 0;
    for (uint32_t bit = 1u << 30; bit; bit >>= 1)
        if ((uint64_t)(root | bit) * (root | bit) <= square)
            root |= bit;
    return root;
}

static int isSolid(Vector at) {
    return map[at.y >> 16][at.x >> 16] == '#';
}

static int moveAlong(Vector* position, Fixed* coordinate, Fixed* speed) {
    *coordinate += *speed;
    if (!isSolid(*position))
        return 0;
    *coordinate -= *speed;
    *speed = -multiply(*speed, FIXED(0.8));
    return 1;
}

int main(void) {
    const Fixed limit = FIXED(0.45);
    Vector position = {FIXED(1.5), FIXED(1.5)}, velocity = {FIXED(0.3)};
    uint16_t heading = 0xF000;
    int hits = 0;
    for (int frame = 0; frame < 600; frame++) {
        heading += 0x777;
        velocity.y += FIXED(0.02);
        if (frame % 45 == 0) {
            velocity.x += sine(heading + 0x4000) / 2;
            velocity.y += sine(heading) >> 1;
        }
        Fixed speed = length(velocity);
        if (speed > limit) {
            Fixed scale = divide(limit, speed);
            velocity = (Vector){multiply(velocity.x, scale), multiply(velocity.y, scale)};
        }
        hits += moveAlong(&position, &position.x, &velocity.x);
        hits += moveAlong(&position, &position.y, &velocity.y);
        if (frame % 30 == 0)
            printf("%3d %08x %08x %6d %6d %.3f\n", frame, position.x, position.y, velocity.x, velocity.y,
                   speed / 65536.0);
    }
    printf("%d hits\n", hits);
    return hits % 100;
}
