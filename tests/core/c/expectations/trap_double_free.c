#include <stdlib.h>

int main(void) {
    void* block = malloc(10);
    free(block);
    free(block); // stops: already freed
}
