int landed, height;

int main(void) {
    while (!landed) // stops: endless loop
        height++;
}
