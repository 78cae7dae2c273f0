// What the game's headers write in the console's assembly, or take from its compiler. Square roots are exact here,
// where the console refines an estimate.
#pragma once

inline f64 __frsqrte(f64 x) { return 1 / sqrt(x); }
inline f32 __fres(f32 x) { return 1 / x; }
inline f64 __fabs(f64 x) { return fabs(x); }
inline f32 __fabsf(f32 x) { return fabsf(x); }
inline int __abs(int x) { return x < 0 ? -x : x; }
inline f32 __fsel(f32 test, f32 ifNotNegative, f32 otherwise) { return test >= 0 ? ifNotNegative : otherwise; }
inline void* __memcpy(void* to, const void* from, int bytes) { return memcpy(to, from, bytes); }

inline f32 JMAFastSqrt(f32 x) { return x > 0 ? sqrtf(x) : x; }
/// At `time`, between two keys with their times, values and slopes.
inline f32 JMAHermiteInterpolation(f32 time, f32 start, f32 from, f32 fromSlope, f32 end, f32 to, f32 toSlope) {
    f32 t = (time - start) / (end - start);
    return from + (to - from) * t * t * (3 - 2 * t) + (time - start) * (t - 1) * (fromSlope * (t - 1) + toSlope * t);
}

namespace MR {
inline f32 frsqrte(f32 x) { return JMAFastSqrt(x); }
inline f32 fastSqrtf(f32 x) { return JMAFastSqrt(x); }
} // namespace MR

namespace JMath {
inline void gekko_ps_copy12(void* to, const void* from) { memmove(to, from, 12 * sizeof(f32)); }
inline void gekko_ps_copy16(void* to, const void* from) { memmove(to, from, 16 * sizeof(f32)); }
} // namespace JMath

namespace Preview {
inline TVec3f& vector(const void* parts) { return *(TVec3f*)parts; }
inline TPos3f& matrix(const void* parts) { return *(TPos3f*)parts; }
} // namespace Preview

namespace JMathInlineVEC {
inline void PSVECCopy(const Vec* from, Vec* to) { *to = *from; }
inline void PSVECAdd(const Vec* a, const Vec* b, Vec* out) { *out = TVec3f(*a) + *b; }
inline void PSVECSubtract(const Vec* a, const Vec* b, Vec* out) { *out = TVec3f(*a) - *b; }
inline void PSVECMultiply(const Vec* a, const Vec* b, Vec* out) { *out = TVec3f(a->x * b->x, a->y * b->y, a->z * b->z); }
inline void PSVECNegate(const Vec* v, Vec* out) { *out = -TVec3f(*v); }
inline f32 PSVECDotProduct(const Vec* a, const Vec* b) { return TVec3f(*a).dot(*b); }
inline f32 PSVECSquareMag(const Vec* v) { return TVec3f(*v).squared(); }
inline f32 PSVECSquareDistance(const Vec* a, const Vec* b) { return TVec3f(*a).squared(*b); }
} // namespace JMathInlineVEC

namespace JGeometry {
template <typename T>
class TUtil {
public:
    /// The checkout's reads a table that nothing fills.
    static f32 asin(f32 x) { return asinf(MR::clamp(x, -1.0f, 1.0f)); }
};

inline void negateInternal(const f32* v, f32* out) { Preview::vector(out) = -Preview::vector(v); }
inline void subInternal(const f32* a, const f32* b, f32* out) { Preview::vector(out).sub(Preview::vector(a), Preview::vector(b)); }
inline void mulInternal(const f32* a, const f32* b, f32* out) {
    JMathInlineVEC::PSVECMultiply((const Vec*)a, (const Vec*)b, (Vec*)out);
}
} // namespace JGeometry

// The game's heaps take an alignment.
inline void* operator new(size_t bytes, int) { return operator new(bytes); }
inline void* operator new[](size_t bytes, int) { return operator new(bytes); }
inline void* operator new(size_t bytes, JKRHeap*, int) { return operator new(bytes); }
inline void* operator new[](size_t bytes, JKRHeap*, int) { return operator new(bytes); }
