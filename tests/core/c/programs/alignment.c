// Padding, and the attributes and pragmas that change it.
#include <stddef.h>
#include <stdio.h>

typedef int AlignedInt __attribute__((aligned(8)));

struct Natural {
    char a;
    double b;
    short c;
};
struct WithLong {
    short a;
    long long b;
    char c;
};
struct Packed {
    char a;
    int b;
    short c;
} __attribute__((packed));
struct OneMemberPacked {
    char a;
    int b __attribute__((packed));
    short c;
};
struct Raised {
    char a;
    char b __attribute__((aligned(16)));
    char c;
};
struct __attribute__((packed, aligned(4))) Both {
    char a;
    int b;
    char c;
};
struct ByTypedef {
    char a;
    AlignedInt b;
    char c;
};
struct ByKeyword {
    char a;
    _Alignas(8) short b;
    _Alignas(int) char c;
};
struct Nested {
    char a;
    struct Packed b;
    struct Natural c;
};

#pragma pack(push, 1)
struct PackOne {
    char a;
    double b;
    short c;
};
#pragma pack(push, 2)
struct PackTwo {
    char a;
    int b;
    char c;
};
#pragma pack(pop)
struct PackOneAgain {
    char a;
    struct Natural b;
    int c;
};
#pragma pack(pop)
struct Restored {
    char a;
    int b;
    char c;
};

#define SHOW(tag)                                                                                            \
    printf("%s: %zu %zu, b at %zu, c at %zu\n", #tag, sizeof(struct tag), _Alignof(struct tag),              \
           offsetof(struct tag, b), offsetof(struct tag, c))

_Static_assert(sizeof(struct Packed) == 7, "no padding");

static char odd = 1;
static char buffer[3] __attribute__((aligned(32)));

int main(void) {
    SHOW(Natural);
    SHOW(WithLong);
    SHOW(Packed);
    SHOW(OneMemberPacked);
    SHOW(Raised);
    SHOW(Both);
    SHOW(ByTypedef);
    SHOW(ByKeyword);
    SHOW(Nested);
    SHOW(PackOne);
    SHOW(PackTwo);
    SHOW(PackOneAgain);
    SHOW(Restored);
    struct Packed records[2] = {{1, 0x02030405, 0x0607}, {8, -2, 9}};
    records[1].b *= records[0].c;
    for (size_t i = 0; i < sizeof records; i++)
        printf("%02x", ((unsigned char*)records)[i]);
    printf("\n%d\n", (int)((size_t)buffer % 32));
    return odd;
}
