// Designators, ranges, elided braces and overriding: the same text for static and automatic objects.
#include <stdio.h>

struct Point {
    int x, y;
};
struct Shape {
    int kind;
    struct Point corners[2];
    int tail[3];
};
struct Named {
    char name[4];
    int value;
};
struct Choice {
    union {
        int whole;
        struct Point point;
    } as;
    int after;
};

static void dump(const char* label, const void* object, unsigned size) {
    printf("%s:", label);
    for (unsigned i = 0; i < size / sizeof(int); i++)
        printf(" %d", ((const int*)object)[i]);
    putchar('\n');
}

#define CHECK(Type, dimensions, ...)                                                                         \
    do {                                                                                                     \
        static Type fixed dimensions = __VA_ARGS__;                                                          \
        Type automatic dimensions = __VA_ARGS__;                                                             \
        dump("static", &fixed, sizeof fixed);                                                                \
        dump("automatic", &automatic, sizeof automatic);                                                     \
    } while (0)

static void arrays(void) {
    CHECK(int, , {7});
    CHECK(int, [5],
          {
              1,
              2,
          });
    CHECK(int, [3], {});
    CHECK(int, [], { [4] = 1, 2, [1] = 3, 4 });
    CHECK(int, [], { [0 ... 5] = 9, [2] = 1, [4 ... 6] = 2, 3 });
    CHECK(int, [][3], { 1, 2, 3, 4 });
    CHECK(int, [3][2], {{1}, 2, 3, {4}});
    CHECK(int, [][2], { [1][1] = 5, 6, [0] = {7} });
    CHECK(char, [2][4], {"abcd", {"e"}});
}

static void records(void) {
    CHECK(struct Shape, , {1, 2, 3, 4, 5, 6});
    CHECK(struct Shape, , {1, {{2}, 3}, 4});
    CHECK(struct Shape, , {.corners[0].y = 1, 2, 3, 4, .kind = 5});
    CHECK(struct Shape, , {.corners = {{1, 2}, {3, 4}}, .corners[1].x = 9});
    CHECK(struct Shape, , {.corners[1].y = 8, .corners[1] = {7}});
    CHECK(struct Point, [], { [0 ... 2] = {1, 2}, [1].y = 5 });
    CHECK(struct Named, [], { "ab", 1, {"cde", 2}, [3].name[1] = 1 });
    CHECK(struct Choice, [], { {.as.point = {1, 2}, 3}, {.as.point.y = 4, 5} });
}

static int calls;

static int nextValue(void) {
    return ++calls;
}

int main(void) {
    arrays();
    records();
    for (int round = 1; round <= 2; round++) {
        struct Point corner = {round, -round};
        struct Shape shape = {round, corner, 7};
        struct Shape other = {.corners = {corner, [1].y = nextValue()}};
        int once[3] = {[0 ... 2] = nextValue()};
        int* literal = (int[4]){round, round * 2};
        literal[3] += 5;
        shape.tail[2] += round;
        dump("shape", &shape, sizeof shape);
        dump("other", &other, sizeof other);
        dump("once", once, sizeof once);
        dump("literal", literal, 4 * sizeof(int));
    }
    return calls + (struct Point){.y = 10}.y + sizeof((char[]){1, 2, 3});
}
