#include "plugins/sm64/types/actions.h"

#include "plugins/sm64/checkout/sources.h"
#include "plugins/sm64/files/read.h"
#include "plugins/sm64/source/tables.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

c::StateSyntax actionSyntax() {
    return {.noun = "action",
            .variables = {"o->oAction", "gCurrentObject->oAction"},
            .setters = {{"cur_obj_change_action"},
                        {"cur_obj_unrender_set_action_and_anim", 1},
                        {"cur_obj_get_thrown_or_placed", 2},
                        {"obj_check_attacks", 1},
                        {"obj_handle_attacks", 1},
                        {"obj_move_for_one_second"}},
            .dispatchers = {"cur_obj_call_action_function"},
            .choosers = {"obj_update_standard_actions", "obj_set_knockback_action", "obj_set_squished_action",
                         "obj_check_floor_death", "cur_obj_set_action_table",
                         "cur_obj_progress_action_table"},
            .constants = findConstant};
}

class ScriptTracer {
public:
    ScriptTracer(const Layout& layout, const std::map<FileId, Bytes>& texts, const c::Outline& outline)
        : layout_(layout), texts_(texts), outline_(outline), tracer_(outline, actionSyntax()) {}

    c::StateMachine trace(const DataArray& script) {
        follow(script);
        if (!tracer_.values().empty())
            tracer_.startIn(0);
        return tracer_.finish();
    }

private:
    void follow(const DataArray& script) {
        if (!followed_.insert(&script).second)
            return;
        for (const auto& command : script.commands) {
            const auto& name = command.name;
            isStarting_ = isStarting_ && name != "BEGIN_LOOP" && !name.starts_with("BEGIN_REPEAT") &&
                          !name.starts_with("DELAY");
            if (name == "CALL_NATIVE")
                call(command.arguments[0]);
            else if (name.ends_with("_INT") && isAction(command.arguments[0]))
                set(command);
            else if (name == "CALL" || name == "GOTO")
                if (const auto* next = layout_.findArray(command.arguments[0].name, ArrayKind::BehaviorScript,
                                                         script.span.file))
                    follow(*next);
        }
    }

    void call(const Argument& native) {
        const auto* function = outline_.findFunction(native.name, {}, native.span.file);
        if (function && isStarting_)
            tracer_.traceStart(*function);
        else if (function)
            tracer_.trace(*function);
        else if (native.name.starts_with("bhv_"))
            tracer_.addNote(fmt::format("{} has no source among the level's files.", native.name));
    }

    bool isAction(const Argument& field) const {
        const auto text = texts_.find(field.span.file);
        return text != texts_.end() &&
               text->second->substr(field.span.offset, field.span.length) == "oAction";
    }

    void set(const Command& command) {
        const auto value = command.arguments[1].value;
        if (command.name != "SET_INT" || !value || !isStarting_)
            return tracer_.addNote(fmt::format("Its script also changes the action, with {}.", command.name));
        tracer_.describe(*value, {.span = command.span});
        tracer_.startIn(*value);
    }

    const Layout& layout_;
    const std::map<FileId, Bytes>& texts_;
    const c::Outline& outline_;
    c::StateTracer tracer_;
    std::set<const DataArray*> followed_;
    bool isStarting_ = true;
};

/// Collision and level scripts are large, and name no action.
std::vector<FileId> codeOf(const Level& level) {
    auto sources = level.project.files;
    for (const auto& file : readingOf(level).scanned)
        if (!file->hasFunctions)
            std::erase(sources, file->file);
    return sources;
}

/// Empty if the checkout has no such script either.
std::optional<StateGraph> graphInCheckout(const Project& project, const std::string& name,
                                          const FileReader& files) {
    const auto scripts = CheckoutSources(project, files, {}).scripts();
    const auto layout = layOut(scripts);
    const auto* script = layout.findArray(name, ArrayKind::BehaviorScript);
    if (!script)
        return std::nullopt;
    std::map<FileId, Bytes> texts;
    for (const auto& file : scripts)
        texts.insert(file->texts.begin(), file->texts.end());
    const auto index = indexOfCheckout(project.root);
    // The names of its actions are with the other constants of objects.
    std::vector sources{FileId(project.root + "/include/object_constants.h")};
    for (const auto& command : script->commands)
        if (command.name == "CALL_NATIVE")
            for (const auto& place : index->placesOf(command.arguments[0].name))
                if (place.file.name().ends_with(".inc.c") && std::ranges::count(sources, place.file) == 0)
                    sources.push_back(place.file);
    return ScriptTracer(layout, texts, c::Outline(sources, project.includePaths, files)).trace(*script).graph;
}

} // namespace

std::map<std::string, c::StateMachine, std::less<>> actionsOfScripts(const Level& level,
                                                                     const FileReader& files) {
    const auto& reading = readingOf(level);
    const c::Outline outline(codeOf(level), level.project.includePaths, files);
    std::map<std::string, c::StateMachine, std::less<>> all;
    for (const auto* array : reading.layout.arrays)
        if (array->kind == ArrayKind::BehaviorScript)
            if (auto machine = ScriptTracer(reading.layout, reading.texts, outline).trace(*array);
                !machine.values.empty())
                all.emplace(array->name, std::move(machine));
    return all;
}

StateGraph stateGraphOf(const Level& level, const ObjectType& type, const FileReader& files) {
    const auto& reading = readingOf(level);
    const auto* script = reading.layout.findArray(type.key, ArrayKind::BehaviorScript);
    std::optional<StateGraph> graph;
    if (script)
        graph = ScriptTracer(reading.layout, reading.texts,
                             c::Outline(codeOf(level), level.project.includePaths, files))
                    .trace(*script)
                    .graph;
    else if (reading.layout.facts->isOfCheckout())
        graph = graphInCheckout(level.project, type.key, files);
    if (!graph)
        return {.note = "It is one of the game's own, and has no source among the level's files."};
    if (graph->states.empty() && graph->note.empty())
        graph->note = "It has no actions: its functions do not use oAction.";
    return *graph;
}

} // namespace diorama::sm64
