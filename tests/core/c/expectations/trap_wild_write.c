int main(void) {
    *(char*)0xFFFFFFFF = 1; // stops: write to address 0xFFFFFFFF, which is outside memory
}
