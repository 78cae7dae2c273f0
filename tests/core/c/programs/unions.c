// Unions: shared bytes, anonymous members and tagged values.
#include <stddef.h>
#include <stdio.h>

union Word {
    unsigned whole;
    short halves[2];
    unsigned char bytes[4];
    float real;
};

typedef struct {
    enum { Nothing, Integer, Real, Point } tag;
    union {
        long long integer;
        double real;
        struct {
            short x, y;
        };
    };
} Value;

struct Object {
    char kind;
    union {
        int asInt[4];
        float asFloat[4];
        short asShort[4][2];
    } raw;
};

static union Word swapHalves(union Word word) {
    short low = word.halves[0];
    word.halves[0] = word.halves[1];
    word.halves[1] = low;
    return word;
}

static float inverseRoot(float value) {
    union Word guess = {.real = value};
    guess.whole = 0x5F400000 - guess.whole / 2;
    for (int step = 0; step < 3; step++)
        guess.real *= 1.5f - value / 2 * guess.real * guess.real;
    return guess.real;
}

static void show(Value value) {
    switch (value.tag) {
    case Integer: printf("integer %lld\n", value.integer); break;
    case Real: printf("real %g, bits %llx\n", value.real, value.integer); break;
    case Point: printf("point %d,%d\n", value.x, value.y); break;
    default: puts("nothing");
    }
}

int main(void) {
    union Word word = {0x8001FF02};
    printf("%d %d %d\n", word.halves[0], word.halves[1], word.bytes[3]);
    word.bytes[2]++;
    printf("%x %x\n", word.whole, swapHalves(word).whole);
    printf("%.7f\n", inverseRoot(2));

    const Value values[] = {{Integer, {-5}}, {Real, .real = 2.5}, {Point, .y = 4, .x = -3}, {0}};
    for (int i = 0; i < 4; i++)
        show(values[i]);

    static struct Object object;
    object.raw.asFloat[1] = -1;
    object.raw.asShort[2][1] = 3;
    printf("%x %x\n", object.raw.asInt[1], object.raw.asInt[2]);
    printf("%zu %zu %zu\n", sizeof(Value), offsetof(Value, y), sizeof(union {
               char text[5];
               short half;
           }));
    return word.bytes[0];
}
