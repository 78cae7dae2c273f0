// Each operation rounds to its own type. Bits are printed, so that nothing hides in the digits.
#include <float.h>
#include <stdio.h>
#include <string.h>

static void showFloat(const char* label, float value) {
    unsigned bits;
    memcpy(&bits, &value, sizeof bits);
    printf("%s = %08x %.9g\n", label, bits, value);
}

static void showDouble(const char* label, double value) {
    unsigned long long bits;
    memcpy(&bits, &value, sizeof bits);
    printf("%s = %016llx %.17g\n", label, bits, value);
}

#define SHOW(e) (sizeof(e) == sizeof(float) ? showFloat(#e, e) : showDouble(#e, e))

static float halve(float value) {
    return value / 2;
}

static const float foldedThird = 1.0f / 3, narrowed = 0.1;
static const double widened = 0.1f, mixed = 1 / 3 + 1 / 3.0f;

int main(void) {
    float tenth = 0.1f, big = 16777216, sum = 0;
    double precise = 0.1;
    int odd = 16777217;
    unsigned top = 0xFFFFFF7F;
    long long pastTie = (1LL << 60) + (1LL << 36) + 1;
    unsigned long long huge = 0xFFFFFFFFFFFFF400;
    SHOW(tenth * 3);
    SHOW(tenth * 3.0);
    SHOW(precise + 0.2);
    SHOW(big + 1 + 1);
    SHOW(big + (1.0f + 1));
    SHOW(tenth * tenth - 0.01f);
    SHOW(1 / tenth);
    SHOW(2 - precise);
    SHOW((float)precise);
    SHOW((float)odd);
    SHOW((float)(odd + 2));
    SHOW((float)top);
    SHOW((double)top);
    SHOW((float)pastTie);
    SHOW((float)(double)pastTie);
    SHOW((double)huge);
    SHOW((float)huge);
    SHOW(pastTie * tenth);
    SHOW(odd ? odd : tenth);
    SHOW(halve(FLT_MIN));
    SHOW(halve(0x1p-149f));
    SHOW(FLT_EPSILON + 1);
    SHOW(DBL_EPSILON / 2 + 1);
    SHOW(foldedThird);
    SHOW(narrowed);
    SHOW(widened);
    SHOW(mixed);
    for (int i = 0; i < 1000; i++)
        sum += 0.1;
    SHOW(sum);
    printf("%d %d %d\n", tenth == 0.1, tenth == 0.1f, odd == big);
    return (int)sum;
}
