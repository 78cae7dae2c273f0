// Read before every C++ file: what `new`, `delete` and static objects need.
#pragma once

void* __builtin_new(__SIZE_TYPE__);
int __builtin_atexit(void (*)());

void* operator new(__SIZE_TYPE__);
void* operator new[](__SIZE_TYPE__);
void operator delete(void*);
void operator delete[](void*);
inline void* operator new(__SIZE_TYPE__, void* place) {
    return place;
}
inline void* operator new[](__SIZE_TYPE__, void* place) {
    return place;
}

// `atexit` has room for few handlers, so the destructors of static objects share one.
inline void __builtin_at_exit(void (*destroy)()) {
    struct Waiting {
        void (*destroy)();
        Waiting* next;

        static Waiting*& latest() {
            static Waiting* first;
            return first;
        }
        static void destroyAll() {
            while (Waiting* each = latest()) {
                latest() = each->next;
                each->destroy();
            }
        }
    };
    if (!Waiting::latest())
        __builtin_atexit(Waiting::destroyAll);
    Waiting::latest() = new (__builtin_new(sizeof(Waiting))) Waiting{destroy, Waiting::latest()};
}
