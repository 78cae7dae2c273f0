int main() {
    int count = -1;
    return *new int[count]; // stops: out of memory
}
