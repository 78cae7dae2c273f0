void dive(void) {
    dive(); // stops: runaway recursion: the call of 'dive' is more than 500000 calls deep
}

int main(void) {
    dive();
}
