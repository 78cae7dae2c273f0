// stdlib.h: sorting, searching, parsing numbers, the heap and exit.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Score {
    char name[7];
    short points;
};

static int byPoints(const void* left, const void* right) {
    return ((const struct Score*)right)->points - ((const struct Score*)left)->points;
}

static int byValue(const void* left, const void* right) {
    int a = *(const int*)left, b = *(const int*)right;
    return (a > b) - (a < b);
}

static void sorting(void) {
    struct Score scores[] = {{"ann", 30}, {"bo", 120}, {"cy", -5}, {"dee", 75}, {"eli", 31}};
    qsort(scores, 5, sizeof *scores, byPoints);
    for (int i = 0; i < 5; i++)
        printf("%s:%d ", scores[i].name, scores[i].points);
    putchar('\n');
}

static void growing(void) {
    int *values = NULL, capacity = 0;
    for (int count = 0; count < 500; count++) {
        if (count == capacity)
            values = realloc(values, (capacity = capacity * 2 + 1) * sizeof *values);
        values[count] = count * 7919 % 1009;
    }
    qsort(values, 500, sizeof *values, byValue);
    for (int key = 500; key < 510; key++) {
        int* found = bsearch(&key, values, 500, sizeof key, byValue);
        printf("%d ", found ? (int)(found - values) : -1);
    }
    values = realloc(values, 3 * sizeof *values);
    printf("%d\n", values[2]);
    free(values);
    free(NULL);
}

static void parsing(void) {
    const char* const texts[] = {"42", "  -17px",     "+0x1F",        "0755",  "z",
                                 "",   "99999999999", "-99999999999", "1.5e2f"};
    for (int i = 0; i < 9; i++) {
        char* end;
        long value = strtol(texts[i], &end, 0);
        printf("%ld [%s] %lu %lld ", value, end, strtoul(texts[i], NULL, 16), strtoll(texts[i], NULL, 36));
        double real = strtod(texts[i], &end);
        printf("%g [%s]\n", real, end);
    }
    printf("%d %ld %g\n", atoi(" 12abc"), atol("-9"), atof(".25"));
}

static void finish(int status) {
    puts("leaving");
    exit(status);
}

int main(void) {
    sorting();
    growing();
    parsing();
    int dirty = 0;
    for (int round = 0; round < 300; round++) {
        char* block = calloc(100, 100);
        dirty += block[round * 33];
        memset(block, 1, 10000);
        free(block);
    }
    div_t parts = div(-17, 5);
    printf("%d %d %d %d %ld %lld\n", dirty, parts.quot, parts.rem, abs(-4), labs(-5), llabs(-1LL << 40));
    finish(17);
    return 0;
}
