#pragma once

#include <JSystem/JGeometry/TVec.hpp>

enum Message { ACTMES_PUSH = 999 };

class LiveActor : public NameObj {
public:
    LiveActor(const char*);
    virtual void movement();
    f32 height() const { return mPosition.y; }

    u8 mUnknown[100];
    TVec3f mPosition;
};
