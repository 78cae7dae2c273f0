#include <stdio.h>

int main(void) {
    printf("100%!"); // stops: '%!' is not a conversion
}
