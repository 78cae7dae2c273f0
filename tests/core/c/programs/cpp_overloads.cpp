// Overloading, operators, conversions, references and namespaces.
#include <math.h>
#include <stdio.h>

namespace geo {
struct Vec {
    float x, y;
    Vec() {}
    Vec(float both) : x(both), y(both) {}
    Vec(float px, float py) : x(px), y(py) {}
    Vec operator+(const Vec& other) const { return Vec(x + other.x, y + other.y); }
    Vec operator-() const { return {-x, -y}; }
    Vec& operator*=(float by) { return x *= by, y *= by, *this; }
    float& operator[](int axis) { return axis ? y : x; }
    float operator[](int axis) const { return (axis ? y : x) + 100; }
    bool operator==(const Vec& other) const { return x == other.x && y == other.y; }
};
Vec operator*(float by, Vec v) {
    return v *= by;
}
float length(const Vec& v) {
    return sqrt(v.x * v.x + v.y * v.y);
}
namespace inner::most {
int depth = 3;
}
} // namespace geo

namespace {
const int Count = 3;
int depth = 1;
enum Flags { None, Solid = 1 << 1, Wet = Solid << Count };
enum class Side : unsigned char { Left, Right = 200 };
Flags operator|(Flags a, Flags b) {
    return Flags(int(a) | int(b) | 1);
}
}; // namespace
namespace deep = geo::inner::most;

struct Meters {
    double value;
    operator double() const { return value; }
    Meters& operator++() { return ++value, *this; }
    Meters operator++(int) { return {value++}; }
    int operator()(int a, int b = Count) const { return a * b; }
};
struct Handle {
    geo::Vec* target;
    geo::Vec* operator->() { return target; }
    geo::Vec& operator*() { return *target; }
    operator geo::Vec*() { return target; }
};
struct Log {
    Log& operator<<(int n) { return printf("<%d>", n), *this; }
};
struct A {};
struct B : A {};
struct C : B {};

#define NAMES(type)                                                                                          \
    const char* which(type) {                                                                                \
        return #type;                                                                                        \
    }
NAMES(int);
NAMES(long);
NAMES(unsigned);
NAMES(char);
NAMES(bool);
NAMES(double);
NAMES(Flags);
NAMES(Side);
NAMES(const char*);
NAMES(void*);
NAMES(A*);
NAMES(B*);
NAMES(geo::Vec&);
NAMES(const geo::Vec&);

extern "C" int plain(int n, ...) {
    return n;
}
int sum(int a, int b = 10, int = 0);
int sum(int a, int b, int c) {
    return a + b + c;
}
int counter;
int next() {
    return ++counter;
}
int& pick(int& a, int& b) {
    return a > b ? a : b;
}
void swap(int& a, int& b) {
    auto held = a;
    a = b, b = held;
}

int main() {
    using geo::Vec;
    Vec v(1, 2);
    const Vec fixed = 3;
    v = 2 * -(v + fixed + 1);
    v[1] = 24;
    printf("%g %g %g %g %d\n", v.x, v[1], fixed[0], length(v), v == v + 0);
    C c;
    short small = 1;
    printf("%s|%s|%s|%s|%s|%s\n", which(small), which(1L), which(1u), which('c'), which(1 < 2), which(1.f));
    printf("%s|%s|%s|%s|%s\n", which(Solid), which(+Solid), which(Side::Left), which("s"), which(&small));
    printf("%s|%s|%s|%s|%s\n", which(&c), which(v), which(fixed), which(v + v), which(!small));
    printf("%d %d %d %d\n", Solid | Wet, Solid + Wet, static_cast<int>(Side::Right), (int)sizeof(Side));
    Meters m{1.5};
    ++m;
    double before = m++;
    printf("%g %g %d %d\n", before, m * 2, m(2), m > 3);
    Handle handle{&v};
    handle->x = 1;
    if (handle && handle != nullptr)
        printf("%g %g\n", (*handle).x, handle[0].y);
    Log log;
    log << next() << next() << (64 >> next());
    int a = 1, b = 2, table[Count * 2] = {};
    pick(a, b) += 5;
    swap(a, b);
    (a = b + 1)++;
    ++ ++b;
    table[counter] = next();
    const int& bound = a * 2.5;
    auto& alias = table;
    const auto* first = alias;
    int (*chosen)(int, int, int) = sum;
    const char* (*forLong)(long) = &which;
    printf("%d %d %d %d %d %s\n", a, b, bound, first[4], chosen(1, 2, 3), forLong(0));
    printf("%d %d %d\n", sum(1) + plain(2, 3.0), ::depth + deep::depth, (int)sizeof(sqrt(2.f) + fabs(1.f)));
    using namespace geo::inner;
    if (int* found = a > 100 ? &a : nullptr)
        return *found;
    else if (auto& other = most::depth)
        other++;
    decltype(a) last = true ? deep::depth : 0;
    switch (Side side = Side::Right) {
    case Side::Left: return 1;
    case Side::Right: printf("%d %x\n", last, reinterpret_cast<unsigned&>(v.x));
    }
    return sizeof(true) + sizeof('a') + sizeof(a == b);
}
