// What NPCs' records are written with.
#pragma once

#define F16(percent) (s16)((percent) * 327.67f)
#define OVERRIDE_MOVEMENT_SPEED(unitsPerFrame) ((s32)((unitsPerFrame) * 32767))
#define NPC_DISPOSE_POS_X 0
#define NPC_DISPOSE_POS_Y (-1000)
#define NPC_DISPOSE_POS_Z 0
#define NPC_DISPOSE_LOCATION 0, -1000, 0

#define DIORAMA_GROUP(records, battle, stage, ...)                                                           \
    {sizeof(records) / sizeof(NpcData), (NpcData*)&(records), battle, (stage) + 1}
#define DIORAMA_GROUP1(records) DIORAMA_GROUP(records, 0, -1, 0)
#define DIORAMA_GROUP2(...) DIORAMA_GROUP(__VA_ARGS__, -1, 0)
#define DIORAMA_FOURTH(a, b, c, d, ...) d
#define NPC_GROUP(...)                                                                                       \
    DIORAMA_FOURTH(__VA_ARGS__, DIORAMA_GROUP2, DIORAMA_GROUP2, DIORAMA_GROUP1, 0)(__VA_ARGS__)

#define DIORAMA_DROP(cutoff, chance, attempts, each) {F16(cutoff), F16(chance), attempts, F16(each)}
#define NO_DROPS                                                                                             \
    {                                                                                                        \
        .dropFlags = 0x80, .heartDrops = {{F16(100)}}, .flowerDrops = { {F16(100)} }                         \
    }
#define STANDARD_HEART_DROPS(n)                                                                              \
    {                                                                                                        \
        DIORAMA_DROP(20, 70, n, 50), DIORAMA_DROP(30, 60, n, 50),  DIORAMA_DROP(50, 50, n, 40),              \
        DIORAMA_DROP(80, 40, n, 40), DIORAMA_DROP(100, 30, n, 30),                                           \
    }
#define GENEROUS_HEART_DROPS(n)                                                                              \
    {                                                                                                        \
        DIORAMA_DROP(20, 80, n, 50), DIORAMA_DROP(30, 70, n, 50),  DIORAMA_DROP(50, 60, n, 40),              \
        DIORAMA_DROP(80, 50, n, 40), DIORAMA_DROP(100, 40, n, 30),                                           \
    }
#define GENEROUS_WHEN_LOW_HEART_DROPS(n)                                                                     \
    {                                                                                                        \
        DIORAMA_DROP(20, 80, n, 60), DIORAMA_DROP(30, 70, n, 50),  DIORAMA_DROP(50, 60, n, 50),              \
        DIORAMA_DROP(80, 50, n, 40), DIORAMA_DROP(100, 30, n, 30),                                           \
    }
#define STANDARD_FLOWER_DROPS(n)                                                                             \
    {                                                                                                        \
        DIORAMA_DROP(20, 50, n, 40), DIORAMA_DROP(30, 40, n, 40),  DIORAMA_DROP(50, 40, n, 40),              \
        DIORAMA_DROP(80, 40, n, 40), DIORAMA_DROP(100, 30, n, 40),                                           \
    }
#define GENEROUS_WHEN_LOW_FLOWER_DROPS(n)                                                                    \
    {                                                                                                        \
        DIORAMA_DROP(20, 70, n, 50), DIORAMA_DROP(30, 60, n, 50),  DIORAMA_DROP(50, 50, n, 40),              \
        DIORAMA_DROP(80, 40, n, 40), DIORAMA_DROP(100, 30, n, 40),                                           \
    }
#define REDUCED_FLOWER_DROPS(n)                                                                              \
    {                                                                                                        \
        DIORAMA_DROP(20, 40, n, 40), DIORAMA_DROP(30, 40, n, 40),  DIORAMA_DROP(50, 40, n, 40),              \
        DIORAMA_DROP(80, 40, n, 40), DIORAMA_DROP(100, 30, n, 40),                                           \
    }
