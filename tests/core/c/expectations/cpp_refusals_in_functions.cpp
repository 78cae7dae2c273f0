struct A { virtual ~A(); operator bool(); int field; };
struct Point { int x, y; };
template <class T> struct Box { Box(T); };

void tries() { try { } catch (...) { } } // error: exceptions
void throws() { throw 1; } // error: exceptions
void casts(A* a) { dynamic_cast<A*>(a); } // error: 'dynamic_cast'
void asks(A* a) { typeid(*a); } // error: 'typeid'
void waits() { co_return; } // error: coroutines
void closes() { auto f = [] {}; } // error: lambdas
void ranges(int (&list)[2]) { for (int each : list) { } } // error: range-based 'for'
void decides() { if constexpr (true) { } } // error: 'if constexpr'
void prepares() { if (int x = 1; x) { } } // error: a statement inside the parentheses of 'if'
void binds(Point p) { auto [x, y] = p; } // error: structured bindings
void designates() { Point p{.x = 1}; } // error: designated initialisers
void lists() { auto list = {1, 2}; } // error: 'std::initializer_list'
void varies(int n) { int list[n]; } // error: arrays whose size is not a plain constant
void fills(int n) { new int[n]{1}; } // error: a 'new' array whose size is not constant
void jumps() { A a; goto end; end:; } // error: 'goto' while an object with a destructor lives
void tests() { if (A a = A()) { } } // error: an object with a destructor in a condition
void guesses() { Box box(1); } // error: leaving out the template arguments of 'Box'
void points() { auto p = &A::field; } // error: pointers to data members
void promises() { bool b = noexcept(1); } // error: the operator 'noexcept'
void quotes() { R"(a)"; } // error: raw strings
void prints() { std::cout; } // error: the standard library 'std'
