// Where bit-fields land: each is filled with ones in turn, and the bytes are printed.
#include <stddef.h>
#include <stdio.h>
#include <string.h>

struct Straddling {
    unsigned a : 20, b : 20, c : 12;
};
struct Mixed {
    char a : 3;
    short b : 9;
    int c : 21;
};
struct Bytes {
    unsigned char a : 5, b : 5, c : 5;
};
struct ZeroWidth {
    char a : 2;
    int : 0;
    char b : 2;
    short : 0;
    char c;
};
struct Unnamed {
    char a;
    int : 4;
    char b : 3;
    int : 9;
    char c;
};
struct AfterPlain {
    char a;
    int b : 8;
    char c;
};
struct Long {
    int a : 20;
    long long b : 40;
    long long c : 50;
};
struct __attribute__((packed)) Packed {
    char a : 3;
    int b : 31;
    short c : 10;
};
#pragma pack(push, 2)
struct PackedByPragma {
    char a;
    int b : 28;
    int c : 10;
};
#pragma pack(pop)
union Overlaid {
    int a : 3;
    char b : 7;
    short c : 12;
};

static void dump(const void* object, size_t size) {
    const unsigned char* bytes = object;
    putchar(' ');
    while (size--)
        printf("%02x", *bytes++);
}

#define FILL(object, field) memset(&object, 0, sizeof object), object.field = -1, dump(&object, sizeof object)

#define SHOW(Type)                                                                                           \
    do {                                                                                                     \
        Type object;                                                                                         \
        struct Holder {                                                                                      \
            char before;                                                                                     \
            Type held;                                                                                       \
        };                                                                                                   \
        printf("%s: size %zu, alignment %zu,", #Type, sizeof object, offsetof(struct Holder, held));         \
        FILL(object, a);                                                                                     \
        FILL(object, b);                                                                                     \
        FILL(object, c);                                                                                     \
        putchar('\n');                                                                                       \
    } while (0)

int main(void) {
    SHOW(struct Straddling);
    SHOW(struct Mixed);
    SHOW(struct Bytes);
    SHOW(struct ZeroWidth);
    SHOW(struct Unnamed);
    SHOW(struct AfterPlain);
    SHOW(struct Long);
    SHOW(struct Packed);
    SHOW(struct PackedByPragma);
    SHOW(union Overlaid);
    static struct Packed packed = {-3, -123456789, 300};
    packed.b += 5;
    printf("%d %d %d\n", packed.a, packed.b, packed.c);
    return offsetof(struct ZeroWidth, c);
}
