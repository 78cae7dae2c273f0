struct Box {
    int sides[8];
} box, *other;

int main(void) {
    box = *other; // stops: read through a null pointer
}
