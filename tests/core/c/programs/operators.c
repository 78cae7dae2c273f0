// Every operator on every integer type, as one checksum for each pair.
#include <stdio.h>

static const long long samples[] = {0,
                                    1,
                                    -1,
                                    2,
                                    7,
                                    -13,
                                    127,
                                    128,
                                    255,
                                    -32768,
                                    40000,
                                    0x7FFFFFFF,
                                    0x80000001,
                                    -0x123456789AB,
                                    0x7FFFFFFFFFFFFFFF};
enum { SampleCount = sizeof samples / sizeof samples[0] };

static unsigned checksum;

static void mix(long long value) {
    checksum = (checksum ^ (unsigned)value) * 16777619u + (unsigned)(value >> 32);
    checksum ^= checksum >> 15;
}

#define OVER_SAMPLES(Type, guard, expression)                                                                \
    checksum = 1;                                                                                            \
    for (int i = 0; i < SampleCount; i++) {                                                                  \
        for (int j = 0; j < SampleCount; j++) {                                                              \
            Type a = samples[i], b = samples[j];                                                             \
            if (guard)                                                                                       \
                mix(expression);                                                                             \
        }                                                                                                    \
    }                                                                                                        \
    printf("%s, %s: %08x\n", #Type, #expression, checksum)

#define DEFINE_CHECK(name, Type)                                                                             \
    static void name(void) {                                                                                 \
        const int lastBit = sizeof(Type) == 8 ? 63 : 31;                                                     \
        OVER_SAMPLES(Type, 1, a + b);                                                                        \
        OVER_SAMPLES(Type, 1, a - b);                                                                        \
        OVER_SAMPLES(Type, 1, a* b);                                                                         \
        OVER_SAMPLES(Type, b != 0, a / b);                                                                   \
        OVER_SAMPLES(Type, b != 0, a % b);                                                                   \
        OVER_SAMPLES(Type, 1, (a & b) + 3 * (a | b) + 5 * (a ^ b));                                          \
        OVER_SAMPLES(Type, 1, a << (b & lastBit));                                                           \
        OVER_SAMPLES(Type, 1, a >> (b & lastBit));                                                           \
        OVER_SAMPLES(Type, 1, (a < b) + 2 * (a <= b) + 4 * (a > b) + 8 * (a >= b));                          \
        OVER_SAMPLES(Type, 1, (a == b) + 2 * (a != b) + 4 * (a && b) + 8 * (a || b));                        \
        OVER_SAMPLES(Type, 1, -a + 3 * ~b + !a);                                                             \
        OVER_SAMPLES(Type, 1, a / 8 + b % 8 + a / -3 + b % 10);                                              \
        OVER_SAMPLES(Type, 1, (100 - a) * 3 + (b >> 3) + (a << 2));                                          \
        OVER_SAMPLES(Type, 1, (a > 127) + 2 * (-1 < b) + 4 * (a <= 255u) + 8 * (b == -1));                   \
    }

DEFINE_CHECK(checkS8, signed char)
DEFINE_CHECK(checkU8, unsigned char)
DEFINE_CHECK(checkS16, short)
DEFINE_CHECK(checkU16, unsigned short)
DEFINE_CHECK(checkS32, int)
DEFINE_CHECK(checkU32, unsigned)
DEFINE_CHECK(checkS64, long long)
DEFINE_CHECK(checkU64, unsigned long long)

int main(void) {
    void (*const checks[])(void) = {checkS8,  checkU8,  checkS16, checkU16,
                                    checkS32, checkU32, checkS64, checkU64};
    for (int i = 0; i < 8; i++)
        checks[i]();
    int two = 2, three = 3;
    printf("%d %d %d\n", 1 + two * three << 1 | 1, two & three == 3, 20 - three - two);
    printf("%d %d %d\n", two < three < 2, !two + 1, two > 5 ? 1 : three > 2 ? 2 : 3);
    return checksum & 63;
}
