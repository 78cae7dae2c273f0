// Inheritance, virtual functions, static members and member pointers.
#include <cstdio>
#include <cstring>

struct Tagged {
    int tag = 7;
    char name[8] = "tag";
};

class Shape : public Tagged {
public:
    enum Kind { Round, Square = 4, Other };
    static int sCount;
    static const int Sides = 3;
    static constexpr float Scale = 1.5f;

    explicit Shape(Kind kind = Other) : mKind(kind) { sCount++, introduce(); }
    virtual ~Shape() { std::printf("~Shape %d\n", later()); }
    virtual float area() const = 0;
    virtual void introduce() { printf("a shape of kind %d\n", mKind); }
    virtual Shape* self() { return this; }
    int later() const { return mLater + Sides; }
    static int count() { return sCount; }

protected:
    Kind mKind;
    mutable int mAsked{0};

private:
    friend int peek(const Shape& shape) { return shape.mLater * 10 + shape.mAsked; }
    int mLater = Sides * 2;
    int mEdges[Sides];
};

int Shape::sCount = 10;
const int Shape::Sides;

class Circle final : public Shape {
public:
    Circle(float radius);
    Circle() : Circle(2) { puts("delegated"); }
    ~Circle() override { puts("~Circle"); }
    float area() const override { return ++mAsked, 3 * mRadius * mRadius * Scale; }
    void introduce() {
        Shape::introduce();
        printf("radius %g\n", this->mRadius);
    }
    Circle* self() override { return this; }

    struct Mark {
        int at;
        Mark twice() const;
    };
    float mRadius;
};

Circle::Circle(float radius) : Shape(Round), mRadius(radius) {}

Circle::Mark Circle::Mark::twice() const {
    return {at * 2};
}

struct Empty {
    int five() { return 5; }
};

struct Packed : Empty {
    unsigned low : 3, high : 5;
    union {
        int whole;
        struct {
            short a, b;
        };
    };
    int& linked;
    Packed(int& target) : low(9), high(2), whole(0x20001), linked(target) {}
};

struct Base {
    void say(int) { puts("int"); }
    void say(const char*) { puts("text"); }
};

struct Derived : Base {
    using Base::say;
    void say(double) { puts("double"); }
    int add(int n) { return n + mOwn; }
    int mOwn = 3;
};

int main() {
    Shape* shapes[] = {new Circle(1), new Circle};
    for (int i = 0; i < 2; i++) {
        shapes[i]->introduce();
        printf("%g\n", shapes[i]->area());
        printf("%d %d\n", peek(*shapes[i]), Shape::count());
    }
    Tagged* tagged = shapes[0];
    Shape* none = nullptr;
    printf("%d %s %d %d\n", tagged->tag, tagged->name, tagged == shapes[0], static_cast<Tagged*>(none) == 0);
    printf("%g %g\n", static_cast<Circle*>(tagged)->self()->mRadius, ((Circle&)*tagged).mRadius);
    float (Shape::*measure)() const = &Shape::area;
    printf("%g\n", (shapes[1]->*measure)());
    Circle copy = *static_cast<Circle*>(shapes[1]);
    copy = *static_cast<Circle*>(shapes[0]);
    printf("%g %d\n", copy.area(), Circle::Mark{4}.twice().at);
    delete shapes[0];
    delete shapes[1];
    delete none;

    int target = 1;
    Packed packed(target), other = packed;
    other.linked += packed.five();
    printf("%d %d %d %d %d %d\n", other.low, other.high, other.a, other.b, target, (int)sizeof(Packed));
    Derived derived;
    derived.say(1), derived.say(1.f), derived.say("");
    auto adder = &Derived::add;
    printf("%d %d %d\n", (derived.*adder)(4), (int)sizeof(Empty), (int)sizeof(Circle));
    return Shape::Other;
}
