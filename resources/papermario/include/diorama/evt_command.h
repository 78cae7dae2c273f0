// One command of an EVT script: its opcode, the count of its arguments, and the arguments as words.
// It has no guard: a checkout reads it after its own definition, to replace that.

#define DIORAMA_LAST(a, b, c, d, e, f, g, h, i, j, k, l, m, o, p, q, r, s, t, u, v, w, x, y, n, ...) n
#define DIORAMA_COUNT(...)                                                                                   \
    DIORAMA_LAST(__VA_ARGS__, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4,  \
                 3, 2, 1, 0)
#define DIORAMA_WORDS1(a) (Bytecode)(a)
#define DIORAMA_WORDS2(a, ...) (Bytecode)(a), DIORAMA_WORDS1(__VA_ARGS__)
#define DIORAMA_WORDS3(a, ...) (Bytecode)(a), DIORAMA_WORDS2(__VA_ARGS__)
#define DIORAMA_WORDS4(a, ...) (Bytecode)(a), DIORAMA_WORDS3(__VA_ARGS__)
#define DIORAMA_WORDS5(a, ...) (Bytecode)(a), DIORAMA_WORDS4(__VA_ARGS__)
#define DIORAMA_WORDS6(a, ...) (Bytecode)(a), DIORAMA_WORDS5(__VA_ARGS__)
#define DIORAMA_WORDS7(a, ...) (Bytecode)(a), DIORAMA_WORDS6(__VA_ARGS__)
#define DIORAMA_WORDS8(a, ...) (Bytecode)(a), DIORAMA_WORDS7(__VA_ARGS__)
#define DIORAMA_WORDS9(a, ...) (Bytecode)(a), DIORAMA_WORDS8(__VA_ARGS__)
#define DIORAMA_WORDS10(a, ...) (Bytecode)(a), DIORAMA_WORDS9(__VA_ARGS__)
#define DIORAMA_WORDS11(a, ...) (Bytecode)(a), DIORAMA_WORDS10(__VA_ARGS__)
#define DIORAMA_WORDS12(a, ...) (Bytecode)(a), DIORAMA_WORDS11(__VA_ARGS__)
#define DIORAMA_WORDS13(a, ...) (Bytecode)(a), DIORAMA_WORDS12(__VA_ARGS__)
#define DIORAMA_WORDS14(a, ...) (Bytecode)(a), DIORAMA_WORDS13(__VA_ARGS__)
#define DIORAMA_WORDS15(a, ...) (Bytecode)(a), DIORAMA_WORDS14(__VA_ARGS__)
#define DIORAMA_WORDS16(a, ...) (Bytecode)(a), DIORAMA_WORDS15(__VA_ARGS__)
#define DIORAMA_WORDS17(a, ...) (Bytecode)(a), DIORAMA_WORDS16(__VA_ARGS__)
#define DIORAMA_WORDS18(a, ...) (Bytecode)(a), DIORAMA_WORDS17(__VA_ARGS__)
#define DIORAMA_WORDS19(a, ...) (Bytecode)(a), DIORAMA_WORDS18(__VA_ARGS__)
#define DIORAMA_WORDS20(a, ...) (Bytecode)(a), DIORAMA_WORDS19(__VA_ARGS__)
#define DIORAMA_WORDS21(a, ...) (Bytecode)(a), DIORAMA_WORDS20(__VA_ARGS__)
#define DIORAMA_WORDS22(a, ...) (Bytecode)(a), DIORAMA_WORDS21(__VA_ARGS__)
#define DIORAMA_WORDS23(a, ...) (Bytecode)(a), DIORAMA_WORDS22(__VA_ARGS__)
#define DIORAMA_WORDS24(a, ...) (Bytecode)(a), DIORAMA_WORDS23(__VA_ARGS__)
#define DIORAMA_COUNTED(n, ...) n, DIORAMA_WORDS##n(__VA_ARGS__)
#define DIORAMA_APPLY(macro, ...) macro(__VA_ARGS__)
#define DIORAMA_ARGUMENTS(...) 0
#define DIORAMA_ARGUMENTS_GIVEN(...) DIORAMA_APPLY(DIORAMA_COUNTED, DIORAMA_COUNT(__VA_ARGS__), __VA_ARGS__)
#define EVT_CMD(op, ...) op, DIORAMA_ARGUMENTS##__VA_OPT__(_GIVEN)(__VA_ARGS__)
