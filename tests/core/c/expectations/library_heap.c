// Blocks never overlap, and freeing them all, in any order, makes the whole heap usable again.
#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 200 };
unsigned char* blocks[COUNT];
size_t sizes[COUNT];

int main(void) {
    void* first = malloc(1);
    free(first);
    for (int round = 0; round < 20000; round++) {
        int slot = rand() % COUNT;
        if (blocks[slot])
            assert(blocks[slot][0] == slot && memcmp(blocks[slot], blocks[slot] + 1, sizes[slot] - 1) == 0);
        sizes[slot] = 1 + rand() % (round % 3 ? 60 : 3000);
        if (round % 2) {
            free(blocks[slot]);
            blocks[slot] = NULL;
        }
        blocks[slot] = memset(realloc(blocks[slot], sizes[slot]), slot, sizes[slot]);
    }
    for (int slot = 0; slot < COUNT; slot++)
        free(blocks[slot * 7 % COUNT]);
    assert(malloc(250 << 20) == first);
    assert(malloc(10 << 20) == NULL && errno == ENOMEM);
    assert(malloc(-1) == NULL && calloc(1 << 16, 1 << 16) == NULL);
    return 0;
}
