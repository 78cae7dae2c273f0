#include <assert.h>
#include <limits.h>

int lowest = INT_MIN, minusOne = -1;
long long lowest64 = LLONG_MIN;

int main(void) {
    assert(lowest / minusOne == INT_MIN && lowest % minusOne == 0);
    assert(lowest / -1 == INT_MIN && lowest % -1 == 0);
    assert(lowest64 / minusOne == LLONG_MIN && lowest64 % minusOne == 0);
    return 0;
}
