// The library's text conversions, over a grid of formats and awkward values.
#include <errno.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EACH(index, list) for (unsigned index = 0; index < sizeof list / sizeof *list; index++)

const char* flags[] = {"", "-", "+", " ", "#", "0", "+0", "-#", "#0", " +"};
const char* sizes[] = {"", "9", ".0", ".1", "12.4", ".20"};
const long long integers[] = {0, 1, -1, 255, -129, 65536, INT_MIN, LLONG_MIN};
const double reals[] = {0,      -0.0,   0.5, 1.5,  2.5,     -9.9996,  1e-5,
                        0.0001, 123456, 1e6, 1e21, DBL_MIN, INFINITY, NAN};
const char* numbers[] = {
    "",    " +12z",   "-0x1Fg", "0x",         "0779",   "2147483648", "-2147483649", "-1",
    "+-1", "1e",      ".5e+1",  ".",          "1e999",  "-1e-999",    "-inf",        "infinity!",
    "nan", "0x1.8p1", "0x.8",   "4294967296", "1e-310", "--1",        "1,5",         "99999999999999999999"};

void printGrid(const char* flag, const char* size) {
    char format[32];
    for (const char* kind = "diuoxX"; *kind; kind++) {
        EACH(i, integers) {
            sprintf(format, "%%%s%s%c|%%%s%shh%c|", flag, size, *kind, flag, size, *kind);
            printf(format, (int)integers[i], (int)integers[i]);
            sprintf(format, "%%%s%sll%c|", flag, size, *kind);
            printf(format, integers[i]);
        }
        puts(format);
    }
    for (const char* kind = "fFeEgGaA"; *kind; kind++) {
        sprintf(format, "%%%s%s%c|", flag, size, *kind);
        EACH(i, reals) printf(format, reals[i]);
        puts(format);
    }
}

void parse(const char* text) {
    char* end;
    printf("'%s':", text);
    for (int base = 0; base <= 16; base += 8) {
        errno = 0;
        long number = strtol(text, &end, base);
        printf(" %ld/%d/%d", number, (int)(end - text), errno);
        errno = 0;
        unsigned long natural = strtoul(text, &end, base);
        printf(" %lu/%d", natural, errno);
    }
    errno = 0;
    double real = strtod(text, &end);
    printf(" %.17g/%d/%d\n", real, (int)(end - text), errno);
}

void scan(const char* text) {
    int number = -7, used = -7;
    char word[16] = "", letter = '?';
    double real = 0;
    int count = sscanf(text, "%i ,%5[^]x-z] %*s%c%lf%%%n", &number, word, &letter, &real, &used);
    printf("%d: %d '%s' '%c' %g %d\n", count, number, word, letter, real, used);
}

int byTens(const void* left, const void* right) {
    return *(const short*)left / 10 - *(const short*)right / 10;
}

int main(void) {
    EACH(f, flags) EACH(s, sizes) printGrid(flags[f], sizes[s]);
    printf("%Lf %d %.1Le %f\n", 1.5L, 7, 250.0L, DBL_MAX);
    EACH(i, numbers) parse(numbers[i]);
    scan("");
    scan("  ");
    scan("x");
    scan("010 ,");
    scan("0x10,abcdefg -2.5e1 %!");
    scan("5,aby\t1e2");

    short items[97];
    srand(4000000000u);
    EACH(i, items) items[i] = rand() % 200;
    qsort(items, 97, sizeof *items, byTens);
    EACH(i, items) printf("%d ", items[i]);
    return 0;
}
