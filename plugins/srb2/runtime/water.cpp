#include "plugins/srb2/runtime/water.h"

#include "plugins/srb2/runtime/combat.h"
#include "plugins/srb2/runtime/objects.h"
#include "plugins/srb2/runtime/physics.h"
#include "plugins/srb2/runtime/stock.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

/// Its middle has just crossed the surface.
void splash(Game& game, Mobj& object, bool isLeaving) {
    constexpr Fixed leap = fixedDiv(780 * fracUnit, 457 * fracUnit);
    const auto depth =
        object.flipped() ? object.ceilingz - object.waterbottom : object.watertop - object.floorz;
    if (depth <= object.height >> 1)
        return;
    if (isLeaving && object.mom.z * object.up() > 0)
        object.mom.z = fixedMul(object.mom.z, leap);
    const auto surface = object.flipped() ? object.waterbottom : object.watertop;
    const bool wasAbove = (object.above(object.height >> 1) - object.mom.z - surface) * object.up() >= 0;
    const auto rising = object.mom.z * object.up();
    if (wasAbove ? rising < 0 : rising > 0 && isLeaving) {
        const auto drop = object.flipped() ? object.scaled(game.type(mt::splish).height) : 0;
        if (auto* spray = spawn(game, {object.pos.x, object.pos.y, surface - drop}, mt::splish)) {
            spray->setFlipped(object.flipped());
            setScale(*spray, object.scale);
        }
    }
    game.sound(&object, sfx::splish);
}

} // namespace

void checkWater(Game& game, Mobj& object) {
    const bool isFirstCheck = object.watertop == fixedMax;
    const auto before = object.eflags;
    object.watertop = object.waterbottom = object.pos.z - 1000 * fracUnit;
    object.eflags &= ~(mfe::underwater | mfe::touchWater);
    const auto middle = object.above(object.height >> 1);
    for (const auto& slab : game.ground.relief().room(object.sector).slabs) {
        if (!slab.has(Slab::Water) || slab.blocks(object.isPlayer))
            continue;
        const auto top = heightWithin(game.ground, slab.top, object, Extreme::Highest);
        const auto bottom = heightWithin(game.ground, slab.bottom, object, Extreme::Lowest);
        if (object.flipped() ? top < middle || bottom > object.top() : top < object.pos.z || bottom > middle)
            continue;
        object.watertop = top;
        object.waterbottom = bottom;
        if (object.flipped() ? object.pos.z < bottom : object.top() > top)
            object.eflags |= mfe::touchWater;
        if (object.flipped() ? middle > bottom : middle < top)
            object.eflags |= mfe::underwater;
    }
    if ((before ^ object.eflags) & mfe::underwater && !isFirstCheck &&
        (object.isPlayer || isPushable(game, object)))
        splash(game, object, before & mfe::underwater);
}

bool quench(Game& game, Mobj& object) {
    if (!object.has(mf::fire) || !(object.eflags & (mfe::underwater | mfe::touchWater)))
        return false;
    kill(game, object, nullptr, nullptr);
    return true;
}

void floatOnWater(Game& game, Mobj& skim) {
    checkWater(game, skim);
    const auto depth = skim.watertop - skim.pos.z;
    const auto speed = skim.units(game.info(skim).speed);
    setBits(skim.flags, mf::noGravity, depth >= 0);
    if (depth > 0 && depth > speed)
        skim.mom.z = speed;
    else if (-depth < skim.scaled(stepHeight))
        skim.pos.z = skim.watertop;
}

void keepUnderwater(Mobj& object) {
    if (object.type == mt::jetJaw && object.top() > object.watertop)
        object.pos.z = object.watertop - object.height;
}

bool hasWaterBelow(const Game& game, const Mobj& object, Fixed x, Fixed y) {
    return std::ranges::any_of(game.ground.relief().room(game.ground.sectorAt(x, y)).slabs,
                               [&](const Slab& slab) {
                                   return slab.has(Slab::Water) && slab.top.height >= object.floorz &&
                                          slab.top.height <= object.pos.z;
                               });
}

} // namespace diorama::srb2
