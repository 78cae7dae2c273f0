// Sorts depths by insertion, over and over.
#include <stdio.h>

static int depths[1000];

int main(void) {
    int seed = 1, sum = 0;
    for (int round = 0; round < 80; round++) {
        for (int at = 0; at < 1000; at++) {
            seed = (seed * 1021 + 24631) & 0xFFFF;
            depths[at] = seed;
        }
        for (int next = 1; next < 1000; next++) {
            int depth = depths[next], at = next - 1;
            while (at >= 0 && depths[at] > depth) {
                depths[at + 1] = depths[at];
                at--;
            }
            depths[at + 1] = depth;
        }
        sum += depths[round * 12];
    }
    printf("%d\n", sum);
    return 0;
}
