/* No guard: each inclusion looks at NDEBUG afresh. */
#undef assert
#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
void __diorama_assertion_failed(const char* condition);
#define assert(condition) ((condition) ? (void)0 : __diorama_assertion_failed(#condition))
#endif

#define static_assert _Static_assert
