#define TEN(x) x x x x x x x x x x
int main(void) {
    return TEN(TEN(TEN(TEN(-~)))) 1; // error: nests more than 1000 deep
}
