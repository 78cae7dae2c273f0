// Compound assignment computes in the common type, narrows, and finds its target once.
#include <stdio.h>

#define STEP(e) printf(" %lld", (long long)(e))
#define RUN(Type, target)                                                                                    \
    printf("%s %s:", #Type, #target);                                                                        \
    STEP(target = -77);                                                                                      \
    STEP(target += 300);                                                                                     \
    STEP(target -= 70000);                                                                                   \
    STEP(target *= 37);                                                                                      \
    STEP(target /= -3);                                                                                      \
    STEP(target |= 0x1A5);                                                                                   \
    STEP(target <<= 5);                                                                                      \
    STEP(target ^= -2);                                                                                      \
    STEP(target >>= 2);                                                                                      \
    STEP(target %= 1000u);                                                                                   \
    STEP(target &= 0x3D);                                                                                    \
    STEP(target *= 1.5);                                                                                     \
    STEP(target += 0.75f);                                                                                   \
    STEP(target -= 0x100000001LL);                                                                           \
    STEP(target = 0);                                                                                        \
    STEP(target--);                                                                                          \
    STEP(target /= 2u);                                                                                      \
    STEP(++target);                                                                                          \
    STEP(target++);                                                                                          \
    STEP(--target);                                                                                          \
    putchar('\n')

#define DEFINE_CHECK(name, Type)                                                                             \
    static void name(void) {                                                                                 \
        static Type global;                                                                                  \
        Type local, array[3] = {1, 2, 3};                                                                    \
        struct {                                                                                             \
            char before;                                                                                     \
            Type member;                                                                                     \
        } record, *pointer = &record;                                                                        \
        int index = 1;                                                                                       \
        RUN(Type, local);                                                                                    \
        RUN(Type, global);                                                                                   \
        RUN(Type, array[index]);                                                                             \
        RUN(Type, pointer->member);                                                                          \
        printf("%d %d\n", (int)array[0], (int)array[2]);                                                     \
    }

DEFINE_CHECK(checkS8, signed char)
DEFINE_CHECK(checkU8, unsigned char)
DEFINE_CHECK(checkS16, short)
DEFINE_CHECK(checkU16, unsigned short)
DEFINE_CHECK(checkS32, int)
DEFINE_CHECK(checkU32, unsigned)
DEFINE_CHECK(checkS64, long long)
DEFINE_CHECK(checkU64, unsigned long long)

static int cells[4], lookups;

static int* nextCell(void) {
    return &cells[lookups++ % 4];
}

int main(void) {
    checkS8(), checkU8(), checkS16(), checkU16(), checkS32(), checkU32(), checkS64(), checkU64();
    *nextCell() += 5;
    (*nextCell())++;
    --*nextCell();
    int at = 0, *walker = cells;
    cells[at++] *= 3;
    *walker++ -= 1;
    *++walker <<= 2;
    printf("%d %d %d, %d %d %d\n", cells[0], cells[1], cells[2], lookups, at, (int)(walker - cells));

    int whole;
    unsigned char byte;
    float real;
    real = whole = byte = 511;
    real /= 2;
    real++;
    whole += byte += 3;
    printf("%g %d %d\n", real, whole, byte);
    return lookups;
}
