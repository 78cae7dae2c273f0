/* Read before every file: the GCC built-ins that are ordinary functions here. */
#pragma once

int __builtin_clz(unsigned), __builtin_clzl(unsigned long), __builtin_clzll(unsigned long long);
int __builtin_ctz(unsigned), __builtin_ctzl(unsigned long), __builtin_ctzll(unsigned long long);
int __builtin_popcount(unsigned), __builtin_popcountl(unsigned long),
    __builtin_popcountll(unsigned long long);
int __builtin_parity(unsigned), __builtin_parityl(unsigned long), __builtin_parityll(unsigned long long);
int __builtin_ffs(int), __builtin_ffsl(long), __builtin_ffsll(long long);
unsigned short __builtin_bswap16(unsigned short);
__UINT32_TYPE__ __builtin_bswap32(__UINT32_TYPE__);
unsigned long long __builtin_bswap64(unsigned long long);

void* __builtin_memcpy(void*, const void*, __SIZE_TYPE__);
void* __builtin_memmove(void*, const void*, __SIZE_TYPE__);
void* __builtin_memset(void*, int, __SIZE_TYPE__);
int __builtin_memcmp(const void*, const void*, __SIZE_TYPE__);
int __builtin_strcmp(const char*, const char*);
__SIZE_TYPE__ __builtin_strlen(const char*);
int __builtin_printf(const char*, ...);
void __builtin_abort(void);

int __builtin_abs(int);
double __builtin_fabs(double), __builtin_sqrt(double);
float __builtin_fabsf(float), __builtin_sqrtf(float), __builtin_rintf(float);
int __builtin_isnan(double), __builtin_isinf(double), __builtin_isfinite(double), __builtin_signbit(double);
