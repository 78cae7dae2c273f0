// Loops, short circuits, goto and computed goto.
#include <stdio.h>

static int note(int value) {
    printf("<%d>", value);
    return value;
}

static int findProduct(int wanted) {
    int a, b;
    for (a = 2; a < 20; a++)
        for (b = a; b < 20; b++)
            if (a * b == wanted)
                goto found;
    return -1;
found:
    return a * 100 + b;
}

static void enterInTheMiddle(int count) {
    int i = 0;
    goto first;
    while (i < count) {
        printf(", ");
    first:
        printf("%d", i++);
    }
    putchar('\n');
}

static int runThreaded(const char* code) {
    static void* const handlers[] = {&&stop, &&increment, &&twice, &&negate};
    int value = 0;
    void* after = &&dispatch;
dispatch:
    goto* handlers[*code++ - '0'];
increment:
    value++;
    goto* after;
twice:
    value *= 2;
    goto* after;
negate:
    value = -value;
    goto*(value < -20 ? &&stop : after);
stop:
    return value;
}

int main(void) {
    printf("%d %d\n", findProduct(91), findProduct(97));
    enterInTheMiddle(4);
    printf("%d %d\n", runThreaded("1212310"), runThreaded("11222231110"));
    for (int bits = 0; bits < 8; bits++) {
        int result = note(bits & 1) && note(bits & 2) || !note(bits & 4);
        if (!(note(bits & 2) || note(bits & 1)) ? note(0) : note(bits & 4))
            putchar('y');
        printf("%d\n", result);
    }
    int left = 7, sum = 0;
    do {
        if (left % 2)
            continue;
        sum += left;
    } while (--left);
    for (;;)
        if (sum > 0)
            if (++sum > 20)
                break;
            else
                sum += 2;
    sum > 5 ? (void)note(sum) : (void)0;
    putchar('\n');
    return sum;
}
