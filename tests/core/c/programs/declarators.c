// Function pointers, and declarators that read inside out.
#include <stdio.h>
#include <string.h>

typedef int Binary(int, int);
typedef struct Step (*StepFunction)(int*);
struct Step {
    StepFunction next;
};

static Binary add, subtract;

static int add(int a, int b) {
    return a + b;
}
static int subtract(int a, int b) {
    return a - b;
}

static int (*choose(char symbol))(int, int) {
    return symbol == '+' ? add : &subtract;
}

static int (*rowAt(int index))[3] {
    static int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
    return grid + index;
}

static Binary* operations[2] = {add, subtract};

static int (*(*allOperations(void))[2])(int, int) {
    return &operations;
}

static int fold(int combine(int, int), const int values[const], int count) {
    return count == 1 ? values[0] : combine(fold(combine, values, count - 1), values[count - 1]);
}

static struct Step halve(int* value);

static struct Step triple(int* value) {
    *value = *value * 3 + 1;
    return (struct Step){halve};
}

static struct Step halve(int* value) {
    *value /= 2;
    return (struct Step){*value == 1 ? NULL : *value % 2 ? triple : halve};
}

int main(void) {
    int (*(*chooser)(char))(int, int) = choose;
    int((plain)) = 4, *(pointers[2]) = {&plain}, (*toArray)[3] = rowAt(1), later(void);
    long unsigned const int static oddOrder = 6;
    printf("%d %d %d\n", choose('+')(2, 3), (*chooser)('-')(2, 3), (***add)(*pointers[0], oddOrder));
    printf("%d %d %d\n", (*toArray)[2], (*allOperations())[1](9, 1), fold(subtract, *rowAt(0), 3));
    printf("%zu %zu %zu\n", sizeof(int* [3]), sizeof(int(*)[3]), sizeof(char (*[2][5])(void)));
    printf("%d %d\n", operations[0] == add, choose('-') != subtract);

    size_t (*measure)(const char*) = strlen;
    int (*print)(const char*, ...) = printf;
    void (*erased)(void) = (void (*)(void))add;
    print("%zu %d %.1f\n", measure("seven"), ((Binary*)erased)(20, 22), 0.5);

    int value = 27, steps = 0;
    for (struct Step step = {triple}; step.next; step = step.next(&value))
        steps++;
    printf("%d\n", steps);
    return later();
}

int later(void) {
    return 9;
}
