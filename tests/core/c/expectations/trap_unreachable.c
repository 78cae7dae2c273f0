int main(void) {
    __builtin_unreachable(); // stops: marked as never reached
}
