// Arrays whose sizes are known only at run time.
#include <stdio.h>

static int trace(int size, int matrix[*][*]);

static void multiply(int rows, int inner, int columns, int a[rows][inner], int b[][columns],
                     int (*out)[columns]) {
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            out[row][column] = 0;
            for (int k = 0; k < inner; k++)
                out[row][column] += a[row][k] * b[k][column];
        }
    }
}

static int trace(int size, int matrix[size][size]) {
    int sum = 0;
    for (int i = 0; i < size; i++)
        sum += matrix[i][i];
    return sum;
}

static int binomial(int level, int index, const int* above, int goal) {
    int row[level + 1];
    for (int i = 0; i <= level; i++)
        row[i] = i == 0 || i == level ? 1 : above[i - 1] + above[i];
    return level == goal ? row[index] : binomial(level + 1, index, row, goal);
}

// Far more than any stack holds, unless each round gives its array back.
static int reuseStack(int size) {
    int sum = 0;
    for (int round = 0; round < 5000; round++) {
        char buffer[size + round % 7];
        buffer[size - 1] = round % 100;
        if (round % 2)
            continue;
        sum += buffer[size - 1];
    }
    return sum;
}

int main(void) {
    int rows = 2, inner = 3;
    int a[rows][inner], b[inner][rows], product[rows][rows];
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < inner; j++)
            a[i][j] = b[j][i] = i * 5 - j;
    multiply(rows, inner, rows, a, b, product);
    printf("%d %d\n", product[0][1], trace(rows, product));

    typedef short Line[inner++];
    Line line, lines[2];
    int(*walker)[rows] = b;
    rows = 50;
    walker += 2;
    printf("%zu %zu %zu %zu %d\n", sizeof a, sizeof a[0], sizeof line, sizeof lines, inner);
    printf("%d %td %zu\n", (*walker)[1], walker - b, sizeof(double[rows]));
    printf("%d %d\n", binomial(0, 6, NULL, 15), reuseStack(4000));
    return sizeof *walker;
}
