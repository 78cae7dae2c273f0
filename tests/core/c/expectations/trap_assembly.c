int main(void) {
    __asm__ volatile("" ::: "memory");
    __asm__("nop"); // stops: cannot run assembly
    return 0;
}
