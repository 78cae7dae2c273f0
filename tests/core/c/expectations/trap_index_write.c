int main(void) {
    int coins[3];
    for (int slot = 0; slot <= 3; slot++)
        coins[slot] = slot; // stops: write past the end of 'coins'
    return coins[0];
}
