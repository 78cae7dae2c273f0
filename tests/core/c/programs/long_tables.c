// Far into a table of bytes or halves, bare numbers are packed. Whatever breaks a run must fall into place.
#include <stdio.h>

#define NAMED 0x1234
#define FOUR(a, b) a, b, -a, 0x7F,
#define SIXTEEN(a, b) FOUR(a, b) FOUR(b, a) FOUR(a, a) FOUR(b, b)
#define RUN 1, -2, 3, 0x8000, -0x8000, 65535, 70000, 010, 0, -0, 0xabCD, 255, 256, -129, 14, 15, 16, 17, 18

// clang-format off
static const short halves[] = {
    [255] = 7,
    1, -2, 3, 0x8000, -0x8000, 65535, 70000, 010, 0, -0, 0xabCD, 255, 256, -129, 14, 15, 16, 17, 18, NAMED,
    1, -2, 3, 0x8000, -0x8000, 65535, 70000, 010, 0, -0, 0xabCD, 255, 256, -129, 14, 15, 16, 17, 18 + 1,
    2.5, 'a', - -3, 1e2, 5u, RUN, SIXTEEN(3, 400)
    [260] = 99,
    21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40,
};
unsigned char bytes[276] = {
    [255] = 7,
    1, -2, 3, 0x80, -0x80, 65535, 70000, 010, 0, -0, 0xabCD, 255, 256, -129, 14, 15, 16, 17, 18, 19,
};
static struct {
    char tag;
    _Bool flags[280];
    signed char rows[2][280];
} nested = {
    1,
    {[255] = 1, 2, 0, 256, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19,},
    {{0}, {[255] = 1, 2, 0, 256, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, -19,}},
};
// clang-format on

int main(void) {
    printf("%d\n", (int)(sizeof halves / sizeof *halves));
    for (unsigned at = 254; at < sizeof halves / sizeof *halves; at++)
        printf("%d ", halves[at]);
    for (int at = 254; at < 276; at++)
        printf("%d %d %d\n", bytes[at], nested.flags[at], nested.rows[1][at]);
    return 0;
}
