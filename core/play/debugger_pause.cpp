#include "core/play/debugger_pause.h"

#include "core/base/text.h"
#include "core/level/values.h"

#include <algorithm>

namespace diorama {
namespace {

std::optional<Variable> fieldOf(const Pause& pause, std::string_view name) {
    if (!pause.object || !pause.world->runtime->hasField(name))
        return std::nullopt;
    try {
        const auto value = pause.world->runtime->field(pause.world->arena, pause.object->id, name);
        if (!std::holds_alternative<std::monostate>(value))
            return Variable{std::string(name), formatValue(value)};
    } catch (const std::exception& failure) {
        return Variable{.name = std::string(name), .value = failure.what(), .isError = true};
    }
    return std::nullopt;
}

const Variable* findNamed(const std::vector<Variable>& variables, std::string_view name) {
    const auto found = std::ranges::find(variables, name, &Variable::name);
    return found == variables.end() ? nullptr : &*found;
}

} // namespace

std::size_t Pause::usersLevel() const {
    const auto found = std::ranges::find_if(stack, [](const StackFrame& each) { return each.isUsers(); });
    return found == stack.end() ? 0 : static_cast<std::size_t>(found - stack.begin());
}

std::vector<Variable> Pause::objectFields() const {
    std::vector<Variable> fields;
    for (const auto& name : world->runtime->fieldNames())
        if (auto field = fieldOf(*this, name))
            fields.push_back(std::move(*field));
    return fields;
}

Variable Pause::evaluate(std::size_t level, std::string_view watch) const {
    const auto text = trim(watch);
    const auto* within = level < stack.size() ? &stack[level] : nullptr;
    if (const auto* local = within ? findNamed(within->locals, text) : nullptr)
        return *local;
    if (auto field = fieldOf(*this, text))
        return std::move(*field);
    auto result = within && within->evaluate
                      ? within->evaluate(text)
                      : Variable{.value = fmt::format("there is no '{}' here", text), .isError = true};
    result.name = text;
    return result;
}

} // namespace diorama
