// math.h: exact functions in full, and the others to a few digits.
#include <math.h>
#include <stdio.h>

static void rounding(void) {
    const double values[] = {-2.5, -1.5, -0.25, 0, 0.5, 1.5, 2.5, 3.75, 1e9 + 0.5};
    for (int i = 0; i < 9; i++) {
        double value = values[i], whole;
        float single = value;
        printf("%.1f %.1f %.1f %.1f %.1f %ld | ", floor(value), ceil(value), trunc(value), round(value),
               rint(value), lround(value));
        printf("%.1f %.1f %.1f %.2f | ", floorf(single), ceilf(single), roundf(single), fabsf(single));
        double fraction = modf(value, &whole);
        printf("%g %g %g %g\n", whole, fraction, fmod(value, 2), copysign(3, value));
    }
}

static void exact(void) {
    for (double value = 0.375; value < 1000; value *= 7) {
        int exponent;
        double mantissa = frexp(value, &exponent);
        printf("%.17g %.9g %.17g %d %g ", sqrt(value), sqrtf(value), mantissa, exponent, ldexp(value, -3));
        printf("%g %g %g\n", fmin(value, 10), fmax(value, 10), fmodf(value, 0.25f));
    }
}

static void angles(void) {
    for (int degrees = -170; degrees < 180; degrees += 50) {
        double angle = degrees * M_PI / 180, sine = sin(angle), cosine = cos(angle);
        printf("%.6f %.6f %.5f %.3f ", sine, cosine, tan(angle), atan2(sine, cosine) * 180 / M_PI);
        printf("%.5f %.5f %.5f ", asin(sine), acos(cosine), atan(angle));
        printf("%.3f %.3f %.3f\n", sinf(angle), cosf(angle), atan2f(degrees, 30));
    }
}

static void growth(void) {
    for (double value = 0.3; value < 9; value += 1.7) {
        printf("%.6g %.6g %.6g %.6g ", exp(value), log(value), log2(value), log10(value));
        printf("%.6g %.6g %.6g %.4g\n", pow(value, 2.5), hypot(value, 2), tanh(value), powf(2, value));
    }
}

int main(void) {
    double negative = -1;
    rounding();
    exact();
    angles();
    growth();
    printf("%d %d %d\n", !!isnan(sqrt(negative)), !!isfinite(log(negative + 1)), !!signbit(negative * 0));
    return (int)sqrt(fabs(negative) * 144);
}
