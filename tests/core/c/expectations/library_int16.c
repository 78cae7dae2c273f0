// model: int16
#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    char text[64];
    int numbers[2] = {0, 77};
    div_t parts = div(-7, 2);

    assert(INT_MAX == 32767 && UINT_MAX == 65535 && sizeof(int32_t) == 4 && sizeof(UINT32_C(1)) == 4);
    sprintf(text, "%d %u %x %*d %ld %" PRIu32 " %zu", -2, -2, -2, 3, 5, -70000L, UINT32_MAX, sizeof(int));
    assert(strcmp(text, "-2 65534 fffe   5 -70000 4294967295 2") == 0);
    assert(sscanf("-5", "%d", &numbers[0]) == 1 && numbers[0] == -5 && numbers[1] == 77);
    assert(frexp(8, &numbers[0]) == 0.5 && numbers[0] == 4 && numbers[1] == 77);
    assert(parts.quot == -3 && parts.rem == -1);
    assert(atoi("65535") == -1 && abs(INT_MIN) == INT_MIN);
    assert(strtol("99999999999", NULL, 10) == LONG_MAX && errno == ERANGE);
    assert(__builtin_clz(1) == 15 && __builtin_clzl(1) == 31 && __builtin_popcount(-1) == 16);
    for (int i = 0; i < 100; i++)
        assert((unsigned long)rand() <= RAND_MAX);
    return 0;
}
