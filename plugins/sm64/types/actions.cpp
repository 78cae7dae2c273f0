#include "plugins/sm64/types/actions.h"

#include "plugins/sm64/files/read.h"
#include "plugins/sm64/source/tables.h"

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
    ScriptTracer(const Reading& reading, const c::Outline& outline)
        : reading_(reading), outline_(outline), tracer_(outline, actionSyntax()) {}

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
                if (const auto* next = reading_.layout.findArray(command.arguments[0].name,
                                                                 ArrayKind::BehaviorScript, script.span.file))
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
        const auto text = reading_.texts.find(field.span.file);
        return text != reading_.texts.end() &&
               text->second->substr(field.span.offset, field.span.length) == "oAction";
    }

    void set(const Command& command) {
        const auto value = command.arguments[1].value;
        if (command.name != "SET_INT" || !value || !isStarting_)
            return tracer_.addNote(fmt::format("Its script also changes the action, with {}.", command.name));
        tracer_.describe(*value, {.span = command.span});
        tracer_.startIn(*value);
    }

    const Reading& reading_;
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

} // namespace

std::map<std::string, c::StateMachine, std::less<>> actionsOfScripts(const Level& level,
                                                                     const FileReader& files) {
    const auto& reading = readingOf(level);
    const c::Outline outline(codeOf(level), level.project.includePaths, files);
    std::map<std::string, c::StateMachine, std::less<>> all;
    for (const auto* array : reading.layout.arrays)
        if (array->kind == ArrayKind::BehaviorScript)
            if (auto machine = ScriptTracer(reading, outline).trace(*array); !machine.values.empty())
                all.emplace(array->name, std::move(machine));
    return all;
}

StateGraph stateGraphOf(const Level& level, const ObjectType& type, const FileReader& files) {
    const auto& reading = readingOf(level);
    const auto* script = reading.layout.findArray(type.key, ArrayKind::BehaviorScript);
    if (!script)
        return {.note = "It is one of the game's own, and has no source among the level's files."};
    auto graph = ScriptTracer(reading, c::Outline(codeOf(level), level.project.includePaths, files))
                     .trace(*script)
                     .graph;
    if (graph.states.empty() && graph.note.empty())
        graph.note = "It has no actions: its functions do not use oAction.";
    return graph;
}

} // namespace diorama::sm64
