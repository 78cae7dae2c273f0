#include <string.h>

char name[8];

int main(void) {
    memset(name, 0, -1); // stops: runs past the end of memory
}
