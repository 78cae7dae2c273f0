// Dense, sparse, ranged, 64-bit and interleaved switches.
#include <limits.h>
#include <stdio.h>

static int dense(int value) {
    int result = 0;
    switch (value) {
    case -2: result += 1;
    case -1: result += 2; break;
    default: result += 100;
    case 1: result += 4;
    case 2: result += 8; break;
    case 4: return -1;
    case 5:;
    }
    return result;
}

static int sparse(int value) {
    switch (value) {
    case INT_MIN: return 1;
    case -1000: return 2;
    case 0: return 3;
    case 1 << 20: return 4;
    case 100 ... 100000: return 5;
    case INT_MAX: return 6;
    }
    return 0;
}

static int wide(unsigned long long value) {
    switch (value) {
    case 1: return 1;
    case 0x100000001: return 2;
    case 0xFFFFFFFF: return 3;
    case -1: return 4;
    case 1ULL << 40 ... 1ULL << 41: return 5;
    default: return 0;
    }
}

static char classify(signed char character) {
    switch (character) {
    case 'a' ... 'z':
    case 'A' ... 'Z': return 'L';
    case '0' ... '9': return 'D';
    case -128 ... - 1: return 'H';
    default: return '.';
    }
}

// Duff's device.
static void copyUnrolled(char* to, const char* from, int count) {
    int rounds = (count + 2) / 3;
    switch (count % 3) {
    case 0: do { *to++ = *from++;
        case 2: *to++ = *from++;
        case 1: *to++ = *from++;
        } while (--rounds);
    }
}

int main(void) {
    const long long probes[] = {INT_MIN, -1000,   -1,      0,        1,           99,       100,
                                100000,  1 << 20, INT_MAX, UINT_MAX, 0x100000001, 3LL << 39};
    for (int value = -3; value < 7; value++)
        printf("%d ", dense(value));
    for (int i = 0; i < 13; i++)
        printf("%d/%d ", sparse(probes[i]), wide(probes[i]));
    for (const char* at = "aZ 9\xE9{"; *at; at++)
        putchar(classify(*at));
    for (int count = 1; count < 8; count++) {
        char text[9] = "";
        copyUnrolled(text, "abcdefgh", count);
        printf("\n%s", text);
    }
    int total = 0;
    for (unsigned i = 0; i < 9;) {
        switch (i++ % 3) {
        case 0: continue;
        case 1:
            switch (i) {
            case 5: total += 50; break;
            }
            total++;
            break;
        }
        total += 10;
    }
    printf("\n%d\n", total);
    return total;
}
