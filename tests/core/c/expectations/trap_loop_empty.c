int main(void) {
    for (;;) { // stops: endless loop
    }
}
