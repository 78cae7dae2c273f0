#include "plugins/srb2/lua/game/callback.h"

#include "core/play/debugger_pause.h"
#include "plugins/srb2/runtime/debugging.h"

#include <algorithm>

namespace diorama::srb2::lua {
namespace {

constexpr std::size_t mostFramesShown = 100, mostPartsShown = 500, longestText = 200;

/// Reads values in the debugger's copy of the world.
struct Viewer {
    const Definitions& definitions;
    std::shared_ptr<const StoppedWorld> world;

    /// Nothing is written through it.
    Heap heap() const { return {const_cast<Arena&>(world->arena), definitions.lua->heap}; }

    void addPairs(Offset table, std::vector<Variable>& parts) const {
        const auto view = heap();
        std::uint32_t place = 0;
        for (Node pair; parts.size() < mostPartsShown &&
                        !(pair = view.nextPair(view.at<Table>(table), place)).key.isNil();)
            parts.push_back(variable(pair.key.isString()
                                         ? std::string(view.textOf(pair.key).substr(0, longestText))
                                         : variable("", pair.key).value,
                                     pair.value));
    }

    Variable object(std::string name, Ref ref) const {
        auto made = objectVariable(std::move(name), definitions, world, ref);
        if (const auto* live = follow(world->arena, ref); live && live->customFields)
            made.parts = [viewer = *this, own = made.parts, custom = live->customFields] {
                std::vector<Variable> parts;
                viewer.addPairs(custom, parts);
                std::ranges::move(own(), std::back_inserter(parts));
                return parts;
            };
        return made;
    }

    Variable variable(std::string name, Value value) const {
        Variable made{std::move(name), std::string(typeNameOf(value)), std::string(typeNameOf(value))};
        switch (value.tag()) {
        case Tag::Cell: return variable(std::move(made.name), heap().at<Cell>(value.payload()).value);
        case Tag::Record: return object(std::move(made.name), Bridge::refOf(value));
        case Tag::Boolean: made.value = value.isTrue() ? "true" : "false"; break;
        case Tag::Number: made.value = std::to_string(value.number()); break;
        case Tag::String:
            made.value = fmt::format("\"{}\"", heap().textOf(value).substr(0, longestText));
            break;
        case Tag::Handle:
            made.value = fmt::format("{} {}", vocabulary().classes[value.extra()].name, value.index());
            break;
        case Tag::Table:
            made.parts = [viewer = *this, value] {
                std::vector<Variable> parts;
                viewer.addPairs(value.payload(), parts);
                return parts;
            };
            break;
        default: break;
        }
        return made;
    }
};

} // namespace

void Callback::reach(Span statement) const {
    if (!isWatched())
        return;
    scope_->settle();
    scope_->reach({statement.file, statement.offset});
}

std::span<const CallFrame> Callback::frames() const {
    const auto all = bridge_.vm.frames();
    auto end = all.size();
    for (const auto* inner = innermost_; inner != this; inner = inner->outer_)
        end = inner->firstFrame_;
    return all.subspan(firstFrame_, end - firstFrame_);
}

void Callback::describe(const std::shared_ptr<const StoppedWorld>& world,
                        std::vector<StackFrame>& stack) const {
    const Viewer viewer{bridge_.definitions, world};
    const auto own = frames();
    for (auto frame = own.rbegin(); frame != own.rend() && stack.size() < mostFramesShown; ++frame) {
        const auto& routine = *frame->routine;
        const auto place = frame->place();
        StackFrame shown{routine.name, routine.origins[place].span};
        for (const auto& local : routine.locals)
            if (local.first <= place && place < local.end) {
                std::erase_if(shown.locals,
                              [&](const Variable& hidden) { return hidden.name == local.name; });
                shown.locals.push_back(viewer.variable(local.name, frame->registers[local.place]));
            }
        const auto* cell = bridge_.vm.at<Closure>(frame->registers[-1].payload()).cells();
        for (const auto& capture : routine.captures)
            shown.locals.push_back(viewer.variable(capture.name, {Tag::Cell, *cell++}));
        shown.evaluate = [locals = shown.locals, viewer](std::string_view watch) {
            return evaluateWatch(watch, locals, viewer.definitions);
        };
        stack.push_back(std::move(shown));
    }
}

} // namespace diorama::srb2::lua
