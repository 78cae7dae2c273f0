// Variable arguments of every class, and lists that are copied or passed on.
#include <stdarg.h>
#include <stdio.h>

struct Small {
    char a, b, c;
};
struct Large {
    double weight;
    int cells[4];
};

static void showList(const char* kinds, va_list list) {
    for (; *kinds; kinds++) {
        if (*kinds == 'i') {
            printf("%d ", va_arg(list, int));
        } else if (*kinds == 'l') {
            printf("%lld ", va_arg(list, long long));
        } else if (*kinds == 'd') {
            printf("%.10g ", va_arg(list, double));
        } else if (*kinds == 's') {
            printf("%s ", va_arg(list, const char*));
        } else if (*kinds == 'S') {
            printf("%d ", va_arg(list, struct Small).c);
        } else {
            struct Large large = va_arg(list, struct Large);
            printf("%g:%d ", large.weight, large.cells[3]);
        }
    }
    putchar('\n');
}

static void show(const char* kinds, ...) {
    va_list list;
    va_start(list, kinds);
    showList(kinds, list);
    va_end(list);
}

static int takeInt(va_list* list) {
    return va_arg(*list, int);
}

static int countAboveMean(int count, ...) {
    va_list list, again;
    int sum = 0, above = 0;
    va_start(list, count);
    va_copy(again, list);
    for (int i = 0; i < count; i++)
        sum += takeInt(&list);
    for (int i = 0; i < count; i++)
        above += takeInt(&again) * count > sum;
    va_end(again);
    va_end(list);
    return above;
}

static struct Large logLine(double weight, const char* format, ...) {
    char line[24];
    va_list list;
    va_start(list, format);
    int length = vsnprintf(line, sizeof line, format, list);
    va_end(list);
    puts(line);
    return (struct Large){weight, {[3] = length}};
}

int main(void) {
    struct Small small = {1, 2, 3};
    show("");
    show("iiid", (char)-5, (unsigned short)65535, (_Bool)7, 0.1f);
    show("ildis", 1, -1LL << 40, 2.5, countAboveMean(3, 1, 2, 9), "end");
    show("SiLSd", small, 4, logLine(1.5, "%s=%05.1f/%lld", "speed", 3.25, 1LL << 62), small, -0.5);
    return countAboveMean(12, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 120);
}
