// Address constants, tentative definitions and static locals.
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

struct Room {
    const char* name;
    const struct Room* exits[2];
    int* counter;
};

extern const struct Room cellar;
extern int scores[];
int visits;
int visits;
int scores[5] = {10, 20, 30, 40, 50};
static int late;

const struct Room hall = {"hall", {&cellar, &hall}, &visits};
const struct Room cellar = {"the cellar" + 4, {&hall}, scores + 3};

static int twice(int value) {
    return value * 2;
}

static int *last = &scores[5] - 1, **indirect = &last;
static const char* const* nameOfCellar = &cellar.name;
static char* secondByte = (char*)scores + sizeof(int);
static short* literal = (short[]){4, 5, 6};
static struct Room* attic = &(struct Room){.name = "attic", .exits[1] = &hall};
static const uintptr_t script[] = {1, (uintptr_t)twice, (uintptr_t)&scores[1], (uintptr_t)"text" + 1};
static const size_t offset = (size_t)&((struct Room*)0)->exits[1];
static void* self = &self;
static int* chosen = sizeof(int) == 4 ? &late : NULL;
static struct {
    int count;
    short items[];
} list = {3, {7, 8, 9}};
static int late = 3 * 4 + (int)2.9;

static int nextTicket(void) {
    static int ticket = 100;
    static int* alias = &ticket;
    return (*alias)++;
}

static int otherTicket(void) {
    static int ticket;
    {
        static int ticket = 50;
        ticket++;
    }
    return ticket += 2;
}

int main(void) {
    const struct Room* room = &hall;
    for (int step = 0; step < 5; step++, room = room->exits[0])
        printf("%s %d\n", room->name, ++*room->counter);
    printf("%d %s %d %d\n", **indirect, *nameOfCellar, *secondByte, ++literal[2]);
    printf("%s %s %d\n", attic->name, attic->exits[1]->name, attic->counter == NULL);
    printf("%d %s\n", ((int (*)(int))script[1])(*(int*)script[2]), (const char*)script[3]);
    printf("%zu %d %d %d\n", offset, self == &self, *chosen, list.items[list.count - 1]);
    for (int i = 0; i < 3; i++) {
        printf("%d ", nextTicket());
        printf("%d\n", otherTicket());
    }
    return visits;
}
