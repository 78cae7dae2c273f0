#include "plugins/papermario/checks/checks.h"
#include "plugins/papermario/files/contents.h"
#include "plugins/papermario/runtime/constants.h"

#include <algorithm>

namespace diorama::papermario {
namespace {

constexpr std::ptrdiff_t deepestNesting = 8;
constexpr std::ptrdiff_t mostLabels = 15;
constexpr std::int64_t mostScripts = 128;
constexpr std::size_t deepestChecked = 100;

struct BlockKind {
    std::string_view opener;
    std::string_view closer;
    Op end;
};

const BlockKind& kindOf(const Instruction& instruction) {
    static constexpr std::array<BlockKind, 5> kinds{{{"Loop", "EndLoop", Op::EndLoop},
                                                     {"Switch", "EndSwitch", Op::EndSwitch},
                                                     {"Thread", "EndThread", Op::EndThread},
                                                     {"ChildThread", "EndChildThread", Op::EndChildThread},
                                                     {"If", "EndIf", Op::EndIf}}};
    switch (static_cast<Op>(instruction.opcode)) {
    case Op::Loop:
    case Op::EndLoop:
    case Op::BreakLoop: return kinds[0];
    case Op::Thread:
    case Op::EndThread: return kinds[2];
    case Op::ChildThread:
    case Op::EndChildThread: return kinds[3];
    default: break;
    }
    return instruction.opcode >= static_cast<int>(Op::Switch) ? kinds[1] : kinds[4];
}

/// Empty unless the first argument is a plain number.
std::optional<std::int32_t> constantOf(const Instruction& instruction) {
    if (instruction.arguments.empty() || !instruction.arguments[0].isKnown || instruction.arguments[0].target)
        return std::nullopt;
    const auto word = static_cast<std::int32_t>(instruction.arguments[0].bits);
    return word > -20'000'000 ? std::optional(word) : std::nullopt;
}

class ScriptChecker {
public:
    ScriptChecker(const Script& script, Diagnostics& diagnostics)
        : script_(script), diagnostics_(diagnostics) {}

    void check() {
        const auto& variable = *script_.whole.variable;
        const auto end =
            std::ranges::find_if(script_.instructions, [](const auto& own) { return own.is(Op::End); });
        body_ = {script_.instructions.begin(), end};
        if (end == script_.instructions.end() && script_.brokenAt)
            diagnostics_.error(script_.whole.file->token(script_.brokenAt->first).site,
                               "this is not a command, and the game would run it as one");
        else if (end == script_.instructions.end())
            diagnostics_.error(variable.span, "{} has no End, so the game reads past it as it starts",
                               variable.name);
        for (const auto& instruction : body_)
            if (instruction.is(Op::Label))
                lastLabels_[constantOf(instruction)] = &instruction;
        for (const auto& instruction : body_) {
            if (open_.size() > deepestChecked) {
                diagnostics_.warning(
                    instruction.site,
                    "blocks nest more than {} deep here, so the rest of the script is not checked",
                    deepestChecked);
                return;
            }
            checkNesting(instruction);
            checkLabel(instruction);
            countStarts(instruction);
        }
        for (const auto* unclosed : open_)
            reportUnclosed(*unclosed);
    }

private:
    void reportUnclosed(const Instruction& opener) {
        diagnostics_.error(opener.site, "this {} has no {}", kindOf(opener).opener, kindOf(opener).closer);
    }

    void checkNesting(const Instruction& instruction) {
        const bool isInside = instruction.is(Op::Else) || instruction.is(Op::BreakLoop) ||
                              (instruction.opcode >= static_cast<int>(Op::CaseEq) &&
                               instruction.opcode <= static_cast<int>(Op::BreakSwitch));
        if (instruction.nesting() == 0 && !isInside)
            return;
        const auto& kind = kindOf(instruction);
        const auto isSame = [&](const Instruction* other) { return &kindOf(*other) == &kind; };
        const auto depth = std::ranges::count_if(open_, isSame);
        if (instruction.nesting() > 0) {
            if (depth == deepestNesting && (kind.end == Op::EndLoop || kind.end == Op::EndSwitch))
                diagnostics_.error(instruction.site, "the game hangs at a {} inside {} others", kind.opener,
                                   depth);
            open_.push_back(&instruction);
        } else if (depth == 0) {
            // The game passes over a spare EndIf.
            diagnostics_.add(
                {instruction.is(Op::EndIf) ? Severity::Warning : Severity::Error, instruction.site,
                 fmt::format("this {} is in no {}", isInside ? "command" : kind.closer, kind.opener)});
        } else if (!isInside) {
            for (; !isSame(open_.back()); open_.pop_back())
                reportUnclosed(*open_.back());
            open_.pop_back();
        }
    }

    void checkLabel(const Instruction& instruction) {
        if (instruction.is(Op::Label) && ++labelCount_ == mostLabels + 1)
            diagnostics_.error(instruction.site, "the game hangs at a script with more than {} labels",
                               mostLabels);
        const auto label = instruction.is(Op::Goto) ? constantOf(instruction) : std::nullopt;
        if (!label)
            return;
        // A thread collects the labels from its own start on.
        const auto thread = std::find_if(open_.rbegin(), open_.rend(), [](const auto* own) {
            return own->is(Op::Thread) || own->is(Op::ChildThread);
        });
        const auto* first = thread == open_.rend() ? body_.data() : *thread;
        const auto follows = [&](std::optional<std::int32_t> number) {
            const auto last = lastLabels_.find(number);
            return last != lastLabels_.end() && last->second >= first;
        };
        if (!follows(label) && !follows(std::nullopt))
            diagnostics_.error(instruction.site, "this {} has no Label({}), so the game hangs here",
                               thread == open_.rend() ? "script" : "thread", *label);
    }

    /// Scripts that are started with no wait between them are all alive at once.
    void countStarts(const Instruction& instruction) {
        const bool opensThread = instruction.is(Op::Thread) || instruction.is(Op::ChildThread);
        if (!opensThread && !instruction.is(Op::Exec) && !instruction.is(Op::ExecGetTid)) {
            started_ = mayWait(instruction) && !isInThread(&instruction) ? 0 : started_;
            return;
        }
        if (isInThread(&instruction) || hasReportedStarts_)
            return;
        std::int64_t times = 1;
        for (const auto* block : open_) {
            if (block->is(Op::Loop) && !waitsInside(*block))
                times = std::min(times * std::max(constantOf(*block).value_or(1), 1), mostScripts * 1000);
            else if (block != &instruction && !block->is(Op::Loop))
                return;
        }
        started_ += times;
        hasReportedStarts_ = started_ >= mostScripts;
        if (hasReportedStarts_)
            diagnostics_.error(instruction.site, "this makes {} scripts at once, but the game hangs past {}",
                               started_ + 1, mostScripts);
    }

    static bool mayWait(const Instruction& own) {
        return own.is(Op::WaitFrames) || own.is(Op::WaitSecs) || own.is(Op::ExecWait) || own.is(Op::Call) ||
               own.is(Op::BreakLoop) || own.is(Op::KillThread);
    }

    bool isInThread(const Instruction* except) const {
        return std::ranges::any_of(open_, [&](const auto* own) {
            return own != except && (own->is(Op::Thread) || own->is(Op::ChildThread));
        });
    }

    bool waitsInside(const Instruction& loop) {
        const auto known = waits_.find(&loop);
        return known != waits_.end() ? known->second : (waits_[&loop] = findWait(loop));
    }

    bool findWait(const Instruction& loop) const {
        int depth = 0;
        int threads = 0;
        for (const auto* own = &loop; own != body_.data() + body_.size() && (depth += own->nesting()) > 0;
             ++own) {
            threads += own->opcode >= static_cast<int>(Op::Thread) ? own->nesting() : 0;
            if (threads == 0 && mayWait(*own))
                return true;
        }
        return false;
    }

    const Script& script_;
    Diagnostics& diagnostics_;
    std::span<const Instruction> body_;
    std::vector<const Instruction*> open_;
    /// By number; with none, a label that may have any.
    std::map<std::optional<std::int32_t>, const Instruction*> lastLabels_;
    std::map<const Instruction*, bool> waits_;
    std::ptrdiff_t labelCount_ = 0;
    std::int64_t started_ = 0;
    bool hasReportedStarts_ = false;
};

void checkFloats(const ScannedFile& file, const c::WrittenVariable& variable, Diagnostics& diagnostics) {
    for (const auto* leaf : variable.leaves) {
        const auto word = static_cast<std::int32_t>(leaf->bits);
        if (!leaf->isKnown || !leaf->type->isInteger() || (word > -250'000'000 && word <= -220'000'000))
            continue;
        for (auto index = leaf->first; index < leaf->end; ++index)
            if (file.token(index).macro == "Float") {
                diagnostics.error(file.token(index).site,
                                  "a Float holds from -19531 to 9765.625; the game takes this "
                                  "one for a variable or a plain number");
                break;
            }
    }
}

} // namespace

void checkScripts(const Level& level, Diagnostics& diagnostics) {
    for (const auto& file : contentsOf(level).sources.files) {
        for (const auto& script : file->scripts)
            if (script.isUnderstood)
                ScriptChecker(script, diagnostics).check();
        for (const auto& variable : file->written->variables)
            checkFloats(*file, variable, diagnostics);
    }
}

} // namespace diorama::papermario
