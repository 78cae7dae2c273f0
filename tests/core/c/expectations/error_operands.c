struct Box {
    int width : 4;
    int sides[4];
} box;
const int limit = 3;
void nothing(void);

int main(void) {
    float speed = 1;
    int* pointer = &box.sides[0];
    limit = 4;              // error: cannot assign to 'limit': it is const
    box.sides = 0;          // error: cannot assign to 'sides'
    speed %= 2;             // error: invalid operands to '%': 'float' and 'int'
    pointer = speed;        // error: incompatible types in assignment: expected 'int *' but got 'float'
    pointer = 5;            // warning: makes a pointer from an integer
    pointer = &speed;       // warning: expected 'int *' but got 'float *'
    pointer = &box.width;   // error: cannot take the address of the bit-field 'width'
    pointer = &(limit + 1); // error: cannot take the address
    speed = nothing();      // error: expected 'float' but got 'void'
    speed = (float)box;     // error: cannot cast 'struct Box' to 'float'
    speed(1);               // error: 'speed' is not a function
    (int)speed = 1;         // error: cannot assign to this expression
    speed = ~speed;         // error: '~' needs an integer
    while (box)             // error: a condition must be a number or a pointer
        speed = 0;
    return limit ? box : 0; // error: incompatible types 'struct Box' and 'int'
}
