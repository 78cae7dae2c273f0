/* It rises by 40 in each of four frames. */
static const s16 hopper_values[] = { 0, 40, 80, 120 };
static const u16 hopper_index[] = { 1, 0, 4, 0, 1, 0, 1, 0, 1, 0, 1, 0 };
static const struct Animation hopper_hop = { 0, 0, 0, 0, 4, 1, hopper_values, hopper_index, 0 };
const struct Animation *const hopper_anims[] = { &hopper_hop };
