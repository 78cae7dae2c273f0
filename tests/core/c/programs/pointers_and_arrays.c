// Pointer arithmetic, decay, and arrays of several dimensions.
#include <stddef.h>
#include <stdio.h>

typedef short Row[4];

static int cube[2][3][4];

static int sumRows(Row* rows, int count) {
    int sum = 0;
    for (Row* row = rows; row < rows + count; row++)
        for (short* cell = *row; cell != *row + 4; ++cell)
            sum += *cell;
    return sum;
}

static void reverse(int* first, int* last) {
    while (first < --last) {
        int held = *first;
        *first++ = *last;
        *last = held;
    }
}

static int parameterSize(int values[static 4], char grid[][7]) {
    return sizeof values + sizeof *grid;
}

static void skipWord(const char** cursor) {
    while (**cursor && *(*cursor)++ != ' ') {
    }
}

int main(void) {
    for (int x = 0; x < 2; x++)
        for (int y = 0; y < 3; y++)
            for (int z = 0; z < 4; z++)
                cube[x][y][z] = x * 100 + y * 10 + z;
    int(*plane)[3][4] = cube + 1;
    printf("%d %d %d %d\n", (*plane)[2][3], plane[-1][1][2], *(*(*cube + 2) + 1), 3 [cube[1][0]]);
    printf("%zu %zu %zu %zu\n", sizeof cube, sizeof *cube, sizeof **cube, sizeof(cube + 0));
    printf("%td %td\n", &cube[1][2] - &cube[1][0], (char*)(&cube + 1) - (char*)cube);

    Row rows[] = {{1, 2, 3, 4}, {-5, 6}, {7}};
    int line[] = {1, 2, 3, 4, 5, 6, 7};
    char names[2][7] = {"left", "right"};
    reverse(line + 1, line + 7);
    int* middle = &line[3];
    signed char back = -2;
    unsigned char forward = 3;
    printf("%d %d %d %d %td\n", middle[back], middle[forward], *(1 + middle), *(middle - back),
           line - middle);
    middle -= 2;
    middle += forward;
    printf("%d %d %d\n", *middle, sumRows(rows, 3), parameterSize(line, names));

    const char* sentence = "one two three";
    skipWord(&sentence);
    int *table[] = {line, line + 2, NULL}, **entry = table, ***indirect = &entry;
    ++*indirect;
    ***indirect += 40;
    printf("%s %d %d %d\n", sentence, line[2], !entry[1], entry[0] > entry[-1]);

    unsigned word = 0x11223344;
    void* untyped = &word;
    ((unsigned char*)untyped)[1] = 0xAA;
    printf("%x %x %c\n", word, *(unsigned char*)(untyped + 3), names[1][2]);
    return *&*&line[6];
}
