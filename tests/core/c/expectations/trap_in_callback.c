#include <stdlib.h>

int compare(const void* left, const void* right) {
    return *(const int*)left / *(const int*)right; // stops: division by zero
}

int main(void) {
    int pair[2] = {0, 0};
    qsort(pair, 2, sizeof(int), compare);
}
