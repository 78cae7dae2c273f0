// 64-bit arithmetic, where both halves of a value matter.
#include <inttypes.h>
#include <stdint.h>
#include <stdio.h>

static uint64_t multiplyHigh(uint64_t a, uint64_t b) {
    uint64_t aLow = (uint32_t)a, aHigh = a >> 32, bLow = (uint32_t)b, bHigh = b >> 32;
    uint64_t middle = aHigh * bLow + (aLow * bLow >> 32);
    uint64_t other = aLow * bHigh + (uint32_t)middle;
    return aHigh * bHigh + (middle >> 32) + (other >> 32);
}

static uint32_t powerModulo(uint32_t base, uint64_t exponent, uint32_t modulus) {
    uint32_t result = 1;
    for (; exponent; exponent >>= 1) {
        if (exponent & 1)
            result = (uint64_t)result * base % modulus;
        base = (uint64_t)base * base % modulus;
    }
    return result;
}

static int64_t greatestDivisor(int64_t a, int64_t b) {
    return b ? greatestDivisor(b, a % b) : a;
}

static int countBits(uint64_t board) {
    int count = 0;
    while (board) {
        board &= board - 1;
        count++;
    }
    return count;
}

static int64_t mixedParameters(char a, int64_t b, int c, uint64_t d, short e) {
    return a + b * c - (int64_t)(d >> e);
}

static const int64_t folded[] = {1LL << 40, -5000000000 / 7, -5000000000 % 7, INT64_MIN >> 63,
                                 (int64_t)(UINT64_MAX / 3)};

int main(void) {
    int64_t factorial = 1;
    for (int n = 1; n <= 22; n++) {
        factorial *= n;
        if (n > 11)
            printf("%d! = %lld\n", n, factorial);
    }
    printf("%llx\n", multiplyHigh(0xFEDCBA9876543210, 0xF0F0F0F0F0F0F0F1));
    printf("%u\n", powerModulo(3, 1000000000000000003, 4294967291u));
    printf("%" PRId64 "\n", greatestDivisor(600851475143LL * 6, 6857LL * 1471 * 4096));
    printf("%lld\n", mixedParameters(-3, 1LL << 35, -7, UINT64_MAX, 20));
    for (int shift = 0; shift < 64; shift += 7)
        printf("%016llx %lld %d\n", 0x8000000180000001ULL << shift, INT64_MIN >> shift,
               countBits(UINT64_MAX >> shift));
    for (int i = 0; i < 5; i++)
        printf("%lld\n", folded[i]);
    int64_t onlyHigh = 1LL << 32;
    int32_t million = 1000000;
    printf("%d %d %d %d\n", !onlyHigh, onlyHigh && 1, onlyHigh ? 1 : 0, (int)onlyHigh);
    printf("%lld %lld\n", (int64_t)(million * million), (int64_t)million * million);
    printf("%c\n", "abcdef"[onlyHigh >> 30]);
    return countBits(factorial);
}
