// K&R definitions, implicit int, and calls without a prototype.
#include <stdio.h>

struct Range {
    int low, high;
};

static counter;
double scale();
long long widen();

static add(a, b) {
    return a + b;
}

static int narrow(byte, half)
char byte;
unsigned short half;
{
    return byte + half;
}

static char* skip(text, count, step)
int step, count;
register char* text;
{
    while (count--)
        text += step;
    return text;
}

static int clamp(value, range)
struct Range range;
{
    counter++;
    return value < range.low ? range.low : value > range.high ? range.high : value;
}

static int apply(function, values) int (*function)();
int values[];
{
    return function(values[0], values[1]);
}

main() {
    auto total = 0;
    struct Range range = {2, 9};
    int pair[2] = {0x1F0, -1};
    float factor = 0.1f;
    short small = -3;
    printf("%d %d\n", add(small, 'a'), narrow(0x1F0, -1));
    printf("%s\n", skip("abcdefgh", 2, 3));
    printf("%d %d\n", apply(add, pair), apply(narrow, pair));
    printf("%.12f %.12f\n", scale(factor, small), scale(0.1, 3));
    printf("%lld\n", widen(small, 1LL << 33));
    for (register i = 0; i < 12; i += 3)
        total += clamp(i, range);
    printf("%d %d\n", total, undeclared(5));
    return counter;
}

double scale(factor, times)
float factor;
{
    return (double)factor * times;
}

long long widen(times, value)
long long value;
{
    return times * value;
}

int undeclared(value) {
    return value * value;
}
