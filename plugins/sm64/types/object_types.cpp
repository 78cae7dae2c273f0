#include "plugins/sm64/types/object_types.h"

#include "core/base/characters.h"
#include "core/base/text.h"
#include "core/base/words.h"
#include "core/c/preprocess/blank_out.h"
#include "plugins/sm64/checkout/usual_models.h"
#include "plugins/sm64/files/placements.h"
#include "plugins/sm64/models/model_library.h"
#include "plugins/sm64/runtime/stock.h"
#include "plugins/sm64/runtime/world.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

constexpr std::array<std::string_view, listCount> categories{
    "Player",          "Never updated", "Destructive",   "Never updated", "Actors",
    "Pushable actors", "Level objects", "Never updated", "Other objects", "Surfaces",
    "Poles",           "Spawners",      "Unimportant"};

constexpr std::string_view stockCategory = "The game's own";

/// The library's scripts that conformance cases pin.
constexpr std::array<std::string_view, 8> recordedScripts{
    "bhvStaticObject",  "bhvSpinAirborneWarp",   "bhvYellowCoin",         "bhvOneCoin",
    "bhvCoinFormation", "bhvCoinFormationSpawn", "bhvGoldenCoinSparkles", "bhvCoinSparkles"};

/// "bhvBigBat" gives "Big bat", and "bhvTTCCog" gives "TTC cog".
std::string titleFrom(std::string name) {
    if (name.starts_with("bhv") && name.size() > 3)
        name.erase(0, 3);
    std::ranges::replace(name, '_', ' ');
    std::string title;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const bool beforeLower = isLower(name[at + 1]);
        if (at > 0 && isUpper(name[at]) && name[at - 1] != ' ' && (beforeLower || isLower(name[at - 1])))
            title += ' ';
        title += beforeLower ? toLower(name.substr(at, 1)) : name.substr(at, 1);
    }
    return capitalised(trim(title));
}

Trust trustIn(const DataArray& script) {
    if (script.span.file == placeholderFile() || script.name == "bhvMario")
        return Trust::Approximate;
    const bool isRecorded =
        script.span.file.isBuiltIn() && std::ranges::count(recordedScripts, script.name) != 0;
    return isRecorded ? Trust::Recorded : Trust::FromSource;
}

const Command* firstCommand(const DataArray& script, std::string_view name) {
    const auto found = std::ranges::find(script.commands, name, &Command::name);
    return found == script.commands.end() ? nullptr : &*found;
}

const DataArray* writtenScript(const Build& build, std::string_view name) {
    for (const auto& file : build.compiled.scanned)
        if (const auto found = std::ranges::find(file->arrays, name, &DataArray::name);
            found != file->arrays.end() && !file->file.isBuiltIn())
            return &*found;
    return nullptr;
}

ObjectType describeScript(const Build& build, const DataArray& source, std::uint32_t list) {
    const auto category = list < listCount ? categories[list] : categories[1];
    return {.key = source.name,
            .title = titleFrom(source.name),
            .category = std::string(source.span.file.isBuiltIn() ? stockCategory : category),
            .help = c::commentAbove(build.textOf(source.span.file), source.span.offset),
            .trust = trustIn(source),
            .span = source.span,
            .fields = {{"name", source.name, source.span},
                       {"objList", std::int64_t{list},
                        source.commands.empty() ? source.span : source.commands[0].span}}};
}

/// The first function of its own script that is missing or broken.
const c::Gap* gapIn(const Build& build, const LinkedArray& script) {
    for (const auto& command : script.source->commands)
        if (command.name == "CALL_NATIVE")
            for (const auto& gap : c::gapsOf(build.program()))
                if (gap.name == command.arguments[0].name)
                    return &gap;
    return build.whyMissing(script.address);
}

std::vector<Model> modelsAtRest(const Build& build, const ModelLoad& model, const DataArray& script) {
    const auto* animations = firstCommand(script, "LOAD_ANIMATIONS");
    const auto* first = firstCommand(script, "ANIMATE");
    const auto* scale = firstCommand(script, "SCALE");
    auto models = build.library->atRest(model, animations ? animations->arguments[1].name : "",
                                        first ? first->arguments[0].value.value_or(0) : 0);
    for (auto& part : models) {
        part.scale = Vec3(scale ? static_cast<double>(scale->arguments[1].value.value_or(100)) / 100 : 1);
        part.offset *= part.scale;
        part.facesCamera = part.facesCamera || firstCommand(script, "BILLBOARD");
    }
    return models;
}

} // namespace

ObjectType describeType(const Build& build, const c::MemoryView& memory, const LinkedArray& script) {
    const auto first = script.bytes >= 4 ? memory.peek<std::uint32_t>(script.address) : UINT32_MAX;
    const auto list = first >> 24 == 0 ? first >> 16 : static_cast<std::uint32_t>(List::Default);
    const auto* written =
        build.whyMissing(script.address) ? writtenScript(build, script.source->name) : nullptr;
    auto type = describeScript(build, written ? *written : *script.source, list);
    if (const auto* gap = gapIn(build, script)) {
        type.whyNotRunning = gap->message;
        type.whereStopped = gap->error;
    } else if (script.source->span.file == placeholderFile()) {
        type.help = "The preview does not have this behaviour, so its objects do nothing.";
        type.whyNotRunning =
            "it is one of the game's own, and the level is not in a checkout that has its source";
    }
    return type;
}

std::vector<ObjectType> describeUnreachedTypes(const Build& build) {
    std::set<std::string_view> reached;
    for (const auto& script : build.scripts.all())
        reached.insert(script.source->name);
    std::vector<ObjectType> types;
    for (const auto& file : build.compiled.scanned)
        for (const auto& array : file->arrays) {
            if (array.kind != ArrayKind::BehaviorScript || file->file.isBuiltIn() ||
                !reached.insert(array.name).second)
                continue;
            const bool begins = !array.commands.empty() && array.commands[0].name == "BEGIN";
            const auto list = begins ? array.commands[0].arguments[0].value : std::nullopt;
            types.push_back(
                describeScript(build, array, static_cast<std::uint32_t>(list.value_or(int(List::Default)))));
        }
    return types;
}

void sortByCategory(std::vector<ObjectType>& types) {
    constexpr std::array order{List::GeneralActor, List::Pushable, List::Destructive, List::Level,
                               List::Surface,      List::PoleLike, List::Spawner,     List::Default};
    const auto rank = [&](const ObjectType& type) {
        const auto isIts = [&](List list) {
            return categories[static_cast<std::size_t>(list)] == type.category;
        };
        return std::pair(std::ranges::find_if(order, isIts), type.title);
    };
    std::ranges::sort(types, {}, rank);
}

void addUsualModels(const Build& build, std::vector<ObjectType>& types) {
    const auto usual = usualModelsOf(build.facts);
    for (auto& type : types) {
        const auto* script = writtenScript(build, type.key);
        const auto* own = script ? firstCommand(*script, "SET_MODEL") : nullptr;
        const auto named = usual->ofBehavior.find(type.key);
        const auto name = named != usual->ofBehavior.end() ? named->second : "MODEL_NONE";
        type.fields.push_back({"model", name});
        const auto load = usual->loads.find(own ? own->arguments[0].name : name);
        if (!script || load == usual->loads.end())
            continue;
        const auto here = build.loadedModels.find(load->second.number);
        const bool isLoaded = here != build.loadedModels.end() && here->second.source == load->second.source;
        type.help += fmt::format("{}Model: {}{}.", type.help.empty() ? "" : " ", load->first,
                                 isLoaded ? "" : ", which this level does not load");
        if (type.look.models.empty())
            type.look.models = modelsAtRest(build, load->second, *script);
    }
    build.library->storeRestingModels();
}

ObjectType waterBoxType() {
    return {.key = std::string(waterType),
            .title = "Water box",
            .category = std::string(stockCategory),
            .help = "Water up to its own height, from its corner to x2 and z2.",
            .trust = Trust::Recorded,
            .span = {FileId(":/sm64/commands.txt")}};
}

void makeTitlesUnique(std::vector<ObjectType>& types) {
    std::map<std::string, int> counts;
    for (const auto& type : types)
        ++counts[type.title];
    for (auto& type : types)
        if (type.title.empty() || counts[type.title] > 1)
            type.title = type.key;
}

} // namespace diorama::sm64
