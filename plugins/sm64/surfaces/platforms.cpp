// Carries whatever stands on a moving object.
#include "plugins/sm64/calls/access.h"
#include "plugins/sm64/surfaces/surfaces.h"

namespace diorama::sm64 {

Vec3f displacedBy(const Object& platform, Vec3f point) {
    point[0] += platform.oVelX;
    point[2] += platform.oVelZ;
    const auto turn = narrowed(angularVelocity(platform));
    if (turn == Vec3s{})
        return point;
    const auto now = narrowed(faceAngles(platform));
    const auto before = narrowed(Vec3i{now[0] - turn[0], now[1] - turn[1], now[2] - turn[2]});
    const auto local = rotatedBack(rotationAndTranslation(before, {}), difference(point, placeOf(platform)));
    return sum(placeOf(platform), rotated(rotationAndTranslation(now, {}), local));
}

void carryMario(Host& host, const Object& platform) {
    auto& mario = host.ram.mario;
    mario.pos = displacedBy(platform, mario.pos);
    mario.faceAngle[1] = narrowed(std::int64_t{mario.faceAngle[1]} + platform.oAngleVelYaw);
}

void moveMarioWithPlatform(Host& host) {
    if (!(host.ram.timeStopState & stop_bit::active) && host.ram.marioObject && host.ram.marioPlatform)
        carryMario(host, host.object(host.ram.marioPlatform));
}

void findMarioPlatform(Host& host) {
    if (!host.ram.marioObject)
        return;
    auto& mario = marioOf(host);
    const auto floor = findFloor(host, placeOf(mario));
    const auto isStanding = floor.surface && std::abs(mario.oPosY - floor.height) < 4;
    host.ram.marioPlatform = mario.platform = isStanding ? floor.surface->object : GuestPtr<Object>{};
}

} // namespace diorama::sm64
