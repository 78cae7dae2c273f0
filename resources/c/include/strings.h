#pragma once

#include <stddef.h>

int strcasecmp(const char* left, const char* right);
int strncasecmp(const char* left, const char* right, size_t limit);
int bcmp(const void* left, const void* right, size_t size);
void bcopy(const void* from, void* to, size_t size);
void bzero(void* to, size_t size);
int ffs(int value);
