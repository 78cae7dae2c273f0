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

void makeItem(Args& args) {
    auto& host = args.host;
    const auto word = args.word(5);
    const bool isFlag = word >= firstGameFlag && word <= firstGameFlag + 10'000'000;
    const Item item{true, args.integer(0) & 0xFFFF, args.integer(4),
                    isFlag ? word - firstGameFlag : std::max(word, 0), args.point(1)};
    if (item.flag > 0 && std::ranges::count(onceOnly, item.mode) > 0 &&
        readVariable(host, nullptr, firstGameFlag + item.flag) != 0) {
        args.script.varTable[0] = -1;
        return;
    }
    auto& items = host.arena.at<Items>(host.world.items);
    auto* slot = std::ranges::find(items, 0, &Item::isLying);
    if (slot == items.end())
        host.fail("all {} item entities are in use", items.size());
    *slot = item;
    args.script.varTable[0] = static_cast<std::int32_t>(slot - items.begin());
    host.log(itemName(item.id));
}

void removeItem(Args& args) {
    auto& items = args.host.arena.at<Items>(args.host.world.items);
    if (const auto index = static_cast<std::size_t>(args.integer(0)); index < items.size())
        items[index].isLying = false;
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
    registry.action("MakeItemEntity", makeItem);
    registry.action("RemoveItemEntity", removeItem);
}

} // namespace diorama::papermario
