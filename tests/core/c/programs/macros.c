// The preprocessor as games use it: tables, counting, pasting and configuration.
#include <stdio.h>

#define TEXT(...) #__VA_ARGS__
#define EXPANDED(...) TEXT(__VA_ARGS__)
#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)
#define FIFTH(a, b, c, d, e, ...) e
#define COUNT(...) FIFTH(__VA_ARGS__, 4, 3, 2, 1, 0)
#define SUM_1(a) (a)
#define SUM_2(a, b) ((a) + (b))
#define SUM_3(a, ...) ((a) + SUM_2(__VA_ARGS__))
#define SUM(...) JOIN(SUM_, COUNT(__VA_ARGS__))(__VA_ARGS__)
#define LOG(format, ...) printf("%s: " format "\n", __func__, ##__VA_ARGS__)
#define LIST(first, ...) {first __VA_OPT__(, __VA_ARGS__, -1)}
#define UNWRAP(...) __VA_ARGS__
#define NOTHING

#define ENEMIES(X) X(Slime, 3, (1, 2)) X(Bat, 1, (4, 8)) X(Golem, 20, (0, 1))

#define AS_ENUMERATOR(name, health, speeds) Enemy##name,
#define AS_ROW(name, health, speeds) [Enemy##name] = {#name, health, {UNWRAP speeds}},

enum { ENEMIES(AS_ENUMERATOR) EnemyCount };

static const struct {
    const char* name;
    int health, speeds[2];
} enemies[] = {ENEMIES(AS_ROW)};

#define VERSION 0x0203
#if VERSION >> 8 == 2 && !defined(DEMO) && (-1 < 0u || UNSET + 1)
#define EDITION "full"
#elif 1 / 0
#error unreachable
#else
#define EDITION "demo"
#endif

static int lives = 3;
#define lives (lives + 1)

static int square(int value) {
    return value * value;
}
#define square(value) (-square(value))

int main(void) {
    for (int i = 0; i < EnemyCount; i++)
        LOG("%s %d %d", enemies[i].name, enemies[i].health, enemies[i].speeds[1]);
    LOG("no arguments");
    LOG("%d %d %d", SUM(1), SUM(1, 2), SUM(1, SUM(2, 3), 4));
    LOG("%s %d %d %d", EDITION, lives, square(square(2)), (square)(3));
    puts(TEXT(VERSION "quoted\n" '\\'));
    puts(EXPANDED(VERSION, lives, SUM(1, 2)));
    puts(EXPANDED(LIST(1) LIST(1, NOTHING) LIST(1, 2)));
    puts(EXPANDED(PASTE(, ) PASTE(x, ) PASTE(1, e3) JOIN(VERSION, u)));
    int JOIN(unique, __COUNTER__) = __LINE__, JOIN(unique, __COUNTER__) = 5;
#pragma push_macro("VERSION")
#undef VERSION
#define VERSION 7
    LOG("%d %d %d", VERSION, unique0, unique1);
#pragma pop_macro("VERSION")
#line 500 "renamed.c"
    LOG("%d %s:%d", VERSION, __FILE__, __LINE__);
    return EnemyCount;
}
