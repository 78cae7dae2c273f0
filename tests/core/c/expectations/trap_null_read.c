struct Coin {
    int x, y;
}* coin;

int main(void) {
    return coin->y; // stops: read through a null pointer
}
