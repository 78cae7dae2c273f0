#include <stdlib.h>
int main(void) {
    qsort(malloc(20000000), 20000000, 1, 0); // stops: cannot sort more than
}
