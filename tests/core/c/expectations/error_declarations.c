int score;
float score; // error: conflicting types for 'score': 'float' here, but 'int' before
int lives = 1;
int lives = 2;            // error: redefinition of 'lives'
int copy = lives;         // error: must be a constant
int table[lives];         // error: outside a function, an array's size must be a constant
int backwards[-1];        // error: cannot be negative
char huge[0x7FFFFFFF][2]; // error: too large
struct Later later;       // error: 'later' has the incomplete type 'struct Later'
union Later other;        // error: 'Later' was declared as 'struct Later'
long short odd;           // error: these keywords do not make a type
_Complex double wave;     // error: complex numbers are not supported
int pair[2] = {[2] = 1};  // error: this index is outside 'int [2]'
int more[1] = {1, 2};     // warning: this value is ignored
struct Bits {
    char flags : 9; // error: cannot be 9 bits wide
    int twice;
    int twice; // error: already a member named 'twice'
};
_Static_assert(sizeof(int) == 2, "sixteen"); // error: static assertion failed: "sixteen"

int main(void) {
    int local;
    int local;                               // error: redefinition of 'local'
    int tidy __attribute__((cleanup(main))); // error: the attribute 'cleanup' is not supported
    return 0;
}
