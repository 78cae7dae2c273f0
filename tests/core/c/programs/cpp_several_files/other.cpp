#include "actor.hpp"

Actor::Actor(const char* name) : mName(name) {}

int Actor::act(const Point& at) {
    return at.x * at.y;
}

namespace {
struct Local : Actor {
    Local() : Actor("other") {}
    int act(const Point& at) override { return 2 * Actor::act(at); }
} instance;
int value() {
    return 6;
}
} // namespace

Actor* gOther = &instance;

int hidden() {
    return value() + Shared<int>::sValue;
}
