#pragma once

typedef struct {
    f32 x, y, z;
} Vec, *VecPtr;

namespace JGeometry {
template <>
struct TVec3<f32> : public Vec {
    void add(const TVec3& other) { asm { ps_add f0, f1, f2 } }
    f32 total() const { return x + y + z; }
};
} // namespace JGeometry
