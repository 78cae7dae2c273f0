#include <stdio.h>

typedef float f32;

template <typename T>
struct Triple;

template <typename T>
struct Triple {
    typedef T Value;
    T x, y, z;
    Triple() : x(), y(), z() {}
    template <typename U>
    Triple(U a, U b, U c) : x(a), y(b), z(c) {}
    template <typename U>
    void set(const Triple<U>& other) {
        x = other.x, y = other.y, z = other.z;
    }
    template <typename U>
    U as() const {
        return U(x);
    }
    T dot(const Triple& other) const;
    Triple<T> operator-(const Triple<T>& other) const;
    void onlyForPointers() { *x = 0; }
    const char* name() const { return "any"; }
    friend Triple operator*(const Triple& v, T by) { return Triple(v.x * by, v.y * by, v.z * by); }
    static int sMade;
};

template <typename S>
S Triple<S>::dot(const Triple& other) const {
    return x * other.x + y * other.y + z * other.z;
}
template <typename T>
Triple<T> Triple<T>::operator-(const Triple<T>& other) const {
    return Triple<T>(x - other.x, y - other.y, z - other.z);
}
template <typename T>
int Triple<T>::sMade = sizeof(T);
template <>
const char* Triple<short>::name() const {
    return "short";
}
template <>
struct Triple<bool> {
    int bits = 5;
};

template <class T, int N = 2>
class Stack {
public:
    Stack();
    ~Stack() { printf("stack of %d ends\n", N); }
    bool push(const T& item) { return mCount < N ? (mItems[mCount++] = item, true) : false; }
    T& top() { return mItems[mCount - 1]; }

private:
    T mItems[N];
    int mCount;
};
template <class T, int N>
Stack<T, N>::Stack() : mCount(0) {}

struct StateBase {
    virtual int run() = 0;
};
template <typename Host>
struct State : StateBase {
    State(Host* host) : mHost(host) {}
    int run() override { return mHost->health; }
    Host* mHost;
};
struct Boss {
    struct Dash : State<Boss> {
        Dash(Boss* boss) : State<Boss>(boss) {}
        int run() override { return State::run() * 2; }
    };
    int health = 21;
    void hurt() { health--; }
};

template <class T>
T larger(T a, T b);
template <class T>
T larger(T a, T b) {
    return a > b ? a : b;
}
template <class T>
const char* kind(T) {
    return "value";
}
template <class T>
const char* kind(T*) {
    return "pointer";
}
template <class T>
const char* kind(Triple<T>) {
    return "triple";
}
template <>
const char* kind(char) {
    return "char";
}
const char* kind(int) {
    return "int";
}
template <class T, unsigned N>
unsigned countOf(const T (&)[N]) {
    return N;
}
template <class V>
typename V::Value firstOf(const V& v) {
    return v.x;
}
template <class T>
void invoke(T* object, void (T::*method)()) {
    (object->*method)();
}
template <int N>
struct Factorial {
    enum { Value = N * Factorial<N - 1>::Value };
};
template <>
struct Factorial<0> {
    enum { Value = 1 };
};
template <class T>
int calls() {
    static int count;
    return ++count;
}

int main() {
    Triple<f32> a(1, 2, 3), zero;
    Triple<short> b;
    b.set(a * 2.5f - zero);
    printf("%g %d %d %s %s\n", a.dot(a), b.dot(b), a.as<int>(), a.name(), b.name());
    printf("%d %d %d\n", Triple<float>::sMade, b.sMade, Triple<bool>().bits);
    Stack<Triple<f32>> stack;
    Stack<int, (3 > 2) + 2> numbers;
    while (stack.push(a))
        numbers.push(stack.top().z);
    Boss boss;
    invoke(&boss, &Boss::hurt);
    StateBase* state = new Boss::Dash(&boss);
    printf("%d %d %g %g\n", state->run(), numbers.top(), larger(1.5, 0.5), larger<float>(1, 2.5));
    printf("%s %s %s %s %s\n", kind(1.0), kind(&boss), kind(a), kind('c'), kind(1));
    short list[7] = {};
    calls<int>(), calls<int>();
    printf("%u %g %d %d %d\n", countOf(list), firstOf(a), Factorial<5>::Value, calls<int>(), calls<long>());
}
