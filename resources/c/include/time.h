/* The clock stands still at 0, so that every run is the same. */
#pragma once

#include <stddef.h>

typedef long time_t;
typedef long clock_t;

#define CLOCKS_PER_SEC 1000000L

time_t time(time_t* now);
clock_t clock(void);
double difftime(time_t end, time_t start);
