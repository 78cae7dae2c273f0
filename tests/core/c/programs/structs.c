// Structs as values: copied, passed, returned and nested.
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    float x, y, z;
} Vector;
typedef struct {
    Vector low, high;
    char name[6];
} Box;
typedef struct {
    char a, b, c;
} Tiny;
struct Path {
    short count;
    Vector points[];
};
struct Node {
    int value;
    struct Node* next;
};

static Vector add(Vector a, Vector b) {
    a.x += b.x, a.y += b.y, a.z += b.z;
    return a;
}

static Vector rotate(const Vector* v) {
    return (Vector){v->y, v->z, v->x};
}

static Box grow(Box box, float by) {
    box.high = add(box.high, (Vector){by, by, by});
    box.name[0] = 'G';
    return box;
}

static Tiny countDown(Tiny tiny, int steps) {
    return steps ? countDown((Tiny){tiny.b, tiny.c, tiny.a + 1}, steps - 1) : tiny;
}

static void show(Vector v) {
    printf("(%g %g %g)\n", v.x, v.y, v.z);
}

static void flexibleMember(void) {
    struct Path* path = malloc(sizeof *path + 3 * sizeof(Vector));
    for (path->count = 0; path->count < 3; path->count++)
        path->points[path->count] = (Vector){path->count, 1, -path->count};
    show(add(path->points[1], path->points[2]));
    printf("%zu %zu\n", sizeof(struct Path), offsetof(struct Path, points));
    free(path);
}

int main(void) {
    Vector a = {1, 2, 3}, b = a, c;
    b.y = 20;
    show(add(add(a, b), add(b, b)));
    show(a);
    a = rotate(&a);
    show(a);
    a = (Vector){a.z, a.x, a.y};
    show(a);
    c = b = add(a, a);
    show(c.x > 1 ? c : a);
    show((b.x = 9, b));
    printf("%g\n", (c = a).z);

    Box box = {a, b, "crate"}, grown = grow(grow(box, 1), 0.5f);
    printf("%s %s %g %c\n", box.name, grown.name, grow(box, 2).high.x, grow(box, 0).name[1]);
    show(grown.high);

    Tiny row[3] = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}};
    row[1] = countDown(row[0], 4);
    printf("%d %d %d %d\n", row[1].a, row[1].b, row[1].c, row[2].a);

    struct Node third = {3}, second = {2, &third}, first = {1, &second};
    first = *first.next;
    flexibleMember();
    printf("%zu %zu %zu\n", sizeof(Box), sizeof row, offsetof(Box, high.z));
    return first.value * 10 + first.next->value;
}
