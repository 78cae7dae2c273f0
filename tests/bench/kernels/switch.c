// A behaviour's machine of actions.
#include <stdio.h>

int main(void) {
    int action = 0, timer = 0, score = 0;
    for (int frame = 0; frame < 15000000; frame++) {
        switch (action) {
        case 0: score += 1; break;
        case 1: score ^= timer; break;
        case 2: score -= 3; break;
        case 3: score += timer; break;
        case 4: score &= 0xFFFF; break;
        case 5: score += frame & 7; break;
        case 6: score |= 16; break;
        default: score -= timer; break;
        }
        timer++;
        if (timer > action + 2) {
            action = (action + 3) & 7;
            timer = 0;
        }
    }
    printf("%d\n", score);
    return 0;
}
