// A matrix's columns are the X, Y and Z axes and the position. The classes are stacked as the game's are, so that
// a checkout can add to each.
#pragma once

namespace JGeometry {
template <typename T>
struct SMatrix34C {
    operator MtxPtr() const { return (MtxPtr)mMtx; }
    MtxPtr toMtxPtr() { return mMtx; }

    void set(const f32 (*other)[4]) { *this = *(const SMatrix34C*)other; }
    void setInline(MtxPtr other) { set(other); }
    TVec3f column(int at) const { return TVec3f(mMtx[0][at], mMtx[1][at], mMtx[2][at]); }
    void setColumn(int at, const TVec3f& v) { mMtx[0][at] = v.x, mMtx[1][at] = v.y, mMtx[2][at] = v.z; }
    void setColumns(TVec3f x, TVec3f y, TVec3f z, TVec3f position) {
        setColumn(0, x), setColumn(1, y), setColumn(2, z), setColumn(3, position);
    }
    TVec3f turned(const TVec3f& v) const { return column(0) * v.x + column(1) * v.y + column(2) * v.z; }

    T mMtx[3][4];
};

template <typename T>
struct TMatrix34 : T {
    void identity() { setColumns(TVec3f(1, 0, 0), TVec3f(0, 1, 0), TVec3f(0, 0, 1), TVec3f(0)); }
    void mult(const TVec3f& v, TVec3f& out) const { out = turned(v) + column(3); }
    void concat(const T& a, const T& b) {
        setColumns(a.turned(b.column(0)), a.turned(b.column(1)), a.turned(b.column(2)),
                   a.turned(b.column(3)) + a.column(3));
    }
    void concat(const T& first) { concat(*this, first); }
    /// One that flattens space has no inverse, and gives the identity.
    void invert(const TMatrix34& m) {
        const TVec3f rows[] = {m.column(1).cross(m.column(2)), m.column(2).cross(m.column(0)),
                               m.column(0).cross(m.column(1))};
        const TVec3f position = m.column(3);
        const f32 volume = rows[0].dot(m.column(0));
        if (volume == 0)
            return identity();
        for (int row = 0; row < 3; row++) {
            *(TVec3f*)this->mMtx[row] = rows[row] / volume;
            this->mMtx[row][3] = -rows[row].dot(position) / volume;
        }
    }
};

template <class T>
struct TRotation3 : T {
    void getXDir(TVec3f& out) const { out = column(0); }
    void getYDir(TVec3f& out) const { out = column(1); }
    void getZDir(TVec3f& out) const { out = column(2); }
    void getScale(TVec3f& out) const { out.set(column(0).length(), column(1).length(), column(2).length()); }
    void setXYZDir(const TVec3f& x, const TVec3f& y, const TVec3f& z) {
        setColumn(0, x), setColumn(1, y), setColumn(2, z);
    }
    void mult33(const TVec3f& v, TVec3f& out) const { out = turned(v); }
};

template <class T>
struct TPosition3 : TRotation3<T> {
    TPosition3() = default;
    TPosition3(MtxPtr other) { set(other); }

    void getTrans(TVec3f& out) const { out = column(3); }
    void setTrans(const TVec3f& v) { setColumn(3, v); }
    void setTrans(f32 x, f32 y, f32 z) { setColumn(3, TVec3f(x, y, z)); }
};
} // namespace JGeometry

typedef JGeometry::TMatrix34<JGeometry::SMatrix34C<f32> > TMtx34f;
typedef JGeometry::TRotation3<TMtx34f> TRot3f;
typedef JGeometry::TPosition3<TMtx34f> TPos3f;

inline void PSMTXCopy(const Mtx from, MtxPtr to) { ((TPos3f*)to)->set(from); }
inline void PSMTXIdentity(MtxPtr matrix) { ((TPos3f*)matrix)->identity(); }
