int fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); // stops: still running after 2000000 steps
}

int main(void) {
    return fibonacci(60);
}
