int main(void) {
    if (1) {
        return 0; // error: expected '}' at the end of the file
