#include <stdlib.h>

int pair[2];

int compare(const void* left, const void* right) {
    qsort(pair, 2, sizeof(int), compare); // stops: inside 100 other callbacks
    return left != right;
}

int main(void) {
    return compare(0, 0);
}
