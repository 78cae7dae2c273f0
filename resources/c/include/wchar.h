#pragma once

#include <stddef.h>

typedef __UINT32_TYPE__ wint_t;

#define WEOF ((wint_t) - 1)

size_t wcslen(const wchar_t* text);
