#include <stdio.h>

int main(void) {
    printf("%*d", 2000000000, 1); // stops: too large to print
}
