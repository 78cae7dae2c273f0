template <int N> struct Deeper : Deeper<N + 1> {}; // error: nests more than
Deeper<0> start;
