#include <stdio.h>
#define FOUR(x) x x x x
int main(void) {
    return snprintf(0, 0, FOUR(FOUR("%1048576d")) "!%%"); // stops: more than 16 MB
}
