#pragma once

namespace Preview {
const f32 Tiny = 3.8146973e-6f;
}

namespace JGeometry {
template <typename T>
struct TVec2 {
    T x, y;

    TVec2() {}
    TVec2(T px, T py) : x(px), y(py) {}
    void set(T px, T py) { x = px, y = py; }
    void zero() { x = y = 0; }
    T dot(const TVec2& v) const { return x * v.x + y * v.y; }
    T distance(const TVec2& v) const { return TVec2(x - v.x, y - v.y).length(); }
    T length() const { return sqrtf(x * x + y * y); }
};

template <typename T>
struct TVec3 {
    T x, y, z;

    TVec3() = default;
    TVec3(T px, T py, T pz) : x(px), y(py), z(pz) {}
    void set(T px, T py, T pz) { x = px, y = py, z = pz; }
    void zero() { x = y = z = 0; }
};

template <>
struct TVec3<f32> : Vec {
    TVec3() = default;
    TVec3(f32 px, f32 py, f32 pz) { x = px, y = py, z = pz; }
    explicit TVec3(f32 all) { x = y = z = all; }
    TVec3(const Vec& v) : Vec(v) {}

    void set(const TVec3& v) { *this = v; }
    void set(f32 px, f32 py, f32 pz) { x = px, y = py, z = pz; }
    void set(f32 all) { x = y = z = all; }
    template <class U>
    void setAll(f32 all) { set(all); }
    template <typename U>
    void set(const TVec3<U>& v) {
        x = v.x, y = v.y, z = v.z;
    }
    template <typename U>
    void set(U px, U py, U pz) {
        x = px, y = py, z = pz;
    }
    void zero() { x = y = z = 0; }
    void setPSZeroVec() { zero(); }

    void add(const TVec3& v) { x += v.x, y += v.y, z += v.z; }
    void add(const TVec3& a, const TVec3& b) { *this = a + b; }
    void sub(const TVec3& v) { x -= v.x, y -= v.y, z -= v.z; }
    void sub(const TVec3& a, const TVec3& b) { *this = a - b; }
    void scale(f32 by) { x *= by, y *= by, z *= by; }
    void scale(f32 by, const TVec3& v) { *this = v * by; }
    void scaleAdd(f32 by, const TVec3& v, const TVec3& from) { *this = v * by + from; }
    void negate() { *this = -*this; }
    void negate(const TVec3& v) { *this = -v; }

    TVec3 operator+(const TVec3& v) const { return TVec3(x + v.x, y + v.y, z + v.z); }
    TVec3 operator-(const TVec3& v) const { return TVec3(x - v.x, y - v.y, z - v.z); }
    TVec3 operator-() const { return TVec3(-x, -y, -z); }
    TVec3 operator*(f32 by) const { return TVec3(x * by, y * by, z * by); }
    TVec3 operator/(f32 by) const { return *this * (1.0f / by); }
    TVec3& operator+=(const TVec3& v) { return add(v), *this; }
    TVec3& operator-=(const TVec3& v) { return sub(v), *this; }
    TVec3& operator*=(f32 by) { return scale(by), *this; }
    TVec3& operator/=(f32 by) { return scale(1.0f / by), *this; }
    bool operator==(const TVec3& v) const {
        return fmaxf(fabsf(x - v.x), fmaxf(fabsf(y - v.y), fabsf(z - v.z))) <= Preview::Tiny;
    }
    bool operator!=(const TVec3& v) const { return !(*this == v); }

    f32 dot(const TVec3& v) const { return x * v.x + y * v.y + z * v.z; }
    TVec3 cross(const TVec3& v) const {
        return TVec3(y * v.z - z * v.y, z * v.x - x * v.z, x * v.y - y * v.x);
    }
    void cross(const TVec3& a, const TVec3& b) { *this = a.cross(b); }
    f32 squared() const { return dot(*this); }
    f32 squared(const TVec3& v) const { return (*this - v).squared(); }
    f32 length() const { return sqrtf(squared()); }
    f32 distance(const TVec3& v) const { return sqrtf(squared(v)); }
    /// Leaves one alone that is too short to have a direction.
    f32 setLength(f32 wanted) {
        f32 before = squared() <= Preview::Tiny ? 0 : length();
        if (before > 0)
            scale(wanted / before);
        return before;
    }
    f32 normalize() {
        f32 before = length();
        if (before > 0)
            scale(1 / before);
        return before;
    }
    f32 normalize(const TVec3& v) { return *this = v, normalize(); }
    /// Without its part along a unit vector.
    TVec3 killElement(const TVec3& unit) const { return *this - unit * dot(unit); }
    void killElement(const TVec3& v, const TVec3& unit) { *this = v.killElement(unit); }
    void orthogonalize(const TVec3& unit) { *this = killElement(unit); }
};
} // namespace JGeometry

typedef JGeometry::TVec2<f32> TVec2f;
typedef JGeometry::TVec3<f32> TVec3f;
typedef JGeometry::TVec3<s16> TVec3s;
