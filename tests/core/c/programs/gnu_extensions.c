// Statement expressions, typeof, ?:, _Generic and the usual built-ins.
#include <stdio.h>

#define MAX(a, b)                                                                                            \
    ({                                                                                                       \
        typeof(a) left = (a);                                                                                \
        __auto_type right = (b);                                                                             \
        left > right ? left : right;                                                                         \
    })
#define SWAP(a, b)                                                                                           \
    do {                                                                                                     \
        __typeof__(a) held = a;                                                                              \
        a = b;                                                                                               \
        b = held;                                                                                            \
    } while (0)
#define INDEX_OF(array, wanted)                                                                              \
    ({                                                                                                       \
        __label__ done;                                                                                      \
        int at = 0;                                                                                          \
        for (; at < sizeof array / sizeof *array; at++)                                                      \
            if (array[at] == wanted)                                                                         \
                goto done;                                                                                   \
        at = -1;                                                                                             \
    done:                                                                                                    \
        at;                                                                                                  \
    })
#define TYPE_NAME(e)                                                                                         \
    _Generic((e),                                                                                            \
        char: "char",                                                                                        \
        signed char: "signed char",                                                                          \
        int: "int",                                                                                          \
        unsigned: "unsigned",                                                                                \
        long: "long",                                                                                        \
        long long: "long long",                                                                              \
        float: "float",                                                                                      \
        double: "double",                                                                                    \
        char*: "text",                                                                                       \
        const char*: "constant text",                                                                        \
        default: "other")

struct Pair {
    int first, second;
};
struct Empty {};

static int calls;

static __inline__ __attribute__((always_inline)) int counted(int value) {
    calls++;
    return value;
}

static int doubledOrFail(int value) {
    return 2 * ({
               if (value < 0)
                   return -1;
               value;
           });
}

static void genericSelection(void) {
    const char letter = 'a';
    short half = 1;
    const char* const names[] = {TYPE_NAME(letter),      TYPE_NAME('a'),       TYPE_NAME(half),
                                 TYPE_NAME(half + half), TYPE_NAME(1L + 1),    TYPE_NAME(1u + 1LL),
                                 TYPE_NAME(1.f * 2),     TYPE_NAME("text"),    TYPE_NAME(&letter),
                                 TYPE_NAME(sizeof 1),    TYPE_NAME(counted(1))};
    for (int i = 0; i < 11; i++)
        puts(names[i]);
}

int main(void) {
    int values[] = {4, 8, 15, 16}, index = 0;
    printf("%d ", MAX(values[index++], 3));
    printf("%g %d\n", MAX(index, 2.5), index);
    printf("%d %d\n", INDEX_OF(values, 15), INDEX_OF(values, 5));
    struct Pair a = {1, 2}, b = ({
                                struct Pair made = {3, 4};
                                made;
                            });
    SWAP(a, b);
    typeof(values) copy = {a.first, b.second};
    typeof(int*) p = copy, q = copy + 1;
    printf("%d %d %zu %zu\n", *p, *q, sizeof copy, sizeof(struct Empty));
    printf("%d %d\n", doubledOrFail(4), doubledOrFail(-4));
    int kept = counted(6) ?: 9, replaced = counted(0) ?: 9;
    printf("%d %d %s\n", kept, replaced, (char*)0 ?: "fallback");
    genericSelection();
    printf("%d %d\n", __builtin_types_compatible_p(typeof(index), int),
           __builtin_types_compatible_p(long, int));
    printf("%d %zu\n", __builtin_constant_p(3 * 4), __builtin_offsetof(struct Pair, second));
    if (__builtin_expect(kept == 6, 1))
        printf("%d %d %d\n", __builtin_popcount(kept), __builtin_clz(kept), __builtin_ctz(kept));
    return __extension__ calls;
}
