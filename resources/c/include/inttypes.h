#pragma once

#include <stdint.h>

intmax_t imaxabs(intmax_t value);
intmax_t strtoimax(const char* text, char** end, int base);
uintmax_t strtoumax(const char* text, char** end, int base);

#if __SIZEOF_INT__ == 2
#define __DIORAMA_LENGTH32 "l"
#else
#define __DIORAMA_LENGTH32 ""
#endif

#define PRId8 "d"
#define PRIi8 "i"
#define PRIo8 "o"
#define PRIu8 "u"
#define PRIx8 "x"
#define PRIX8 "X"
#define PRId16 "d"
#define PRIi16 "i"
#define PRIo16 "o"
#define PRIu16 "u"
#define PRIx16 "x"
#define PRIX16 "X"
#define PRId32 __DIORAMA_LENGTH32 "d"
#define PRIi32 __DIORAMA_LENGTH32 "i"
#define PRIo32 __DIORAMA_LENGTH32 "o"
#define PRIu32 __DIORAMA_LENGTH32 "u"
#define PRIx32 __DIORAMA_LENGTH32 "x"
#define PRIX32 __DIORAMA_LENGTH32 "X"
#define PRId64 "lld"
#define PRIi64 "lli"
#define PRIo64 "llo"
#define PRIu64 "llu"
#define PRIx64 "llx"
#define PRIX64 "llX"
#define PRIdPTR __DIORAMA_LENGTH32 "d"
#define PRIiPTR __DIORAMA_LENGTH32 "i"
#define PRIoPTR __DIORAMA_LENGTH32 "o"
#define PRIuPTR __DIORAMA_LENGTH32 "u"
#define PRIxPTR __DIORAMA_LENGTH32 "x"
#define PRIXPTR __DIORAMA_LENGTH32 "X"
#define PRIdMAX "lld"
#define PRIiMAX "lli"
#define PRIoMAX "llo"
#define PRIuMAX "llu"
#define PRIxMAX "llx"
#define PRIXMAX "llX"

#define SCNd8 "hhd"
#define SCNi8 "hhi"
#define SCNu8 "hhu"
#define SCNx8 "hhx"
#define SCNd16 "hd"
#define SCNi16 "hi"
#define SCNu16 "hu"
#define SCNx16 "hx"
#define SCNd32 __DIORAMA_LENGTH32 "d"
#define SCNi32 __DIORAMA_LENGTH32 "i"
#define SCNu32 __DIORAMA_LENGTH32 "u"
#define SCNx32 __DIORAMA_LENGTH32 "x"
#define SCNd64 "lld"
#define SCNi64 "lli"
#define SCNu64 "llu"
#define SCNx64 "llx"
