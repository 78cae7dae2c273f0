// A guard driven by a table of states, with a cutscene written as a resumable function.
#include <stdbool.h>
#include <stdio.h>

typedef enum { Patrol, Chase, Attack, Rest, StateCount } State;

typedef struct {
    State state;
    short x, timer;
    signed char direction;
    unsigned char stamina;
} Guard;

static int playerX = 40, playerHealth = 9;

static int distanceTo(const Guard* guard) {
    return playerX > guard->x ? playerX - guard->x : guard->x - playerX;
}

static State patrol(Guard* guard) {
    if (guard->timer % 16 == 15)
        guard->direction = -guard->direction;
    guard->x += guard->direction;
    return distanceTo(guard) < 15 ? Chase : Patrol;
}

static State chase(Guard* guard) {
    guard->direction = playerX < guard->x ? -1 : 1;
    guard->x += guard->direction * 2;
    if (!--guard->stamina)
        return Rest;
    return distanceTo(guard) < 3 ? Attack : distanceTo(guard) > 20 ? Patrol : Chase;
}

static State attack(Guard* guard) {
    return guard->timer < 4 ? Attack : Chase;
}
static State rest(Guard* guard) {
    return (guard->stamina += 2) > 12 ? Patrol : Rest;
}
static void strike(Guard* guard) {
    playerHealth -= distanceTo(guard) < 2;
}

static const struct {
    const char* name;
    State (*update)(Guard*);
    void (*enter)(Guard*);
} states[StateCount] = {
    [Rest] = {"rest", rest}, [Patrol] = {"patrol", patrol}, {"chase", chase}, {"attack", attack, strike}};

#define WAIT_A_FRAME()                                                                                       \
    do {                                                                                                     \
        resumeAt = __LINE__;                                                                                 \
        return true;                                                                                         \
    case __LINE__:;                                                                                          \
    } while (0)

static bool movePlayer(void) {
    static int resumeAt, lap;
    switch (resumeAt) {
    case 0:
        for (lap = 0; lap < 3; lap++) {
            while (playerX > -10) {
                playerX--;
                WAIT_A_FRAME();
            }
            while ((playerX += 3) < 40)
                WAIT_A_FRAME();
        }
    }
    return false;
}

int main(void) {
    Guard guard = {.direction = 1, .stamina = 10};
    for (int frame = 0; movePlayer(); frame++) {
        State next = states[guard.state].update(&guard);
        guard.timer++;
        if (next == guard.state)
            continue;
        printf("%3d %-6s -> %-6s at %d, health %d\n", frame, states[guard.state].name, states[next].name,
               guard.x, playerHealth);
        guard.state = next;
        guard.timer = 0;
        if (states[next].enter)
            states[next].enter(&guard);
    }
    return playerHealth;
}
