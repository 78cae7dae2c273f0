#pragma once
#define STUB_LEVEL(title, level, course) level,
#define DEFINE_LEVEL(title, level, course, folder) level,
enum CourseNum { COURSE_NONE, COURSE_MEADOW = 7 };
enum LevelNum {
    LEVEL_NONE,
#include "levels/level_defines.h"
};
#undef STUB_LEVEL
#undef DEFINE_LEVEL
