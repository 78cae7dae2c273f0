// Units share inline functions and templates, and keep their unnamed namespaces apart.
#include "actor.hpp"

#include <stdio.h>

namespace {
struct Local : Actor {
    int act(const Point& at) override { return 1 + Actor::act(at); }
};
int value() {
    return 5;
}
} // namespace

int main() {
    Local local;
    Shared<int>::sValue++;
    printf("%d %d %s %d\n", local.act({1, 2}), gOther->act({3, 4}), gOther->mName, value());
    printf("%d %d\n", hidden(), Actor::made());
}
