#include <stdlib.h>

int main(void) {
    abort(); // stops: the program called abort
}
