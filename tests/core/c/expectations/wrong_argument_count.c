// Missing arguments hold whatever their registers held; the caller's variables are safe.
#include <stdlib.h>

int last(int a, int b, int c, int d, int e, int f, int g, int h) {
    a = b = c = d = e = f = g = h = 9;
    return h;
}

int main(void) {
    int kept = 5;
    int result = ((int (*)(void))last)();
    int (*extra)(int, int, int) = (int (*)(int, int, int))abs;
    return result == 9 && extra(-3, 1, 2) == 3 && kept == 5 ? 0 : 1;
}
