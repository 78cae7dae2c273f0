#pragma once

#include <strings.h>

void* memcpy(void* to, const void* from, size_t size);
void* memmove(void* to, const void* from, size_t size);
void* memset(void* to, int byte, size_t size);
int memcmp(const void* left, const void* right, size_t size);
void* memchr(const void* bytes, int byte, size_t size);

size_t strlen(const char* text);
size_t strnlen(const char* text, size_t limit);
char* strcpy(char* to, const char* from);
char* stpcpy(char* to, const char* from);
char* strncpy(char* to, const char* from, size_t size);
char* strcat(char* to, const char* from);
char* strncat(char* to, const char* from, size_t limit);
char* strdup(const char* text);
char* strndup(const char* text, size_t limit);

int strcmp(const char* left, const char* right);
int strncmp(const char* left, const char* right, size_t limit);
int strcoll(const char* left, const char* right);

char* strchr(const char* text, int character);
char* strrchr(const char* text, int character);
char* strstr(const char* text, const char* part);
char* strpbrk(const char* text, const char* set);
size_t strspn(const char* text, const char* set);
size_t strcspn(const char* text, const char* set);
char* strtok(char* text, const char* separators);
char* strtok_r(char* text, const char* separators, char** rest);

char* strerror(int error);
