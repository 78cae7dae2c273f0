// A row of a JMap table, and what actors read from their placement's.
#pragma once

class JMapInfoIter {
public:
    JMapInfoIter(const JMapInfo* table = nullptr, s32 row = -1) : mInfo(table), mIndex(row) {}

    bool isValid() const { return mInfo && mIndex >= 0; }
    template <typename T>
    bool getValue(const char* column, T* out) const { return read(column, out); }

    /// Only a handle: there is nothing at this address.
    const JMapInfo* mInfo;
    s32 mIndex;

private:
    bool read(const char* column, f32* out) const { return Preview::readFloat(*this, column, out); }
    bool read(const char* column, const char** out) const { return Preview::readText(*this, column, out); }
    template <typename T>
    bool read(const char* column, T* out) const {
        s32 value;
        return Preview::readInteger(*this, column, &value) && (*out = value, true);
    }
};

namespace Preview {
/// In a row, -1 stands for "not set".
template <typename T>
bool readIfSet(const JMapInfoIter& row, const char* column, T* out) {
    s32 value;
    return readInteger(row, column, &value) && value != -1 && (*out = value, true);
}
inline bool readIfSet(const JMapInfoIter& row, const char* column, bool* out) {
    s32 value;
    return readInteger(row, column, &value) && (*out = value != -1, true);
}
template <typename T>
T* unset(T* out) { return *out = -1, out; }
inline bool* unset(bool* out) { return *out = false, out; }

inline bool readVector(const JMapInfoIter& row, const char* x, const char* y, const char* z, TVec3f* out) {
    return readFloat(row, x, &out->x) && readFloat(row, y, &out->y) && readFloat(row, z, &out->z);
}
}

namespace MR {
inline bool isValidInfo(const JMapInfoIter& row) { return row.isValid(); }
inline bool getObjectName(const char** out, const JMapInfoIter& row) { return row.getValue("name", out); }
inline bool isEqualObjectName(const JMapInfoIter& row, const char* name) {
    const char* own;
    return getObjectName(&own, row) && isEqualString(own, name);
}
inline bool getJMapInfoLinkID(const JMapInfoIter& row, s32* out) { return row.getValue("l_id", out); }
inline bool getJMapInfoGroupID(const JMapInfoIter& row, s32* out) {
    return Preview::readIfSet(row, "GroupId", out) || Preview::readIfSet(row, "ClippingGroupId", out);
}
inline bool getJMapInfoTrans(const JMapInfoIter& row, TVec3f* out) {
    return Preview::readVector(row, "pos_x", "pos_y", "pos_z", out) && (Preview::leaveZone(row, out), true);
}
inline bool getJMapInfoRotate(const JMapInfoIter& row, TVec3f* out) {
    bool isRead = Preview::readVector(row, "dir_x", "dir_y", "dir_z", out);
    Preview::turnWithZone(row, out);
    return isRead;
}
inline bool getJMapInfoScale(const JMapInfoIter& row, TVec3f* out) {
    return Preview::readVector(row, "scale_x", "scale_y", "scale_z", out);
}
inline s32 getPlacedZoneId(const JMapInfoIter& row) { return Preview::zoneOf(row); }
inline bool isConnectedWithRail(const JMapInfoIter& row) {
    s32 id;
    return Preview::readIfSet(row, "CommonPath_ID", &id);
}

#define DIORAMA_EACH_ARGUMENT(macro) macro(0) macro(1) macro(2) macro(3) macro(4) macro(5) macro(6) macro(7)
#define DIORAMA_OBJECT_ARGUMENT(n)                                                                           \
    template <typename T>                                                                                    \
    bool getJMapInfoArg##n##NoInit(const JMapInfoIter& row, T* out) {                                        \
        return Preview::readIfSet(row, "Obj_arg" #n, out);                                                   \
    }                                                                                                        \
    template <typename T>                                                                                    \
    bool getJMapInfoArg##n##WithInit(const JMapInfoIter& row, T* out) {                                      \
        return Preview::readIfSet(row, "Obj_arg" #n, Preview::unset(out));                                   \
    }
DIORAMA_EACH_ARGUMENT(DIORAMA_OBJECT_ARGUMENT)
}
