int main(void) {
    int (*inside)(void) = (int (*)(void))((char*)main + 1);
    return inside(); // stops: which is not a function
}
