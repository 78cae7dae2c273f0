void (*update)(void);

int main(void) {
    update(); // stops: call through a null function pointer
}
