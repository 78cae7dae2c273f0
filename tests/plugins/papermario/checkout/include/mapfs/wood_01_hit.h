#define COLLIDER_gate 0
