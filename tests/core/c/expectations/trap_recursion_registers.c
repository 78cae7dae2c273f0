#define EIGHT(x) x##0 = n, x##1 = n, x##2 = n, x##3 = n, x##4 = n, x##5 = n, x##6 = n, x##7 = n
#define SUM(x) x##0 + x##1 + x##2 + x##3 + x##4 + x##5 + x##6 + x##7

int dive(int n) {
    int EIGHT(a), EIGHT(b), EIGHT(c), EIGHT(d), EIGHT(e), EIGHT(f);
    n = dive(n + 1); // stops: runaway recursion: no room for the variables of 'dive'
    return n + SUM(a) + SUM(b) + SUM(c) + SUM(d) + SUM(e) + SUM(f);
}

int main(void) {
    return dive(0);
}
