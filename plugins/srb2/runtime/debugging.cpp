#include "plugins/srb2/runtime/debugging.h"

#include "core/base/text.h"
#include "core/level/values.h"
#include "core/play/debugger_pause.h"
#include "plugins/srb2/definitions/keys.h"
#include "plugins/srb2/runtime/view.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

using SharedWorld = std::shared_ptr<const StoppedWorld>;

std::vector<Variable> keysIn(const Definitions& definitions, Entry entry) {
    std::vector<Variable> variables;
    const auto keys = keysOf(entry.kind);
    for (std::size_t key = 0; key < keys.size(); ++key) {
        const auto value = valueOf(definitions, entry, key);
        const auto* names = namesOf(definitions, keys[key].meaning);
        const bool isNamed = names && !names->name(value).empty();
        variables.push_back(
            {std::string(keys[key].soc), isNamed ? names->name(value) : std::to_string(value)});
    }
    return variables;
}

} // namespace

Variable objectVariable(std::string name, const Definitions& definitions, const SharedWorld& world, Ref ref) {
    const auto* object = follow(world->arena, ref);
    if (!object)
        return {std::move(name), "none"};
    const auto parts = [&definitions, world, object] {
        std::vector<Variable> fields;
        for (const auto& field : traceFieldNames())
            fields.push_back(field == "target" || field == "tracer"
                                 ? objectVariable(field, definitions, world,
                                                  field == "target" ? object->target : object->tracer)
                                 : Variable{field, formatValue(world->runtime->field(
                                                       world->arena, object->self.id, field))});
        return fields;
    };
    return {std::move(name), definitions.typeNames.name(object->type), "mobj_t", parts};
}

Variable evaluateWatch(std::string_view watch, std::vector<Variable> variables,
                       const Definitions& definitions) {
    const bool isLocal = std::ranges::count(variables, watch, &Variable::name) != 0;
    if (const auto constant = isLocal ? std::nullopt : definitions.constant(watch))
        return {.value = std::to_string(*constant)};
    for (;;) {
        const auto name = trim(watch.substr(0, watch.find('.')));
        const auto found = std::ranges::find_if(
            variables, [&](const Variable& variable) { return equalsIgnoringCase(variable.name, name); });
        if (found == variables.end())
            return {.value = fmt::format("there is no '{}' here", name), .isError = true};
        if (watch.find('.') == std::string_view::npos)
            return *found;
        watch.remove_prefix(watch.find('.') + 1);
        variables = found->parts ? found->parts() : std::vector<Variable>();
    }
}

Span DebuggedState::lines() const {
    const auto* source = findSource(game_.definitions, {EntryKind::State, state_});
    if (!source)
        return {};
    auto block = source->span;
    if (source->insertAt.file == block.file && source->insertAt.offset > block.offset)
        block.length = source->insertAt.offset - block.offset;
    return block;
}

void DebuggedState::describe(const SharedWorld& world, std::vector<StackFrame>& stack) const {
    const auto& definitions = game_.definitions;
    const Entry state{EntryKind::State, state_};
    const auto* source = findSource(definitions, state);
    StackFrame frame{nameOf(definitions, state), source ? source->span : Span(), keysIn(definitions, state)};
    if (const auto action = definitions.state(state_).action; action != 0)
        frame.name += ": " + definitions.actionNames.name(action);
    const auto info = keysIn(definitions, {EntryKind::Type, object_.type});
    frame.locals.insert(frame.locals.end(), {objectVariable("actor", definitions, world, object_.self),
                                             objectVariable("target", definitions, world, object_.target),
                                             objectVariable("tracer", definitions, world, object_.tracer),
                                             {"info", definitions.typeNames.name(object_.type), "mobjinfo_t",
                                              [info] { return info; }}});
    frame.evaluate = [locals = frame.locals, &definitions](std::string_view watch) {
        return evaluateWatch(watch, locals, definitions);
    };
    stack.push_back(std::move(frame));
}

} // namespace diorama::srb2
