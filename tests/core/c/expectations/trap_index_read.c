int coins[3];

int main(void) {
    int slot = 3;
    return coins[slot]; // stops: read past the end of 'coins'
}
