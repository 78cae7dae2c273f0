// NaN, infinities and signed zero; and conversions to integers at the edges of their ranges.
#include <float.h>
#include <math.h>
#include <stdio.h>

// The sign of a NaN is not defined, so it is never printed.
static void show(double value) {
    if (value != value)
        printf(" nan");
    else
        printf(" %g", value);
}

#define DEFINE_COMPARE(name, Type)                                                                           \
    static void name(Type a, Type b) {                                                                       \
        printf(" %d%d%d%d%d%d", (a < b), a <= b, a > b, a >= b, a == b, a != b);                             \
        if (!(a < b))                                                                                        \
            putchar('p');                                                                                    \
        if (!(a >= b))                                                                                       \
            putchar('q');                                                                                    \
        if (a > b || a <= b)                                                                                 \
            putchar('r');                                                                                    \
        if (a && !b)                                                                                         \
            putchar('s');                                                                                    \
    }

DEFINE_COMPARE(compareFloats, float)
DEFINE_COMPARE(compareDoubles, double)

static void truncations(void) {
    const double small[] = {0.999, -0.999, 1.5, -2.5, 127.9, -128.9};
    for (int i = 0; i < 6; i++)
        printf("%d %d %d %lld\n", (signed char)small[i], (short)(float)small[i], (int)small[i],
               (long long)small[i]);
    double intEdge = -2147483648.9, unsignedEdge = 4294967295.5, wideEdge = 1.8e19;
    float large = 3e9f, wide = 1e19f;
    printf("%d %u %u\n", (int)intEdge, (unsigned)unsignedEdge, (unsigned)large);
    printf("%llu %llu %lld\n", (unsigned long long)wideEdge, (unsigned long long)wide, (long long)-large);
}

int main(void) {
    double zero = 0;
    const double values[] = {zero, -zero, 1.5, -1 / zero, INFINITY, zero / zero};
    for (int i = 0; i < 6; i++) {
        for (int j = 0; j < 6; j++) {
            compareFloats(values[i], values[j]);
            compareDoubles(values[i], values[j]);
            show(values[i] + values[j]);
            show(values[i] - values[j]);
            show((float)values[i] * (float)values[j]);
            show(values[i] / values[j]);
            putchar('\n');
        }
        printf("%d %d %d %d\n", !!isnan(values[i]), !!isinf(values[i]), (_Bool)values[i], values[i] ? 1 : 2);
    }
    float largest = FLT_MAX, negativeZero = -0.0f;
    show(largest * 2);
    show(largest * 2.0);
    show(negativeZero + 0);
    show(0 - negativeZero);
    show(1 / negativeZero);
    putchar('\n');
    truncations();
    return NAN == NAN;
}
