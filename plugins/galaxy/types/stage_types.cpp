#include "plugins/galaxy/types/stage_types.h"

#include "plugins/galaxy/files/fields.h"
#include "plugins/galaxy/files/table_kinds.h"
#include "plugins/galaxy/types/built_in.h"
#include "plugins/galaxy/types/object_database.h"

#include <algorithm>
#include <set>

namespace diorama::galaxy {
namespace {

constexpr std::string_view notRun = "It does not act in the preview.";

std::string categoryOf(std::string_view table) {
    const auto* kind = findPlacementTable(table);
    return std::string(kind ? kind->category : "Rails");
}

ObjectType typeOf(const BuiltInType& known) {
    const bool isArea = known.table == "AreaObjInfo" || known.table == "CameraCubeInfo";
    ObjectType type{.key = std::string(known.name),
                    .title = std::string(known.title),
                    .category = categoryOf(known.table),
                    .help = fmt::format("{}{}{}", known.help, isArea ? " " : "", isArea ? notRun : ""),
                    .trust = isArea || known.name == startType ? Trust::Approximate : Trust::Recorded};
    for (const auto label : known.arguments)
        if (!label.empty())
            type.fieldMeanings.push_back({.name = fmt::format("Obj_arg{}", type.fieldMeanings.size()),
                                          .help = "The manual's table of gravity fields gives its values.",
                                          .label = std::string(label)});
    return type;
}

class TypeList {
public:
    explicit TypeList(std::vector<ObjectType>& types) : types_(types) {
        for (std::size_t index = 0; index < types.size(); ++index)
            indices_.emplace(types[index].key, index);
    }

    /// The one that has this key already, or else `fresh`, which no file defines.
    ObjectType& ensure(ObjectType fresh) {
        const auto [entry, isNew] = indices_.try_emplace(fresh.key, types_.size());
        if (isNew)
            types_.emplace_back(std::move(fresh)).span = {builtIn_};
        return types_[entry->second];
    }

    ObjectType& ensure(std::string_view name, std::string category, std::string_view help, Trust trust) {
        return ensure({std::string(name), std::string(name), std::move(category), std::string(help), trust});
    }

private:
    std::vector<ObjectType>& types_;
    std::map<std::string, std::size_t> indices_;
    FileId builtIn_{":/galaxy/built in"};
};

void describeFromDatabase(TypeList& list, const Stage& stage) {
    for (const auto& [name, known] : stage.database->objects) {
        if ((known.games >> (stage.game - 1) & 1) == 0)
            continue;
        auto& type = list.ensure(name, known.category, notRun, Trust::Approximate);
        // The user's own class may do something else than the game's object of that name.
        if (!type.span.file.isBuiltIn())
            continue;
        if (type.title == name && !known.title.empty() && known.title != name)
            type.title = fmt::format("{} ({})", known.title, name);
        if (!known.notes.empty() && type.title.ends_with(')'))
            type.help = known.notes + ' ' + type.help;
        if (!known.meanings[stage.game - 1].empty())
            type.fieldMeanings = known.meanings[stage.game - 1];
    }
}

} // namespace

void completeTypes(const Stage& stage, std::vector<ObjectType>& types) {
    TypeList list(types);
    for (const auto& known : builtInTypes())
        if (known.game == 0 || known.game == stage.game)
            list.ensure(typeOf(known));
    for (const auto& [name, body] : stage.bodies) {
        auto& type = body.collision
                         ? list.ensure(name, "Ground", "Its collision stands still.", Trust::FromSource)
                         : list.ensure(name, "Objects", notRun, Trust::Approximate);
        if (type.look.models.empty())
            type.look.models.push_back(body.model());
    }
    for (const auto& zone : std::span(stage.zones).subspan(1))
        list.ensure(zone.name, categoryOf(zoneTable), "Places a zone, with all that is in it.",
                    Trust::FromSource);
    if (stage.database)
        describeFromDatabase(list, stage);
    for (const auto& row : placedRows(stage))
        if (!row.text("name").empty())
            list.ensure(row.text("name"), categoryOf(row.table->name), notRun, Trust::Approximate);
}

} // namespace diorama::galaxy
