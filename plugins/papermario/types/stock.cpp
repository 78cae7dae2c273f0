#include "plugins/papermario/types/stock.h"

#include "plugins/papermario/files/placements.h"

#include <algorithm>

namespace diorama::papermario {
namespace {

struct Parameter {
    std::string_view label;
    std::string_view help;
    std::int64_t initial = 0;
};

struct Stock {
    /// A part of its name. The first entry that fits counts.
    std::string_view word;
    std::string_view category;
    std::string_view help;
    std::vector<Parameter> parameters = {};
};

const Stock* findStock(std::string_view type) {
    constexpr std::int64_t coin = 343;
    constexpr std::string_view still = "The preview shows it as a solid box that does nothing.";
    const Parameter held{"item", "What it gives.", coin};
    static const std::vector<Stock> all{
        {"Inert", "Blocks", "An emptied block. A hit starts its script."},
        {"HiddenPanel",
         "Scenery",
         "A spin jump nearby brings out its item.",
         {{"model", "The model of the floor that flips."}, {"item", "A Star Piece if this is left out."}}},
        {"Hidden", "Blocks", "Unseen until it is hit; then it gives its item.", {held}},
        {"YellowBlock", "Blocks", "A hit gives its item and empties it.", {held}},
        {"RedBlock", "Blocks", "A hit gives its badge and empties it.", {held}},
        {"Brick", "Blocks", "A hit breaks it and starts its script."},
        {"Multicoin", "Blocks", "Each hit gives a coin, up to ten or for about four seconds."},
        {"Hammer", "Hammer blocks", "The hammer or a spin jump breaks it, and starts its script."},
        {"Trigger", "Blocks", "A hit starts its script, and it vanishes."},
        {"PushBlock", "Blocks", "The hammer starts its script. The preview does not let it be pushed."},
        {"HeartBlock", "Blocks", "A hit starts its script.", {{"sparkles", "Not 0 for the other kind."}}},
        {"Block", "Blocks", "A hit starts its script."},
        {"SavePoint", "Blocks", "A hit offers to save."},
        {"RedSwitch", "Switches", "A jump onto it or the hammer starts its script, each time."},
        {"HugeBlue", "Switches", "A spin jump onto it starts its script, once."},
        {"BlueSwitch",
         "Switches",
         "A jump onto it or the hammer starts its script, once.",
         {{"reflection", "2 is a switch with a reflection, and 1 is that reflection."}}},
        {"Stomp", "Switches", "A spin jump onto it starts its script; it rises again after four seconds."},
        {"GiantChest", "Containers", "The talk button, from the front, gives its item.", {held}},
        {"Chest",
         "Containers",
         "The talk button, from the front, starts its script, which gives the item.",
         {{"item", "The game ignores it: the script gives the item."}}},
        {"Crate", "Containers", "A spin jump breaks it, and gives its item.", {{"item", "-1 for none.", -1}}},
        {"SimpleSpring", "Springs", "It throws the player up.", {{"height", "How high, in units.", 100}}},
        {"ScriptSpring", "Springs", "A step onto it starts its script, which moves the player."},
        {"Padlock", "Padlocks",
         "It falls off once a script sets ENTITY_FLAG_USED, and starts its own script."},
        {"Boarded", "Scenery", "A spin jump breaks it, and starts its script."},
        {"Rock", "Scenery", "Bombette breaks it; in the preview the hammer does."},
        {"Signpost", "Scenery", "The talk button starts its script."},
        {"ArrowSign", "Scenery", still, {{"angle", "Where it points, in degrees."}}},
        {"WarpPipe",
         "Scenery",
         still,
         {{"entry", "The map entry that comes out of it."},
          {"script", "The script that going in runs."},
          {"flag", "The index of the game flag that raises it."}}},
        {"Tweester", "Plants and others", still, {{"paths", "Its list of paths."}}},
        {"SpinningFlower",
         "Plants and others",
         still,
         {{"goal x", "Where it sends the player."}, {"goal y", ""}, {"goal z", ""}}},
        {"", "Plants and others", still},
    };
    if (!stockEntities().find(type))
        return nullptr;
    return &*std::ranges::find_if(
        all, [&](const Stock& stock) { return type.find(stock.word) != std::string::npos; });
}

} // namespace

std::vector<FieldSchema> stockParameters(std::string_view type) {
    std::vector<FieldSchema> schemas;
    const auto* stock = findStock(type);
    for (const auto& parameter : stock ? stock->parameters : std::vector<Parameter>()) {
        auto& schema = schemas.emplace_back(FieldSchema{.name = std::string(extraFields[schemas.size()]),
                                                        .minimum = INT32_MIN,
                                                        .maximum = INT32_MAX,
                                                        .help = std::string(parameter.help),
                                                        .fallback = parameter.initial,
                                                        .label = std::string(parameter.label)});
        if (parameter.label != "item")
            continue;
        schema.kind = FieldKind::Choice;
        schema.names = gameConstants("ITEM_");
        std::erase_if(schema.names,
                      [](const NamedValue& name) { return name.name.starts_with("ITEM_SPAWN_"); });
    }
    return schemas;
}

void describeStockEntity(ObjectType& type) {
    const auto& stock = *findStock(type.key);
    type.category = stock.category;
    type.help = stock.help;
    type.trust = Trust::Approximate;
    type.fieldMeanings = stockParameters(type.key);
    for (auto& meaning : type.fieldMeanings)
        meaning.fallback = std::int64_t{0};
}

} // namespace diorama::papermario
