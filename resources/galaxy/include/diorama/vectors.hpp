#pragma once

namespace JGeometry {
template <typename T>
struct TVec2 {
    T x, y;

    TVec2() {}
    TVec2(T px, T py) : x(px), y(py) {}
    void set(T px, T py) { x = px, y = py; }
    void zero() { x = y = 0; }
    T length() const { return sqrtf(x * x + y * y); }
};

template <typename T>
struct TVec3 {
    T x, y, z;

    TVec3() = default;
    TVec3(T px, T py, T pz) : x(px), y(py), z(pz) {}
    explicit TVec3(T all) : x(all), y(all), z(all) {}
    TVec3(const Vec& v) : x(v.x), y(v.y), z(v.z) {}

    void set(const TVec3& v) { *this = v; }
    void set(T px, T py, T pz) { x = px, y = py, z = pz; }
    void set(T all) { x = y = z = all; }
    template <typename U>
    void set(const TVec3<U>& v) {
        x = v.x, y = v.y, z = v.z;
    }
    template <typename U>
    void set(U px, U py, U pz) {
        x = px, y = py, z = pz;
    }
    void zero() { x = y = z = 0; }

    void add(const TVec3& v) { x += v.x, y += v.y, z += v.z; }
    void add(const TVec3& a, const TVec3& b) { *this = a + b; }
    void sub(const TVec3& v) { x -= v.x, y -= v.y, z -= v.z; }
    void sub(const TVec3& a, const TVec3& b) { *this = a - b; }
    void scale(T by) { x *= by, y *= by, z *= by; }
    void scale(T by, const TVec3& v) { *this = v * by; }
    void scaleAdd(T by, const TVec3& v, const TVec3& from) { *this = v * by + from; }
    void negate() { *this = -*this; }
    void negate(const TVec3& v) { *this = -v; }

    TVec3 operator+(const TVec3& v) const { return TVec3(x + v.x, y + v.y, z + v.z); }
    TVec3 operator-(const TVec3& v) const { return TVec3(x - v.x, y - v.y, z - v.z); }
    TVec3 operator-() const { return TVec3(-x, -y, -z); }
    TVec3 operator*(T by) const { return TVec3(x * by, y * by, z * by); }
    TVec3 operator/(T by) const { return *this * (1.0f / by); }
    TVec3& operator+=(const TVec3& v) { return add(v), *this; }
    TVec3& operator-=(const TVec3& v) { return sub(v), *this; }
    TVec3& operator*=(T by) { return scale(by), *this; }
    TVec3& operator/=(T by) { return scale(1.0f / by), *this; }
    bool operator==(const TVec3& v) const { return x == v.x && y == v.y && z == v.z; }
    bool operator!=(const TVec3& v) const { return !(*this == v); }

    T dot(const TVec3& v) const { return x * v.x + y * v.y + z * v.z; }
    TVec3 cross(const TVec3& v) const {
        return TVec3(y * v.z - z * v.y, z * v.x - x * v.z, x * v.y - y * v.x);
    }
    void cross(const TVec3& a, const TVec3& b) { *this = a.cross(b); }
    T squared() const { return dot(*this); }
    T squared(const TVec3& v) const { return (*this - v).squared(); }
    T length() const { return sqrtf(squared()); }
    T distance(const TVec3& v) const { return sqrtf(squared(v)); }
    T setLength(T wanted) {
        T before = length();
        if (before > 0)
            scale(wanted / before);
        return before;
    }
    T normalize() { return setLength(1); }
    T normalize(const TVec3& v) { return *this = v, setLength(1); }
    /// Without its part along a unit vector.
    TVec3 killElement(const TVec3& unit) const { return *this - unit * dot(unit); }
    void killElement(const TVec3& v, const TVec3& unit) { *this = v.killElement(unit); }
    void orthogonalize(const TVec3& unit) { *this = killElement(unit); }
};
} // namespace JGeometry

typedef JGeometry::TVec2<f32> TVec2f;
typedef JGeometry::TVec3<f32> TVec3f;
typedef JGeometry::TVec3<s16> TVec3s;

/// Its columns are the X, Y and Z axes and the position.
class TPos3f {
public:
    operator MtxPtr() const { return (MtxPtr)mMtx; }
    MtxPtr toMtxPtr() { return mMtx; }

    void identity() {
        setXYZDir(TVec3f(1, 0, 0), TVec3f(0, 1, 0), TVec3f(0, 0, 1));
        setTrans(0, 0, 0);
    }
    void set(MtxPtr other) { *this = *(TPos3f*)other; }
    void setInline(MtxPtr other) { set(other); }
    TVec3f column(int at) const { return TVec3f(mMtx[0][at], mMtx[1][at], mMtx[2][at]); }
    void setColumn(int at, const TVec3f& v) { mMtx[0][at] = v.x, mMtx[1][at] = v.y, mMtx[2][at] = v.z; }
    void getXDir(TVec3f& out) const { out = column(0); }
    void getYDir(TVec3f& out) const { out = column(1); }
    void getZDir(TVec3f& out) const { out = column(2); }
    void getTrans(TVec3f& out) const { out = column(3); }
    void setXYZDir(const TVec3f& x, const TVec3f& y, const TVec3f& z) {
        setColumn(0, x), setColumn(1, y), setColumn(2, z);
    }
    void setTrans(const TVec3f& v) { setColumn(3, v); }
    void setTrans(f32 x, f32 y, f32 z) { setColumn(3, TVec3f(x, y, z)); }
    TVec3f turned(const TVec3f& v) const { return column(0) * v.x + column(1) * v.y + column(2) * v.z; }
    void mult33(const TVec3f& v, TVec3f& out) const { out = turned(v); }
    void mult(const TVec3f& v, TVec3f& out) const { out = turned(v) + column(3); }
    void concat(TPos3f a, TPos3f b) {
        setXYZDir(a.turned(b.column(0)), a.turned(b.column(1)), a.turned(b.column(2)));
        setTrans(a.turned(b.column(3)) + a.column(3));
    }

    Mtx mMtx;
};

typedef TPos3f TMtx34f;
typedef TPos3f TRot3f;

inline void PSMTXCopy(MtxPtr from, MtxPtr to) { ((TPos3f*)to)->set(from); }
inline void PSMTXIdentity(MtxPtr matrix) { ((TPos3f*)matrix)->identity(); }
