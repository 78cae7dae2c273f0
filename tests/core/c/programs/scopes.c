// Name spaces and shadowing, where a typedef name stops being a type.
#include <stdio.h>

typedef int Size;
typedef char Byte, *BytePointer, Block[8];
typedef int Size;

struct Size {
    Size Size;
    Byte Block;
};

int depth = 1;

static int asParameter(int Size) {
    return Size * 2;
}

static Size asVariable(void) {
    Size Size = 3, other = Size * Size;
    return (Size) + other;
}

static int asOtherType(void) {
    int outer = sizeof(Size);
    {
        typedef double Size;
        Size* pointer = 0;
        outer = outer * 10 + sizeof *pointer;
    }
    {
        unsigned Byte = 5;
        enum { Block = 2 };
        outer = outer * 10 + Byte + (Block) * 1;
    }
    return outer * 10 + sizeof(Block);
}

static int asLabel(int count) {
Size:
    if (++count < 5)
        goto Size;
    return (Size)-count;
}

static void tags(void) {
    struct Size outer = {1, 2};
    {
        struct Size;
        struct Link {
            struct Size* target;
        } link;
        struct Size {
            char letters[3];
        } inner = {"hi"};
        link.target = &inner;
        printf("%s %zu %zu\n", link.target->letters, sizeof(struct Size), sizeof outer);
    }
    printf("%d\n", outer.Size + outer.Block);
}

int main(void) {
    printf("%d %d %d %d\n", asParameter(4), asVariable(), asOtherType(), asLabel(0));
    tags();
    int depth = 2;
    for (int depth = 10; depth < 12; depth++) {
        printf("%d ", depth);
        char depth = sizeof depth;
        printf("%d ", depth);
    }
    {
        extern int depth;
        printf("%d ", depth++);
    }
    for (int Size = 0; Size < 2; Size++)
        depth += Size;
    Size after = depth;
    Block text = "abc";
    const BytePointer fixed = text;
    *fixed = 'x';
    printf("%d %s\n", after, text);
    return after;
}
