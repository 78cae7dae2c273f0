#include <string.h>

char screen[1 << 20];

int main(void) {
    while (screen[0] == 0) // stops: endless loop
        memset(screen, 0, sizeof screen);
}
