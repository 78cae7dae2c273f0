#include <stdlib.h>
static void again(void) {
    atexit(again);
}
int main(void) { // stops: still calling atexit after 1000 exit handlers
    again();
}
