// When objects are constructed, copied and destroyed.
#include <new>
#include <stdio.h>

struct Loud {
    int id;
    Loud(int number = 0) : id(number) { printf("make %d\n", id); }
    Loud(const Loud& other) : id(other.id + 100) { printf("copy %d\n", id); }
    Loud& operator=(const Loud& other) {
        printf("assign %d to %d\n", other.id, id);
        id = other.id;
        return *this;
    }
    ~Loud() { printf("end %d\n", id); }
    explicit operator bool() const { return id != 0; }
};

struct Pair {
    Loud first{1}, rest[2];
    int plain[2] = {5};
};

struct Early {
    Loud part;
    Early() : part(40) {}
    ~Early() {
        if (part)
            return;
        puts("never");
    }
};

Loud global(50);
const Loud constant = 51;
int twice = global.id * 2;
struct Holder {
    static Loud sShared;
};
Loud Holder::sShared(52);

Loud make(int id) {
    return Loud(id);
}
int byValue(Loud loud) {
    return loud.id;
}
int byReference(const Loud& loud = Loud(9)) {
    return loud.id;
}
int once() {
    static Loud kept(60);
    static int calls = kept.id;
    return ++calls;
}
int leaves(int how) {
    Loud outer(10);
    for (Loud counter(0); counter.id < 3; counter.id++) {
        Loud inner(20 + counter.id);
        if (counter.id == 0)
            continue;
        switch (how) {
        case 0: {
            Loud chosen(30);
            break;
        }
        case 1: return inner.id + outer.id;
        }
        break;
    }
    return -1;
}

int main() {
    printf("%d %d\n", twice, constant.id);
    Loud a = make(2);
    Loud b(a);
    b = make(3);
    printf("%d\n", byValue(a));
    printf("%d\n", byValue(make(4)));
    printf("%d\n", byReference());
    printf("%d\n", byReference(5));
    const Loud& extended = make(6);
    if (extended.id == 0 && make(7))
        puts("never");
    if (make(8))
        puts("true");
    Loud chosen = a.id > 1 ? make(11) : b;
    printf("%d\n", leaves(0));
    printf("%d\n", leaves(1));
    once();
    printf("%d\n", once());
    {
        Pair pair;
        Pair copy = pair;
        copy.plain[1] = 6;
        pair = copy;
        printf("%d %d\n", pair.plain[0], pair.plain[1]);
        Early early;
    }
    Loud listed[3] = {70, Loud(71)};
    int count = 2;
    Loud* many = new Loud[count];
    many[1].id = 80;
    delete[] many;
    alignas(4) char room[sizeof(Loud)];
    Loud* placed = new (room) Loud(90);
    placed->~Loud();
    int* numbers = new int[3]{1, 2};
    Loud** pointers = new Loud*[count]();
    printf("%d %d %d %d\n", numbers[1], numbers[2], *new int(4), pointers[1] == nullptr);
    while (make(count--))
        puts("turn");
    return 0;
}
