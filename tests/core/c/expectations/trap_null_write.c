int* counter;

int main(void) {
    counter[5000] = 1; // stops: write through a null pointer
}
