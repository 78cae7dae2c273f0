int main(void) {
    char* name = "coin";
    name[0] = 'C'; // stops: read-only
}
