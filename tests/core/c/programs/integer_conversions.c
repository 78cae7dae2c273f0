// Promotions, the usual arithmetic conversions, and the types of constants.
#include <limits.h>
#include <stdio.h>

#define DESCRIBE(e)                                                                                          \
    printf("%s: %d bytes, %s, %lld\n", #e, (int)sizeof(e), (e) * 0 - 1 < 0 ? "signed" : "unsigned",          \
           (long long)(e))

static signed char narrowResult(int value) {
    return value;
}
static int narrowParameter(unsigned short value) {
    return value;
}

static void convertAll(long long value) {
    signed char s8 = value;
    unsigned char u8 = value;
    short s16 = value;
    unsigned short u16 = value;
    int s32 = value;
    unsigned u32 = value;
    printf("%d %d %d %d %d %u |", s8, u8, s16, u16, s32, u32);
    printf(" %u %d %llu %lld %llu\n", (unsigned)s8, (unsigned short)s8, (unsigned long long)s16,
           (long long)u32, (unsigned long long)s32);
}

static void promotions(void) {
    char plain = -100;
    unsigned char byte = 200;
    unsigned short half = 65535;
    unsigned word = 1;
    long negative = -2;
    long long wide = -3;
    DESCRIBE(plain + plain);
    DESCRIBE(byte + byte);
    DESCRIBE(~byte);
    DESCRIBE(-half);
    DESCRIBE(+plain);
    DESCRIBE(half * half);
    DESCRIBE(word + negative);
    DESCRIBE(word + wide);
    DESCRIBE(-word);
    DESCRIBE(byte << 4LL);
    DESCRIBE(negative >> word);
    DESCRIBE(byte ? negative : word);
    DESCRIBE(byte ? plain : half);
    DESCRIBE(!wide);
    printf("%d %d %d %d\n", negative < word, wide < word, plain < byte, plain == (char)156);
}

static void constants(void) {
    DESCRIBE(2147483647);
    DESCRIBE(2147483648);
    DESCRIBE(-2147483648);
    DESCRIBE(0x80000000);
    DESCRIBE(037777777777);
    DESCRIBE(0x100000000);
    DESCRIBE(0x8000000000000000);
    DESCRIBE(4294967296u);
    DESCRIBE(1UL);
    DESCRIBE('\377');
    DESCRIBE(0b1011);
    DESCRIBE(sizeof(int) - 5);
}

int main(void) {
    static const long long values[] = {0,     -1,    127,     128,     256,      -129,
                                       32768, 65535, INT_MAX, INT_MIN, UINT_MAX, 0x123456789ABCDEF0};
    for (unsigned i = 0; i < sizeof values / sizeof *values; i++)
        convertAll(values[i]);
    promotions();
    constants();
    printf("%d %d\n", narrowResult(0x1F0), narrowParameter(-2));
    return narrowResult(259);
}
