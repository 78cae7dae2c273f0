#define TEN(x) x x x x x x x x x x
int main(int count, char** arguments) {
    return TEN(TEN(TEN(TEN(count +)))) 1; // error: nests more than 1000 deep
}
