// A ball on a spring, which bounces off a floor. Lua has only doubles.
#include <stdio.h>

int main(void) {
    double x = 3, y = 40, velX = 0.5, velY = 0, path = 0;
    for (int frame = 0; frame < 8000000; frame++) {
        velX = velX - x * 0.002;
        velY = velY * 0.999 - 0.25;
        x = x + velX;
        y = y + velY;
        if (y < 0) {
            y = -y;
            velY = 6.5;
        }
        path = path + (velX * velX + velY * velY) / 64;
    }
    printf("%.3f\n", path);
    return 0;
}
