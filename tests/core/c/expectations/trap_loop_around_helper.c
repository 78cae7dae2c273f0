int sum(int count) {
    int total = 0;
    for (int i = 0; i < count; i++)
        total += i;
    return total;
}

int main(void) {
    while (sum(1000) != 0) { // stops: endless loop
        for (int i = 0; i < 10; i++)
            sum(i);
    }
}
