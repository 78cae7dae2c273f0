// The conversions, flags, widths and precisions of printf and its family.
#include <limits.h>
#include <stddef.h>
#include <stdio.h>

static void integers(void) {
    const char* const formats[] = {"%d",    "%5i",  "%-5d", "%05d", "%+d", "% d",    "%.3d",
                                   "%8.3d", "%.0d", "%u",   "%x",   "%#X", "%#010x", "%o",
                                   "%#o",   "%hhd", "%hhu", "%hd",  "%hx"};
    const int values[] = {0, 7, -42, 70000, INT_MIN};
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        for (int j = 0; j < 5; j++) {
            printf(formats[i], values[j]);
            putchar('|');
        }
        putchar('\n');
    }
    printf("%ld %lu %lld %llu %#llx\n", LONG_MIN, ULONG_MAX, LLONG_MIN, ULLONG_MAX, 1ULL << 63);
    printf("%zu %td %jd\n", sizeof(short), (ptrdiff_t)-3, -5000000000LL);
}

static void reals(void) {
    const char* const formats[] = {"%f",   "%.0f", "%#.0f", "%10.2f", "%-10.1f", "%+010.3f", "%e",
                                   "%.2E", "%g",   "%.3g",  "%#g",    "%G",      "%lf",      "%a"};
    const double values[] = {0, -0.0, 0.5, 2.5, -1234.5678, 0.00001234, 99999.25, 1e21};
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        for (int j = 0; j < 8; j++) {
            printf(formats[i], values[j]);
            putchar('|');
        }
        putchar('\n');
    }
}

static void buffers(void) {
    char text[16] = "untouched";
    int needed = snprintf(text, 0, "%d", 12345);
    printf("%d %s\n", needed, text);
    needed = snprintf(text, 6, "%s-%d", "level", 12);
    printf("%d %s\n", needed, text);
    char* end = text;
    for (int i = 9; i < 12; i++)
        end += sprintf(end, "%02X:", i);
    printf("%s %d\n", text, snprintf(NULL, 0, "%300d", 1));
}

int main(void) {
    const char unterminated[3] = {'a', 'b', 'c'};
    integers();
    reals();
    buffers();
    printf("[%s][%8s][%-8s][%.2s][%.3s]\n", "", "right", "left", "cut", unterminated);
    printf("[%c][%3c][%-3c][100%%]\n", 'a', 'b', 'c' + 256);
    printf("[%*d][%*d][%.*f][%*.*s][%.*d]\n", 4, 1, -4, 2, 1, 0.25, 5, 2, "text", -1, 3);
    fprintf(stdout, "%s\n", "to a stream");
    fputs("no newline", stdout);
    return printf("\n%d\n", 1000);
}
