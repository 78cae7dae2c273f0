#include <assert.h>

int lives;

int main(void) {
    assert(lives > 0); // stops: assertion failed: lives > 0
}
