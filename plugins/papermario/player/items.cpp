#include "plugins/papermario/player/items.h"

#include "plugins/papermario/evt/scripts.h"
#include "plugins/papermario/player/player.h"

#include <algorithm>
#include <cmath>

namespace diorama::papermario {
namespace {

constexpr std::int32_t decoration = 1, invisible = 2, firstGameFlag = -130'000'000;
/// The `ITEM_SPAWN_MODE_`s that make nothing once their flag is set.
constexpr std::int32_t onceOnly[]{0, 5, 6, 7, 8, 10, 11, 13, 14, 15, 17, 18, 21, 22};
constexpr float itemRadius = 13.5f;

struct Item {
    std::int32_t isLying, id, mode;
    /// The index of a game flag, or 0 for none.
    std::int32_t flag;
    Vec3f position;
};

using Items = std::array<Item, 256>;

/// Gives its slot, or -1 if it has been picked up for good. `word` is its flag, or that flag's index.
std::int32_t makeItem(Host& host, std::int32_t id, const Vec3f& position, std::int32_t mode,
                      std::int32_t word) {
    const bool isFlag = word >= firstGameFlag && word <= firstGameFlag + 10'000'000;
    const Item item{true, id & 0xFFFF, mode, isFlag ? word - firstGameFlag : std::max(word, 0), position};
    if (item.flag > 0 && std::ranges::count(onceOnly, item.mode) > 0 &&
        readVariable(host, nullptr, firstGameFlag + item.flag) != 0)
        return -1;
    auto& items = host.arena.at<Items>(host.world.items);
    auto* slot = std::ranges::find(items, 0, &Item::isLying);
    if (slot == items.end())
        host.fail("all {} item entities are in use", items.size());
    *slot = item;
    host.log(itemName(item.id));
    return static_cast<std::int32_t>(slot - items.begin());
}

/// Null unless one lies there.
Item* findItem(Host& host, std::int32_t slot) {
    auto& items = host.arena.at<Items>(host.world.items);
    const auto index = static_cast<std::size_t>(slot);
    return index < items.size() && items[index].isLying ? &items[index] : nullptr;
}

void removeItem(Host& host, std::int32_t slot) {
    if (auto* item = findItem(host, slot))
        item->isLying = false;
}

} // namespace

void startItems(Host& host) {
    host.world.items = host.arena.create<Items>();
}

void updateItems(Host& host) {
    if (!host.build.hasStandIn)
        return;
    const auto& player = host.ram.player;
    for (auto& item : host.arena.at<Items>(host.world.items)) {
        if (!item.isLying || item.mode == decoration || item.mode == invisible)
            continue;
        const float rise = item.position.y - player.pos.y;
        const float gap = std::hypot(item.position.x - player.pos.x, item.position.z - player.pos.z);
        if (rise < -2 * itemRadius || rise > static_cast<float>(player.colliderHeight) ||
            gap > itemRadius + static_cast<float>(player.colliderDiameter) / 4)
            continue;
        item.isLying = false;
        if (item.flag > 0)
            writeVariable(host, nullptr, firstGameFlag + item.flag, 1);
        host.log("picked up " + itemName(item.id));
    }
}

std::vector<LiveObject> lyingItems(const View& view) {
    std::vector<LiveObject> objects;
    for (const auto& item : view.arena.at<Items>(view.world.items))
        if (item.isLying && item.mode != invisible)
            objects.push_back({.type = "item",
                               .position = {item.position.x, item.position.y, item.position.z},
                               .speech = itemName(item.id)});
    return objects;
}

void addItemCalls(Registry& registry) {
    registry.action("MakeItemEntity", [](Args& args) {
        args.script.varTable[0] =
            makeItem(args.host, args.integer(0), args.point(1), args.integer(4), args.word(5));
    });
    registry.action("RemoveItemEntity", [](Args& args) { removeItem(args.host, args.integer(0)); });
    registry.function("make_item_entity",
                      [](Host& host, std::int32_t id, float x, float y, float z, std::int32_t mode,
                         std::int32_t, std::int32_t,
                         std::int32_t flag) { return makeItem(host, id, {x, y, z}, mode, flag); });
    registry.function("remove_item_entity_by_index",
                      [](Host& host, std::int32_t slot) { removeItem(host, slot); });
    registry.function("diorama_find_item", [](Host& host, std::int32_t slot, GuestPtr<Vec3f> position) {
        const auto* item = findItem(host, slot);
        if (item)
            host.at(position) = item->position;
        return item ? item->id : -1;
    });
    registry.function("diorama_move_item", [](Host& host, std::int32_t slot, GuestPtr<Vec3f> position) {
        if (auto* item = findItem(host, slot))
            item->position = host.at(position);
    });
}

} // namespace diorama::papermario
