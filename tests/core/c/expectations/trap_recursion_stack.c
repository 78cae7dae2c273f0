void dive(char* above) {
    char buffer[4096];
    dive(buffer); // stops: stack overflow
}

int main(void) {
    dive(0);
}
