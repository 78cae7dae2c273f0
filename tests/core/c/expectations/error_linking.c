void jump(void);
extern int coins;
static void neverCalled(void) {
    void alsoMissing(void);
    alsoMissing();
}

int main(void) {
    jump();        // error: 'jump' is not defined in any source file
    puts("hello"); // warning: called before it is declared // error: 'puts' needs its declaration
    return coins;  // error: 'coins' is not defined in any source file
}
