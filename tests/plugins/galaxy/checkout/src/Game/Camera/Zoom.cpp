#include "Game/Util/ObjUtil.hpp"

void MR::zoomCamera() {}
