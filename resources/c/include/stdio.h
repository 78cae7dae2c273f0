/* There are no files: only the two streams for output. */
#pragma once

#include <stddef.h>

typedef struct __diorama_stream FILE;

#define stdout ((FILE*)1)
#define stderr ((FILE*)2)
#define EOF (-1)
#define BUFSIZ 8192

int printf(const char* format, ...);
int fprintf(FILE* stream, const char* format, ...);
int sprintf(char* buffer, const char* format, ...);
int snprintf(char* buffer, size_t size, const char* format, ...);
int vprintf(const char* format, __builtin_va_list arguments);
int vfprintf(FILE* stream, const char* format, __builtin_va_list arguments);
int vsprintf(char* buffer, const char* format, __builtin_va_list arguments);
int vsnprintf(char* buffer, size_t size, const char* format, __builtin_va_list arguments);
int sscanf(const char* text, const char* format, ...);
int vsscanf(const char* text, const char* format, __builtin_va_list arguments);

int puts(const char* text);
int putchar(int character);
int fputs(const char* text, FILE* stream);
int fputc(int character, FILE* stream);
int putc(int character, FILE* stream);
size_t fwrite(const void* items, size_t size, size_t count, FILE* stream);
int fflush(FILE* stream);
