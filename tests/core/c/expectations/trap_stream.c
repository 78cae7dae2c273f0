#include <stdio.h>

int main(void) {
    fputs("text", NULL); // stops: only stdout and stderr
}
