struct Point {
    int x;
    Fixed y; // error: unknown type name 'Fixed'
};

int first(struct Point* point) {
    int sum = point->z; // error: 'struct Point' has no member named 'z'
    sum += point.x;     // error: is a pointer; write '->x'
    if (missing > 2) {  // error: 'missing' is not declared
        sum = *sum;     // error: 'int' is neither a pointer nor an array
    }
    for (int turn = 0; turn < ; turn++) { // error: expected an expression before ';'
        sum += turn;
    }
    return sum + missing;
}

int second(void) {
    Speed fast = 3; // error: unknown type name 'Speed'
    fast++;
    int slow = 1        // error: expected ';' after '1'
        return first(); // error: too few arguments to 'first': expected 1, got 0
}

int main(void) {
    return second(1); // error: too many arguments to 'second': expected 0, got 1
}
