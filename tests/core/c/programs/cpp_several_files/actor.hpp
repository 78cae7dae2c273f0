#pragma once

typedef struct {
    float x, y;
} Point;

class Actor {
public:
    Actor(const char* name = "nobody");
    virtual int act(const Point& at);
    static int made() {
        static int count;
        return ++count;
    }
    const char* mName;
};

template <class T>
struct Shared {
    static T sValue;
};
template <class T>
T Shared<T>::sValue = Actor::made() * 100;

extern Actor* gOther;
extern "C" int hidden();
