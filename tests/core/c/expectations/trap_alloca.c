#include <alloca.h>

unsigned size = 0xFFFFFFFF;

int main(void) {
    return alloca(size) != 0; // stops: stack overflow
}
