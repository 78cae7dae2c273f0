// model: int16
struct {
    char x, y, z;
} coins[3];

int main(void) {
    int slot = -1;
    return coins[slot].y; // stops: read before the start of 'coins'
}
