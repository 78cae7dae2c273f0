// Enumerations and _Bool.
#include <stdbool.h>
#include <stdio.h>

enum Item {
    Coin,
    Star = 10,
    Key,
    Cap = Key * 2,
    Shell = -4,
    Feather,
};
enum Flags { Solid = 1 << 0, Hurts = 1 << 1, Hidden = 1 << 4, Any = Solid | Hurts | Hidden };
enum __attribute__((packed)) Small { Few = 3, Many = 200 };
enum __attribute__((packed)) SignedSmall { Below = -200, Above };
enum High { TopBit = 0x80000000 };
typedef enum { Red = 'r', Green = sizeof(long long), Blue = Red > Green ? 5 : 6 } Colour;

static const char* nameOf(enum Item item) {
    switch (item) {
    case Coin: return "coin";
    case Star:
    case Key: return "prize";
    case Feather: return "feather";
    default: return "other";
    }
}

static bool toBool(long long value) {
    return value;
}
static int fromBool(bool value) {
    return value;
}

static void booleans(void) {
    int target = 0;
    bool fromByte = 256, fromReal = 0.25, fromPointer = &target, fromNull = (void*)0;
    printf("%d %d %d %d\n", fromByte, fromReal, fromPointer, fromNull);
    printf("%d %d %d\n", toBool(1LL << 40), fromBool(-0.0), fromBool(512));
    bool flag = false;
    printf("%d", --flag);
    printf("%d", flag++);
    printf("%d", flag += 255);
    printf("%d", flag--);
    printf("%d", flag |= 4);
    printf("%d\n", flag &= 2);
    printf("%zu %zu %d %d\n", sizeof flag, sizeof(flag + flag), ~fromByte, true + true);
}

int main(void) {
    printf("%d %d %d %d %d\n", Coin, Key, Cap, Feather, Any);
    printf("%zu %zu %zu %zu\n", sizeof(enum Item), sizeof(enum Small), sizeof(enum SignedSmall), sizeof Few);
    for (enum Item item = Shell; item <= Key; item++)
        printf("%s ", nameOf(item));
    enum Flags flags = Any & ~Hurts;
    enum Item item = Coin;
    enum Small small = Many;
    small += 100;
    printf("\n%d %d %d %d %d\n", flags, flags - 100 < 0, item - 100 < 0, small, TopBit > 0);
    int counts[Blue + 1] = {[Blue] = Green};
    {
        enum { Coin = Coin + 7, Star };
        printf("%d %d %d\n", Coin, Star, counts[5]);
    }
    booleans();
    return Star;
}
