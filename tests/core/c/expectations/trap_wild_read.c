int* wild = (int*)0x7000BEE0;

int main(void) {
    return *wild; // stops: read from address 0x7000BEE0, which is outside memory
}
