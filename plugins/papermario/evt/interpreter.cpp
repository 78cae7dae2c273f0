#include "core/c/vm/step_meter.h"
#include "plugins/papermario/evt/debugging.h"
#include "plugins/papermario/evt/state.h"
#include "plugins/papermario/runtime/maths.h"

#include <algorithm>

namespace diorama::papermario {
namespace {

constexpr int maxNesting = 8;
/// This many steps of C, or of searching a script, count as a command.
constexpr std::uint64_t stepsPerCommand = 50;

/// How far an open switch has got, as `Evt::switchBlockState` stores it.
enum Progress : std::int8_t { GroupFailed = -2, GroupMatched = -1, Matched = 0, Searching = 1 };

bool isBetween(Op op, Op first, Op last) {
    return op >= first && op <= last;
}

int offsetFrom(Op first, Op op) {
    return static_cast<int>(op) - static_cast<int>(first);
}

/// `If` and `Case` list their comparisons in the same order.
bool compare(int comparison, std::int32_t left, std::int32_t right) {
    return std::array{left == right, left != right, left<right, left> right, left <= right,
                      left >= right}[comparison];
}

/// Carries out one command.
class Interpreter {
public:
    Interpreter(Host& host, Evt& script)
        : host_(host), script_(script), args_(host, script, !script.blocked),
          op_(static_cast<Op>(script.curOpcode)) {}

    Status run() {
        switch (op_) {
        case Op::Call: return call();
        case Op::WaitFrames:
        case Op::WaitSecs: return wait();
        case Op::Return:
        case Op::EndThread:
        case Op::EndChildThread: killScript(host_, script_); return Status::Finish;
        case Op::ExecWait: return waitForChild();
        case Op::End: host_.fail("the script runs past its End, into other data: put Return before it");
        case Op::Hang: host_.fail("opcode 94 is not a command that a script can run");
        default: break;
        }
        if (op_ <= Op::BreakLoop)
            repeat();
        else if (op_ <= Op::EndIf)
            branch();
        else if (op_ <= Op::EndSwitch)
            choose();
        else if (op_ <= Op::Divf || isBetween(op_, Op::BitwiseAnd, Op::BitwiseOrConst))
            calculate();
        else if (op_ <= Op::MallocArray)
            useMemory();
        else
            manage();
        return Status::Done;
    }

private:
    /// The first command ahead that `isGoal` takes and that is in no inner block, or the block's own end.
    Command seek(Op firstOpener, Op lastOpener, Op closer, std::string_view name,
                 bool (*isGoal)(Op) = nullptr) {
        int depth = 0;
        for (auto command = commandAt(host_, script_.ptrNextLine); command.op != Op::End;
             command = commandAt(host_, command.next)) {
            if (depth == 0 && (command.op == closer || (isGoal && isGoal(command.op))))
                return command;
            depth += isBetween(command.op, firstOpener, lastOpener) - (command.op == closer);
        }
        host_.fail("the game hangs here: no {} follows", name);
    }

    int open(std::int8_t& depth, std::string_view blocks) {
        if (depth < -1 || ++depth >= maxNesting)
            host_.fail("the game hangs here: more than {} {} are open; Goto and BreakLoop do not close them",
                       maxNesting, blocks);
        return depth;
    }

    int innermost(std::int8_t depth, std::string_view opener) {
        if (depth < 0 || depth >= maxNesting)
            host_.fail("the game hangs here: no {} is open", opener);
        return depth;
    }

    Status call() {
        if (args_.isFirst) {
            script_.callFunction = args_.required(0);
            script_.ptrReadPos += 4;
            --script_.curArgc;
            script_.blocked = true;
        }
        const auto function = host_.build.program().functionAt(script_.callFunction);
        if (!function)
            host_.fail("Call needs a function, but was given 0x{:X}", script_.callFunction);
        if (const auto* callable = host_.build.callables[*function])
            return (*callable)(args_);
        return host_
            .call(script_.callFunction,
                  {c::Value::of(host_.pointerTo(script_)), c::Value::of<std::int32_t>(args_.isFirst)})
            .as<Status>();
    }

    Status wait() {
        auto& frames = script_.functionTemp[0];
        if (!std::exchange(script_.blocked, true))
            frames = op_ == Op::WaitFrames ? args_.integer(0) : truncate(args_.real(0) * 30.0f + 0.5);
        if (frames == 0)
            return Status::Done;
        frames = static_cast<std::int32_t>(frames - 1U);
        return frames == 0 ? Status::DoneAndYield : Status::Block;
    }

    Status waitForChild() {
        auto& child =
            startFrom(host_, script_, args_.required(0), script_.priority + 1, evt_flag::runImmediately);
        if (script_.stateFlags && &child != &script_) {
            child.blockingParent = host_.pointerTo(script_);
            script_.childScript = host_.pointerTo(child);
            script_.stateFlags |= evt_flag::blockedByChild;
            script_.curOpcode = 0;
        }
        return Status::Finish;
    }

    void repeat() {
        if (op_ == Op::Goto) {
            const auto label = args_.integer(0);
            const auto index = std::ranges::find(script_.labelIndices, label) - script_.labelIndices.begin();
            if (label >= addressLimit && (index == 16 || !script_.labelPositions[index]))
                host_.fail("the game hangs here: the script has no Label({})", label);
            script_.ptrNextLine = label < addressLimit ? label : script_.labelPositions[index];
        } else if (op_ == Op::Loop) {
            const auto depth = open(script_.loopDepth, "loops");
            script_.loopStartTable[depth] = static_cast<std::int32_t>(script_.ptrNextLine);
            script_.loopCounterTable[depth] = args_.word(0);
        } else if (op_ == Op::BreakLoop) {
            script_.loopDepth = static_cast<std::int8_t>(innermost(script_.loopDepth, "Loop") - 1);
            script_.ptrNextLine = seek(Op::Loop, Op::Loop, Op::EndLoop, "EndLoop").next;
        } else if (op_ == Op::EndLoop) {
            const auto depth = innermost(script_.loopDepth, "Loop");
            if (countDown(script_.loopCounterTable[depth]))
                script_.ptrNextLine = script_.loopStartTable[depth];
            else
                --script_.loopDepth;
        }
    }

    /// Whether the loop goes round again.
    bool countDown(std::int32_t& counter) {
        if (counter >= -10'000'000)
            return counter == 0 || --counter != 0;
        const auto left = static_cast<std::int32_t>(readVariable(host_, &script_, counter) - 1U);
        writeVariable(host_, &script_, counter, left);
        return left != 0;
    }

    void branch() {
        bool goesOn = op_ == Op::EndIf;
        if (op_ <= Op::IfGe)
            goesOn = compare(offsetFrom(Op::IfEq, op_), args_.integer(0), args_.integer(1));
        else if (op_ <= Op::IfNotFlag)
            goesOn = ((args_.integer(0) & args_.word(1)) != 0) == (op_ == Op::IfFlag);
        bool (*const isElse)(Op) = [](Op op) { return op == Op::Else; };
        if (!goesOn)
            script_.ptrNextLine =
                seek(Op::IfEq, Op::IfNotFlag, Op::EndIf, "EndIf", op_ == Op::Else ? nullptr : isElse).next;
    }

    /// The game's searches see neither `CaseFlag` nor an inner `SwitchConst`.
    void skipCase() {
        script_.ptrNextLine = seek(Op::Switch, Op::Switch, Op::EndSwitch, "EndSwitch", [](Op op) {
                                  return isBetween(op, Op::CaseEq, Op::CaseRange) && op != Op::CaseFlag;
                              }).start;
    }
    void leaveSwitch() {
        script_.ptrNextLine = seek(Op::Switch, Op::Switch, Op::EndSwitch, "EndSwitch").start;
    }

    bool matches(std::int32_t value) {
        switch (op_) {
        case Op::CaseDefault: return true;
        case Op::CaseFlag: return value & args_.word(0);
        case Op::CaseRange: return args_.integer(0) <= value && value <= args_.integer(1);
        default: return compare(op_ <= Op::CaseGe ? offsetFrom(Op::CaseEq, op_) : 0, value, args_.integer(0));
        }
    }

    void choose() {
        if (op_ <= Op::SwitchConst) {
            const auto depth = open(script_.switchDepth, "switches");
            script_.switchBlockValue[depth] = op_ == Op::Switch ? args_.integer(0) : args_.word(0);
            script_.switchBlockState[depth] = Searching;
            return;
        }
        const auto depth = innermost(script_.switchDepth, "Switch");
        auto& progress = script_.switchBlockState[depth];
        const auto value = script_.switchBlockValue[depth];
        const bool isGrouped = op_ == Op::CaseOrEq || op_ == Op::CaseAndEq || op_ == Op::EndCaseGroup;
        if (op_ == Op::EndSwitch) {
            --script_.switchDepth;
        } else if (op_ == Op::BreakSwitch || (isGrouped ? progress == Matched : progress != Searching)) {
            leaveSwitch();
        } else if (op_ == Op::EndCaseGroup) {
            progress = progress == GroupMatched ? Matched : Searching;
            progress == Matched ? leaveSwitch() : skipCase();
        } else if (matches(value) && !(op_ == Op::CaseAndEq && progress == GroupFailed)) {
            progress = isGrouped ? GroupMatched : Matched;
        } else if (op_ == Op::CaseAndEq) {
            progress = GroupFailed;
            skipCase();
        } else if (progress != GroupMatched) {
            skipCase();
        }
    }

    void calculate() {
        if (op_ == Op::Setf)
            return args_.setReal(0, args_.real(1));
        if (isBetween(op_, Op::Addf, Op::Divf)) {
            const float left = args_.real(0), right = args_.real(1);
            return args_.setReal(0, std::array{left + right, left - right, left * right,
                                               left / right}[offsetFrom(Op::Addf, op_)]);
        }
        const bool isRaw = op_ == Op::SetConst || op_ == Op::BitwiseAndConst || op_ == Op::BitwiseOrConst;
        const auto operand = isRaw ? args_.word(1) : args_.integer(1);
        args_.set(0, op_ <= Op::SetConst ? operand
                                         : static_cast<std::int32_t>(combine(args_.integer(0), operand)));
    }

    std::int64_t combine(std::int64_t left, std::int64_t right) {
        switch (op_) {
        case Op::Add: return left + right;
        case Op::Sub: return left - right;
        case Op::Mul: return left * right;
        case Op::Div: return left / divisor(right);
        // The game adds a half to each side and truncates.
        case Op::Mod: return (left + (left < 0)) % divisor(right + (right < 0));
        default: return op_ <= Op::BitwiseAndConst ? left & right : left | right;
        }
    }

    std::int64_t divisor(std::int64_t value) {
        if (value == 0)
            host_.fail("division by zero");
        return value;
    }

    std::int32_t bufferWord(std::int32_t index) {
        if (!script_.buffer)
            host_.fail("the script has no buffer: put UseBuf or UseFBuf before this");
        return host_.memory.peek<std::int32_t>(script_.buffer + 4U * index);
    }

    void useMemory() {
        switch (op_) {
        case Op::UseBuf:
        case Op::UseFbuf: script_.buffer = args_.address(0); return;
        case Op::BufPeek: return args_.set(0, bufferWord(args_.integer(1)));
        case Op::FbufPeek: return args_.setReal(0, static_cast<float>(bufferWord(args_.integer(1))));
        case Op::UseArray: script_.array = args_.address(0); return;
        case Op::UseFlags: script_.flagArray = args_.address(0); return;
        case Op::MallocArray:
            script_.array = host_.allocate(4 * std::clamp<std::uint32_t>(args_.integer(0), 1, 1U << 28));
            return args_.set(1, static_cast<std::int32_t>(script_.array));
        default: break;
        }
        const bool isFloat = op_ > Op::UseFbuf;
        for (int index = 0; index < offsetFrom(isFloat ? Op::UseFbuf : Op::UseBuf, op_); ++index) {
            if (isFloat)
                args_.setReal(index, readFloatVariable(host_, &script_, bufferWord(0)));
            else
                args_.set(index, bufferWord(0));
            script_.buffer += 4;
        }
    }

    /// A thread ends at the first end of its kind, so threads of one kind cannot nest.
    void startThread(Op closer, std::string_view name) {
        const auto body = script_.ptrNextLine;
        script_.ptrNextLine = seek(Op::Fetch, Op::Fetch, closer, name).next;
        auto& thread =
            startFrom(host_, script_, body, script_.priority, evt_flag::runImmediately | evt_flag::thread);
        if (op_ == Op::ChildThread)
            thread.parentScript = host_.pointerTo(script_);
    }

    void unbind() {
        for (auto& trigger : host_.ram.triggers)
            if (host_.pointerTo(trigger).address == static_cast<Address>(script_.owner))
                trigger = {};
    }

    void manage() {
        switch (op_) {
        case Op::Exec: startFrom(host_, script_, args_.required(0), script_.priority, 0); return;
        case Op::ExecGetTid:
            return args_.set(1, startFrom(host_, script_, args_.required(0), script_.priority, 0).id);
        case Op::Thread: return startThread(Op::EndThread, "EndThread");
        case Op::ChildThread: return startThread(Op::EndChildThread, "EndChildThread");
        case Op::Jump: return restartScript(host_, script_, args_.required(0));
        case Op::KillThread: return killScript(host_, args_.integer(0));
        case Op::IsThreadRunning: return args_.set(1, findScript(host_, args_.integer(0)) != nullptr);
        case Op::BindTrigger:
        case Op::BindPadlock: return bindTrigger(args_, op_ == Op::BindPadlock);
        case Op::Unbind: return unbind();
        case Op::SetPriority: script_.priority = args_.integer(0); return;
        case Op::SetTimescale: script_.timeScale = args_.real(0); return;
        case Op::SetGroup: script_.groupFlags = args_.integer(0); return;
        case Op::SuspendGroup:
        case Op::ResumeGroup: return pauseGroup(host_, args_.integer(0), op_ == Op::SuspendGroup);
        case Op::SuspendOthers:
        case Op::ResumeOthers: return pauseGroup(host_, args_.integer(0), op_ == Op::SuspendOthers, &script_);
        case Op::SuspendThread:
        case Op::ResumeThread: return pauseScript(host_, args_.integer(0), op_ == Op::SuspendThread);
        case Op::DebugPrintVar: return host_.log(fmt::format("DebugPrintVar: {}", args_.integer(0)));
        case Op::DebugLog:
            if (host_.memory.canRead(args_.word(0), 1))
                host_.log(std::string(host_.memory.peekString(args_.word(0), 200)));
            return;
        case Op::SavePosition: script_.ptrSavedPos = args_.word(0); return;
        default: return;
        }
    }

    Host& host_;
    Evt& script_;
    Args args_;
    Op op_;
};

} // namespace

Status stepScript(Host& host, Evt& script, std::int32_t& budget) {
    const DebuggedScript debugged(host, script);
    for (const auto id = script.id;;) {
        if (script.curOpcode == 0) {
            const auto command = commandAt(host, script.ptrNextLine);
            script.curOpcode = static_cast<std::uint8_t>(command.op);
            script.curArgc = (command.next - command.arguments) / 4;
            script.ptrCurLine = command.start;
            script.ptrReadPos = command.arguments;
            script.ptrNextLine = command.next;
            script.blocked = false;
            debugged.beforeCommand();
        }
        host.blame = script.ptrCurLine;
        if (--budget < 0)
            host.fail("the game hangs here: this script never yields; put a Wait in its loop");
        if (host.observer.stop.stop_requested())
            throw Halt{};
        const c::StepMeter meter;
        const auto status = Interpreter(host, script).run();
        budget -= static_cast<std::int32_t>(meter.spent() / stepsPerCommand);
        debugged.afterCommand();
        if (script.id != id)
            return Status::Finish;
        if (status == Status::Done || status == Status::DoneAndYield)
            script.curOpcode = 0;
        if (status <= Status::DoneAndYield || status == Status::Finish)
            return status;
    }
}

} // namespace diorama::papermario
