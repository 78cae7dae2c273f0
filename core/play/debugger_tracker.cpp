#include "core/play/debugger_tracker.h"

#include "core/base/first_error.h"
#include "core/base/follow_lines.h"
#include "core/base/text_file.h"
#include "core/level/values.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace diorama {
namespace {

bool isNotANumber(const Value& value) {
    return std::isnan(numberOf(value).value_or(0));
}

/// An object that comes or goes has changed no field.
bool hasChanged(const Value& before, const Value& after) {
    return before != after && before != Value() && after != Value() &&
           !(isNotANumber(before) && isNotANumber(after));
}

} // namespace

void Tracker::beginFrame(std::uint32_t frame, DebuggedRun run) {
    if (run.files != run_.files)
        sources_.clear();
    run_ = std::move(run);
    frame_ = frame;
    trap_.reset();
    followOrders();
}

void Tracker::endFrame(const Diagnostics& diagnostics) {
    const auto* error = firstError(diagnostics);
    if (!error) {
        settle();
    } else {
        step_.reset();
        noteTrap();
        if (auto trap = std::exchange(trap_, std::nullopt)) {
            trap->message = error->message;
            trap->span = error->span;
            debugger_.showTrap(std::make_shared<const Pause>(std::move(*trap)));
        }
    }
    run_ = {.files = run_.files};
}

void Tracker::followOrders() {
    auto orders = debugger_.takeOrders();
    if (orders.settings) {
        settings_ = std::move(orders.settings);
        sources_.clear();
    }
    if (orders.replacesStep)
        step_ = orders.step ? std::optional(stepFromHere(*orders.step)) : std::nullopt;
    readFields();
}

Tracker::Step Tracker::stepFromHere(DebugStep step) const {
    Step planned;
    for (const auto* activity : stack_)
        planned.thread = planned.thread ? planned.thread : activity->thread();
    const auto depth = depthIn(planned.thread).value_or(0);
    planned.isFirst = depth == 0;
    planned.depth = step == DebugStep::Into  ? std::numeric_limits<int>::max()
                    : step == DebugStep::Out ? depth - 1
                                             : depth;
    return planned;
}

Value Tracker::read(ObjectId object, std::string_view field) const try {
    return run_.runtime->field(*run_.world, object, field);
} catch (const std::exception&) {
    // In mid-frame, an object may be half made.
    return {};
}

void Tracker::readFields() {
    objects_.reset();
    fields_.clear();
    for (const auto& [target, field] : settings_->fieldBreaks)
        if (const auto* object = find(target))
            fields_.push_back({object->id, field, read(object->id, field)});
}

const LiveObject* Tracker::find(const DebugTarget& target) {
    try {
        if (!objects_)
            objects_ = run_.runtime->frame(*run_.world).objects;
    } catch (const std::exception&) {
        return nullptr;
    }
    const auto found = std::ranges::find_if(*objects_, [&](const LiveObject& live) {
        return target.object ? live.id == *target.object
                             : target.placement && live.placement == target.placement;
    });
    return found == objects_->end() ? nullptr : &*found;
}

void Tracker::enter(const Activity& activity) {
    settle();
    stack_.push_back(&activity);
}

void Tracker::leave() {
    const bool stepsOutOfAll = step_ && step_->depth == 0 && depthIn(step_->thread);
    stack_.pop_back();
    if (stepsOutOfAll && depthIn(step_->thread).value_or(0) == 0)
        step_->depth = 1;
}

const Tracker::Source& Tracker::sourceOf(FileId file) {
    const auto [entry, isNew] = sources_.try_emplace(file);
    auto& source = entry->second;
    const auto text = isNew && file && !file.isBuiltIn() ? run_.files->read(file) : nullptr;
    if (!text)
        return source;
    for (const auto& line : lineSpans(file, *text))
        source.lineStarts.push_back(line.offset);
    for (const auto& breakpoint : settings_->breakpoints)
        if (breakpoint.file == file)
            source.breakLines.push_back(breakpoint.text ? followLine(*breakpoint.text, breakpoint.line, *text)
                                                        : breakpoint.line);
    return source;
}

std::uint32_t Tracker::lineOf(FileId file, std::uint32_t offset) {
    const auto& starts = sourceOf(file).lineStarts;
    return static_cast<std::uint32_t>(std::ranges::upper_bound(starts, offset) - starts.begin());
}

std::optional<ObjectId> Tracker::runningObject() const {
    for (auto activity = stack_.rbegin(); activity != stack_.rend(); ++activity)
        if (const auto object = (*activity)->object())
            return object;
    return std::nullopt;
}

std::optional<ObjectId> Tracker::objectAt(std::uint32_t address) const {
    for (const auto* activity : stack_)
        if (const auto object = activity->objectAt(address))
            return object;
    return std::nullopt;
}

bool Tracker::isChosenRunning() {
    if (!settings_->only)
        return true;
    const auto running = runningObject();
    if (!running || settings_->only->object)
        return running && running == settings_->only->object;
    // It may be younger than the list.
    if (!find({running}))
        objects_.reset();
    const auto* object = find({running});
    return object && object->placement && object->placement == settings_->only->placement;
}

std::optional<int> Tracker::depthIn(std::optional<std::uint32_t> thread) const {
    auto activity = std::ranges::find_if(stack_, [&](const auto* each) { return each->thread() == thread; });
    if (activity == stack_.end())
        return std::nullopt;
    int depth = 0;
    for (; activity != stack_.end(); ++activity)
        depth += (*activity)->depth();
    return depth;
}

void Tracker::reach(FileId file, std::uint32_t firstLine, std::uint32_t lastLine) {
    const auto isHere = [&](std::uint32_t line) { return firstLine <= line && line <= lastLine; };
    if (std::ranges::any_of(sourceOf(file).breakLines, isHere) && isChosenRunning())
        return stop(Pause::Reason::Breakpoint);
    if (!step_)
        return;
    const auto depth = step_->isFirst ? std::nullopt : depthIn(step_->thread);
    if (step_->isFirst ? isChosenRunning() : depth && *depth <= step_->depth)
        stop(Pause::Reason::Step);
}

void Tracker::noteReturn() {
    if (!step_ || step_->isFirst || step_->depth == std::numeric_limits<int>::max())
        return;
    if (const auto depth = depthIn(step_->thread); depth && *depth - 1 <= step_->depth)
        step_->depth = std::max(*depth - 1, 1);
}

void Tracker::settle() {
    if (fields_.empty())
        return;
    std::vector<std::string> changes;
    std::optional<ObjectId> changed;
    for (auto& field : fields_) {
        const auto before = std::exchange(field.value, read(field.object, field.name));
        if (!hasChanged(before, field.value))
            continue;
        changed = field.object;
        changes.push_back(fmt::format("{} changed from {} to {}", field.name, formatValue(before),
                                      formatValue(field.value)));
    }
    if (changed)
        stop(Pause::Reason::FieldChanged, joinList(changes, "; "), changed);
}

Pause Tracker::capture(Pause::Reason reason, std::optional<ObjectId> changed) {
    auto world = std::make_shared<StoppedWorld>(StoppedWorld{run_.runtime, Arena()});
    world->arena.restore(run_.world->snapshot());
    Pause pause{.reason = reason, .frame = frame_, .files = run_.files, .world = std::move(world)};
    for (auto activity = stack_.rbegin(); activity != stack_.rend(); ++activity)
        (*activity)->describe(pause.world, pause.stack);
    if (!pause.stack.empty() && pause.stack[pause.usersLevel()].isUsers())
        pause.span = pause.stack[pause.usersLevel()].span;
    objects_.reset();
    const auto running = runningObject();
    if (const auto* object = find({changed && !(running && pause.span.file) ? changed : running}))
        pause.object = *object;
    return pause;
}

void Tracker::noteTrap() noexcept try {
    if (!trap_ && !run_.stop.stop_requested())
        trap_ = capture(Pause::Reason::Trap, std::nullopt);
} catch (const std::exception&) {
    // The fault is still reported, only without its stack.
    trap_.reset();
}

void Tracker::stop(Pause::Reason reason, std::string message, std::optional<ObjectId> changed) {
    step_.reset();
    if (debugger_.isLetGo() || run_.stop.stop_requested())
        return;
    auto pause = capture(reason, changed);
    pause.message = std::move(message);
    debugger_.park(std::make_shared<const Pause>(std::move(pause)), run_.stop);
    followOrders();
}

} // namespace diorama
