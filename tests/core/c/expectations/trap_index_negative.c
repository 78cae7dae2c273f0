short coins[3];

int main(void) {
    int slot = -1;
    coins[slot] = 1; // stops: write before the start of 'coins'
}
