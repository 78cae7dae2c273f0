#include <string.h>

char* name;

int main(void) {
    return strlen(name); // stops: read through a null pointer
}
