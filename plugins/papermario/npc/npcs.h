// The pool of NPCs, and their step.
#pragma once

#include "plugins/papermario/runtime/maths.h"
#include "plugins/papermario/runtime/registry.h"
#include "plugins/papermario/terrain/rays.h"

namespace diorama::papermario {

constexpr std::int32_t npcSelf = -1, npcPartner = -4;
/// `PlayerStatus::flags` for jumping and for falling.
constexpr std::uint32_t playerJumping = 2, playerFalling = 4, playerAirborne = playerJumping | playerFalling;

struct NpcState {
    struct Slot {
        /// 0 while it is free.
        ObjectId object;
        /// Both null unless `MakeNpcs` made it.
        GuestPtr<NpcData> record;
        GuestPtr<Enemy> enemy;
        /// The object that made it, or 0.
        ObjectId spawner;
    };
    std::array<Slot, maxNpcs> slots;
};

inline void setBits(std::uint32_t& flags, std::uint32_t bits, bool on) {
    flags = on ? flags | bits : flags & ~bits;
}

NpcState::Slot& slotOf(Host& host, const Npc& npc);
Npc& createNpc(Host& host, const NpcBlueprint& blueprint);
void freeNpc(Host& host, Npc& npc);
Npc* findNpc(Host& host, std::int32_t id);
/// A fault if there is none.
Npc& requireNpc(Host& host, std::int32_t id);
/// An id, `NPC_SELF` or an address, as a script gives it. Null if there is none.
Npc* resolveNpc(Host& host, const Evt& script, std::int32_t word);
/// With no flip of its sprite.
void setYaw(Npc& npc, float yaw);

/// Moves `feet` along `yaw`, and back out of any wall that a ray `rise` above them meets.
std::optional<Hit> moveAgainstWall(Host& host, std::uint32_t channel, Vec3f& feet, float distance, float yaw,
                                   float diameter, float rise = 10.01f);
/// Whether a step of this NPC's would meet a wall.
bool isBlocked(Host& host, const Npc& npc, float distance, float yaw);
/// The nearest floor under two points beside `from`, or for the partner three round it.
std::optional<Hit> findFloor(Host& host, const Npc& npc, const Vec3f& from, float depth);
bool snapToFloor(Host& host, Npc& npc, float speed);
void collideWithWalls(Host& host, Npc& npc);
bool collideWithPlayer(Host& host, Npc& npc);
void collideWithNpcs(Host& host, Npc& npc);

void updateNpcs(Host& host);
/// Drawing turns their sprites, which the AI depends on.
void drawNpcs(Host& host);

void addNpcCalls(Registry& registry);
void addFollowCalls(Registry& registry);

} // namespace diorama::papermario
