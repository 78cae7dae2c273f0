// Pasted into npc.c, although its name does not say so.
NpcSettings N(NpcSettings_Owl) = { .height = 30, .radius = 24 };
