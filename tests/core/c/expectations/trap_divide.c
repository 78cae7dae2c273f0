int zero;

int main(void) {
    return 7 / zero; // stops: division by zero
}
