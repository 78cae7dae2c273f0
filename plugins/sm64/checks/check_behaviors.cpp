// A behaviour script has no branches, so following it once shows all that it can do.
#include "plugins/sm64/checks/checks.h"

#include <algorithm>
#include <span>

namespace diorama::sm64 {
namespace {

constexpr int stackSize = 8;
/// Scripts that call each other many times over would take long to follow to the end.
constexpr int maxSteps = 100'000, maxStepsInAll = 2'000'000;

struct Place {
    const DataArray* script = nullptr;
    std::size_t index = 0;

    const Command& command() const { return script->commands[index]; }
    auto operator<=>(const Place&) const = default;
};

class Follower {
public:
    Follower(const Layout& layout, Diagnostics& diagnostics) : layout_(layout), diagnostics_(diagnostics) {}

    /// False once it has followed too much to go on to another script.
    bool follow(const DataArray& script) {
        stack_.clear();
        jumps_.clear();
        std::optional<Place> place = Place{&script};
        for (int steps = 0; place && steps < maxSteps; ++steps, ++stepsInAll_)
            place = place->index < place->script->commands.size() ? step(*place) : runOff(*place->script);
        return stepsInAll_ < maxStepsInAll;
    }

private:
    struct Frame {
        Place opener;
        int yieldsBefore = 0;
    };

    std::optional<Place> runOff(const DataArray& script) {
        if (!stack_.empty() && stack_.back().opener.command().name != "CALL")
            return unclosed();
        diagnostics_.warning(
            script.span,
            "'{}' runs on past its end; finish it with a loop, BREAK, DEACTIVATE, GOTO or RETURN",
            script.name);
        return std::nullopt;
    }

    std::optional<Place> unclosed() {
        const auto& opener = stack_.back().opener.command();
        diagnostics_.error(opener.span, "unbalanced loop: this {} has no {}", opener.name,
                           opener.name == "BEGIN_LOOP" ? "END_LOOP" : "END_REPEAT");
        return std::nullopt;
    }

    std::optional<Place> targetOf(const Command& jump) {
        const auto known = targets_.find(&jump);
        return known != targets_.end() ? known->second : targets_[&jump] = findTarget(jump);
    }

    std::optional<Place> findTarget(const Command& jump) const {
        const auto& argument = jump.arguments[0];
        const auto* script = layout_.findArray(argument.name, ArrayKind::BehaviorScript, jump.span.file);
        if (!script)
            return std::nullopt;
        const auto found =
            std::ranges::lower_bound(script->commands, argument.addend, {},
                                     [](const Command& own) { return std::int64_t{own.offset}; });
        if (found != script->commands.end() && found->offset == argument.addend)
            return Place{script, static_cast<std::size_t>(found - script->commands.begin())};
        diagnostics_.error(argument.span, "no command of '{}' starts at word {}", script->name,
                           argument.addend);
        return std::nullopt;
    }

    bool push(Place place) {
        stack_.push_back({place, yields_});
        int depth = 0;
        for (const auto& frame : stack_)
            depth += frame.opener.command().name.starts_with("BEGIN_REPEAT") ? 2 : 1;
        if (depth > stackSize)
            diagnostics_.error(place.command().span,
                               "this {} takes the script's stack to {} entries, but it has {}; a call and a "
                               "loop take one each, and a repeat two",
                               place.command().name, depth, stackSize);
        return depth <= stackSize;
    }

    std::optional<Frame> pop(const Command& closer, std::string_view opener) {
        if (!stack_.empty() && stack_.back().opener.command().name.starts_with(opener)) {
            const auto frame = stack_.back();
            stack_.pop_back();
            return frame;
        }
        if (!stack_.empty() && stack_.back().opener.command().name != "CALL")
            unclosed();
        else
            diagnostics_.error(closer.span, "unbalanced {}: this {} has no {}",
                               opener == "CALL" ? "call" : "loop", closer.name, opener);
        return std::nullopt;
    }

    std::optional<Place> jump(Place place) {
        std::vector<Place> state{place};
        for (const auto& frame : stack_)
            state.push_back(frame.opener);
        const auto [earlier, isNew] = jumps_.try_emplace(std::move(state), yields_);
        if (!isNew && earlier->second == yields_)
            diagnostics_.error(
                place.command().span,
                "this loop never yields, so the game hangs; put a DELAY in it, or use BEGIN_LOOP");
        return isNew ? targetOf(place.command()) : std::nullopt;
    }

    std::optional<Place> endRepeat(Place place) {
        const auto frame = pop(place.command(), "BEGIN_REPEAT");
        if (!frame)
            return std::nullopt;
        if (const auto& opener = frame->opener.command();
            frame->yieldsBefore == yields_ && opener.arguments[0].value.value_or(1) <= 0)
            diagnostics_.error(
                opener.span,
                "this loop never yields: its count wraps around to billions of rounds in one frame");
        return Place{place.script, place.index + 1};
    }

    /// Empty where there is no more to learn.
    std::optional<Place> step(Place place) {
        const auto& command = place.command();
        const auto& name = command.name;
        const Place next{place.script, place.index + 1};
        yields_ += name.starts_with("DELAY") || name == "END_REPEAT" ? 1 : 0;
        if (name == "CALL" || name.starts_with("BEGIN_"))
            return !push(place) ? std::nullopt : name == "CALL" ? targetOf(command) : next;
        if (name == "GOTO")
            return jump(place);
        if (name.starts_with("END_REPEAT"))
            return endRepeat(place);
        if (name == "RETURN") {
            const auto frame = pop(command, "CALL");
            return frame ? std::optional(Place{frame->opener.script, frame->opener.index + 1}) : std::nullopt;
        }
        if (name == "END_LOOP" && !pop(command, "BEGIN_LOOP"))
            return std::nullopt;
        if (name != "END_LOOP" && !name.starts_with("BREAK") && name != "DEACTIVATE")
            return name.empty() ? std::nullopt : std::optional(next);
        return stack_.empty() || isClosedLater(stack_.back().opener) ? std::nullopt : unclosed();
    }

    /// A script may stop inside a loop, as long as its text closes the loop.
    static bool isClosedLater(Place opener) {
        int depth = 0;
        for (const auto& command : std::span(opener.script->commands).subspan(opener.index))
            if ((depth += command.name.starts_with("BEGIN_") ? 1
                          : command.name.starts_with("END_") ? -1
                                                             : 0) == 0)
                return true;
        return false;
    }

    const Layout& layout_;
    Diagnostics& diagnostics_;
    std::vector<Frame> stack_;
    int yields_ = 0;
    int stepsInAll_ = 0;
    std::map<const Command*, std::optional<Place>> targets_;
    std::map<std::vector<Place>, int> jumps_;
};

} // namespace

void checkBehaviors(const Layout& layout, Diagnostics& diagnostics) {
    std::set<std::string_view> jumpedTo;
    std::set<std::string_view> spawned;
    for (const auto* array : layout.arrays)
        for (const auto& command : array->commands)
            for (const auto& argument : command.arguments)
                if (command.name != "CALL" && command.name != "GOTO")
                    spawned.insert(argument.name);
                else if (argument.name != array->name)
                    jumpedTo.insert(argument.name);
    Diagnostics found;
    Follower follower(layout, found);
    for (const auto* array : layout.arrays) {
        if (array->kind != ArrayKind::BehaviorScript)
            continue;
        const auto& commands = array->commands;
        const bool begins = !commands.empty() && (commands[0].name == "BEGIN" || commands[0].name.empty());
        const bool isPart =
            jumpedTo.contains(array->name) || (!commands.empty() && commands.back().name == "RETURN");
        if (!begins && isPart && !spawned.contains(array->name))
            continue;
        if (!begins)
            found.warning(array->span,
                          "'{}' does not start with BEGIN, so its objects go on OBJ_LIST_DEFAULT",
                          array->name);
        if (!follower.follow(*array)) {
            found.warning(
                array->span,
                "following the scripts takes more than {} steps, so those after '{}' are not checked",
                maxStepsInAll, array->name);
            break;
        }
    }
    // Scripts that share a part meet its faults once each.
    std::set<std::pair<Span, std::string>> reported;
    for (const auto& diagnostic : found.all())
        if (reported.emplace(diagnostic.span, diagnostic.message).second)
            diagnostics.add(diagnostic);
}

} // namespace diorama::sm64
