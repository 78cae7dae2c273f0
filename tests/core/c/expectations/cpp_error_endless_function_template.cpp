template <class A, class B> struct Pair {};
template <class T> void grow(T) { grow(Pair<T, T>()); } // error: keeps making new instances of itself
int main() { grow(1); }
