#pragma once

typedef float float_t;
typedef double double_t;

#define HUGE_VAL __builtin_huge_val()
#define HUGE_VALF __builtin_huge_valf()
#define HUGE_VALL ((long double)__builtin_huge_val())
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")

#define M_E 2.718281828459045
#define M_LOG2E 1.4426950408889634
#define M_LOG10E 0.4342944819032518
#define M_LN2 0.6931471805599453
#define M_LN10 2.302585092994046
#define M_PI 3.141592653589793
#define M_PI_2 1.5707963267948966
#define M_PI_4 0.7853981633974483
#define M_1_PI 0.3183098861837907
#define M_2_PI 0.6366197723675814
#define M_2_SQRTPI 1.1283791670955126
#define M_SQRT2 1.4142135623730951
#define M_SQRT1_2 0.7071067811865476

#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4

int __diorama_classify(double value, int isFloat);
/* -1, 0 or 1 as `left` is less, equal or greater; 2 if either is NaN. */
int __diorama_order(double left, double right);

#define fpclassify(x) __diorama_classify(x, sizeof(x) == sizeof(float))
#define isnormal(x) (fpclassify(x) == FP_NORMAL)
#define isnan(x) __builtin_isnan(x)
#define isinf(x) __builtin_isinf(x)
#define isfinite(x) __builtin_isfinite(x)
#define signbit(x) __builtin_signbit(x)
#define isless(x, y) (__diorama_order(x, y) == -1)
#define isgreater(x, y) (__diorama_order(x, y) == 1)
#define islessequal(x, y) (__diorama_order(x, y) <= 0)
#define isgreaterequal(x, y) (__diorama_order(y, x) <= 0)
#define islessgreater(x, y) (__diorama_order(x, y) % 2 != 0)
#define isunordered(x, y) (__diorama_order(x, y) == 2)

/* Every function, for one type. */
#define __DIORAMA_MATH(T, f)                                                                                 \
    T sin##f(T), cos##f(T), tan##f(T), asin##f(T), acos##f(T), atan##f(T), sinh##f(T), cosh##f(T),           \
        tanh##f(T), asinh##f(T), acosh##f(T), atanh##f(T);                                                   \
    T exp##f(T), exp2##f(T), expm1##f(T), log##f(T), log2##f(T), log10##f(T), log1p##f(T), logb##f(T),       \
        sqrt##f(T), cbrt##f(T), erf##f(T), erfc##f(T), tgamma##f(T);                                         \
    T fabs##f(T), floor##f(T), ceil##f(T), trunc##f(T), round##f(T), rint##f(T), nearbyint##f(T);            \
    T atan2##f(T, T), pow##f(T, T), hypot##f(T, T), fmod##f(T, T), remainder##f(T, T), copysign##f(T, T),    \
        nextafter##f(T, T), fdim##f(T, T), fmin##f(T, T), fmax##f(T, T);                                     \
    T fma##f(T, T, T), ldexp##f(T, int), scalbn##f(T, int), frexp##f(T, int*), modf##f(T, T*);               \
    T nan##f(const char*);                                                                                   \
    long lround##f(T), lrint##f(T);                                                                          \
    long long llround##f(T), llrint##f(T);

__DIORAMA_MATH(double, )
__DIORAMA_MATH(float, f)
__DIORAMA_MATH(long double, l)
#undef __DIORAMA_MATH

#ifdef __cplusplus
/* In C++ a float stays a float, and an integer becomes a double. */
#define __DIORAMA_OVERLOAD(name)                                                                             \
    inline float name(float x) {                                                                             \
        return name##f(x);                                                                                   \
    }                                                                                                        \
    template <class T>                                                                                       \
    double name(T x) {                                                                                       \
        return name(double(x));                                                                              \
    }
#define __DIORAMA_OVERLOAD_2(name)                                                                           \
    inline float name(float x, float y) {                                                                    \
        return name##f(x, y);                                                                                \
    }                                                                                                        \
    template <class T, class U>                                                                              \
    double name(T x, U y) {                                                                                  \
        return name(double(x), double(y));                                                                   \
    }
__DIORAMA_OVERLOAD(fabs)
__DIORAMA_OVERLOAD(sqrt)
__DIORAMA_OVERLOAD(sin)
__DIORAMA_OVERLOAD(cos)
__DIORAMA_OVERLOAD(tan)
__DIORAMA_OVERLOAD(asin)
__DIORAMA_OVERLOAD(acos)
__DIORAMA_OVERLOAD(atan)
__DIORAMA_OVERLOAD(floor)
__DIORAMA_OVERLOAD(ceil)
__DIORAMA_OVERLOAD(round)
__DIORAMA_OVERLOAD(exp)
__DIORAMA_OVERLOAD(log)
__DIORAMA_OVERLOAD_2(atan2)
__DIORAMA_OVERLOAD_2(pow)
__DIORAMA_OVERLOAD_2(fmod)
int abs(int x);
inline float abs(float x) {
    return fabsf(x);
}
inline double abs(double x) {
    return fabs(x);
}
#endif
