#include "plugins/sm64/runtime/script.h"

#include "core/c/vm/step_meter.h"
#include "core/play/halt.h"
#include "plugins/sm64/calls/objects.h"
#include "plugins/sm64/runtime/build.h"
#include "plugins/sm64/runtime/debugging.h"
#include "plugins/sm64/runtime/flags.h"
#include "plugins/sm64/runtime/opcodes.h"
#include "plugins/sm64/runtime/pool.h"
#include "plugins/sm64/runtime/sizes.h"
#include "plugins/sm64/surfaces/surfaces.h"

namespace diorama::sm64 {
namespace {

/// Enough for the longest repeat that does not yield, with a dozen commands inside.
constexpr int mostCommandsInATurn = 500'000;
constexpr std::uint32_t wordBytes = 4;
constexpr std::uint64_t stepsPerCommand = 10;

enum class Then : std::uint8_t { GoOn, Yield };

class Interpreter {
public:
    Interpreter(Host& host, const c::RunSettings& settings)
        : host_(host), settings_(settings), random_(host.world.calls.random), object_(&host.current()),
          at_(object_->behavior) {}

    void run() try {
        jump(object_->curBhvCommand);
        const c::StepMeter turn;
        for (int count = 0; execute() == Then::GoOn; ++count)
            if (count == mostCommandsInATurn || turn.spent() > mostStepsInAFrame)
                throw c::Fault("this script never yields, so the game would hang; it needs a command that "
                               "ends the turn, such as END_LOOP, DELAY or BREAK");
        object_->curBhvCommand = next_;
    } catch (const c::Fault& fault) {
        throw Halt::at(host_.build.spanAt(at_), fault.what());
    }

private:
    std::uint32_t word(std::uint32_t index) const {
        return host_.memory.peek<std::uint32_t>(at_ + index * wordBytes);
    }
    std::int16_t high(std::uint32_t index) const { return static_cast<std::int16_t>(word(index) >> 16); }
    std::int16_t low(std::uint32_t index) const { return static_cast<std::int16_t>(word(index)); }
    std::uint8_t byte(int index) const { return static_cast<std::uint8_t>(first_ >> (24 - 8 * index)); }
    std::int16_t operand() const { return static_cast<std::int16_t>(first_); }

    c::Address field(const Object& owner, unsigned slot) const {
        if (slot >= rawDataSlots)
            throw c::Fault(fmt::format("there is no field 0x{:02X}; an object's fields are 0 to 0x{:02X}",
                                       slot, rawDataSlots - 1));
        return host_.pointerTo(owner).address + rawDataOffset + slot * wordBytes;
    }
    /// The field that a byte of the command names.
    template <class T>
    T get(int index = 1) const {
        return host_.memory.read<T>(field(*object_, byte(index)));
    }
    void setInt(std::uint32_t value) { host_.memory.write(field(*object_, byte(1)), value); }
    void setFloat(float value) { host_.memory.write(field(*object_, byte(1)), value); }

    void push(std::uint32_t value) {
        if (object_->bhvStackIndex >= object_->bhvStack.size())
            throw c::Fault("the script's stack of 8 entries overflows; a CALL or a loop takes one entry, and "
                           "a repeat takes two");
        object_->bhvStack[object_->bhvStackIndex++] = value;
    }
    std::uint32_t pop() {
        if (object_->bhvStackIndex - 1 >= object_->bhvStack.size())
            throw c::Fault("the script's stack is empty: no CALL, BEGIN_LOOP or BEGIN_REPEAT leads here");
        return object_->bhvStack[--object_->bhvStackIndex];
    }
    void jump(c::Address target) {
        const auto* script = host_.build.scripts.at(target);
        if (!script)
            throw c::Fault(
                fmt::format("the script goes on at 0x{:08X}, which is in no behaviour script", target));
        next_ = target;
        end_ = script->address + script->bytes;
    }

    Then execute() {
        c::StepMeter::count(stepsPerCommand);
        at_ = host_.ram.curBhvCommand = next_;
        first_ = word(0);
        const auto opcode = opcodeOf(first_);
        const auto after = next_ = at_ + wordsIn(opcode) * wordBytes;
        if (after > end_)
            throw c::Fault("the script ends in the middle of this command");
        debugged_.beforeCommand();
        const auto then = steer(opcode);
        debugged_.afterCommand();
        if (next_ == end_)
            throw c::Fault(
                "the script runs on past its last command; end it with BREAK, END_LOOP or DEACTIVATE");
        return then;
    }

    Then steer(Opcode opcode) {
        using enum Opcode;
        switch (opcode) {
        case CallNative: callNative(word(1)); break;
        case EndLoop:
            jump(pop());
            push(next_);
            return Then::Yield;
        case BeginLoop:
            push(next_);
            state().isLooping = true;
            break;
        case Call:
            push(next_);
            jump(word(1));
            break;
        case Goto: jump(word(1)); break;
        case Return: jump(pop()); break;
        case BeginRepeat: beginRepeat(operand()); break;
        case BeginRepeatUnused: beginRepeat(byte(1)); break;
        case EndRepeat: endRepeat(); return Then::Yield;
        case EndRepeatContinue: endRepeat(); break;
        case Delay: delay(operand()); return Then::Yield;
        case DelayVar: delay(get<std::int32_t>()); return Then::Yield;
        case Deactivate: object_->activeFlags = 0; [[fallthrough]];
        case Break:
        case BreakUnused: next_ = at_; return Then::Yield;
        default:
            if (!changeField(opcode) && !changeObject(opcode) && !spawnObjects(opcode))
                throw c::Fault(fmt::format("there is no behaviour command 0x{:02X}", byte(0)));
        }
        return Then::GoOn;
    }

    void beginRepeat(std::int32_t count) {
        push(next_);
        push(count);
    }
    void endRepeat() {
        const auto left = pop() - 1;
        const auto start = pop();
        if (left != 0) {
            jump(start);
            beginRepeat(static_cast<std::int32_t>(left));
        }
    }
    void delay(std::int64_t frames) {
        const bool waits = object_->bhvDelayTimer < frames - 1;
        object_->bhvDelayTimer = static_cast<std::int16_t>(waits ? object_->bhvDelayTimer + 1 : 0);
        next_ = waits ? at_ : next_;
    }

    SlotState& state() {
        const auto slot = slotAt(host_.pointerTo(*object_));
        if (slot == noSlot)
            throw c::Fault("gCurrentObject no longer points to an object in the pool");
        return host_.world.pool.slots[slot];
    }

    void callNative(c::Address function) {
        if (const auto* gap =
                function < c::Program::firstFunctionAddress ? c::gapAt(host_.program, function) : nullptr)
            throw c::Fault(gap->message);
        const bool isSetup = !state().isLooping;
        if (isSetup)
            host_.machine.beginSetup();
        auto outcome = host_.machine.callAddress(function, {}, settings_);
        if (isSetup)
            host_.machine.endSetup();
        if (outcome.kind != c::Outcome::Kind::Returned)
            refuse(std::move(outcome));
        // C may have moved either.
        object_ = &host_.current();
        state();
        if (host_.ram.curBhvCommand != at_)
            jump(host_.ram.curBhvCommand + wordsIn(Opcode::CallNative) * wordBytes);
    }
    [[noreturn]] void refuse(c::Outcome outcome) const {
        if (outcome.kind == c::Outcome::Kind::Cancelled)
            throw Halt();
        if (outcome.kind != c::Outcome::Kind::Trapped)
            throw c::Fault("this function ended the program");
        auto& trap = outcome.trap;
        const auto command = host_.build.spanAt(at_);
        if (!trap.span.file || trap.span.file.isBuiltIn())
            trap.span = command;
        else if (trap.span != command)
            trap.notes.push_back({command, "called from here"});
        throw Halt{std::move(trap)};
    }

    std::uint32_t shiftedRandom() { return random_.next() >> (high(1) & 31); }
    float scaledRandom() { return static_cast<float>(high(1)) * random_.nextFloat(); }

    bool changeField(Opcode opcode) {
        using enum Opcode;
        const std::int32_t number = operand();
        const auto real = static_cast<float>(number);
        const auto mask = first_ & 0xFFFF;
        switch (opcode) {
        case SetInt: setInt(number); break;
        case SetIntUnused: setInt(low(1)); break;
        case AddInt: setInt(get<std::uint32_t>() + number); break;
        case OrInt: setInt(get<std::uint32_t>() | mask); break;
        case OrLong: setInt(get<std::uint32_t>() | word(1)); break;
        case BitClear: setInt(get<std::uint32_t>() & (mask ^ 0xFFFF)); break;
        case SumInt: setInt(get<std::uint32_t>(2) + get<std::uint32_t>(3)); break;
        case SetRandomInt: setInt(truncated(scaledRandom()) + number); break;
        case SetIntRandShift: setInt(shiftedRandom() + number); break;
        case AddIntRandShift: setInt(get<std::uint32_t>() + number + shiftedRandom()); break;
        case LoadAnimations: setInt(word(1)); break;
        case SetFloat: setFloat(real); break;
        case AddFloat: setFloat(get<float>() + real); break;
        case SumFloat: setFloat(get<float>(2) + get<float>(3)); break;
        case SetRandomFloat: setFloat(scaledRandom() + real); break;
        case AddRandomFloat: setFloat(get<float>() + real + scaledRandom()); break;
        case AnimateTexture:
            if (number == 0)
                throw c::Fault("division by zero: the rate of ANIMATE_TEXTURE must not be 0");
            setInt(get<std::uint32_t>() + (host_.ram.globalTimer % number == 0 ? 1 : 0));
            break;
        case ParentBitClear: {
            const auto target = field(host_.object(object_->parentObj), byte(1));
            host_.memory.write(target, host_.memory.read<std::uint32_t>(target) & ~word(1));
            break;
        }
        default: return false;
        }
        return true;
    }

    /// Guest words are little-endian, so the first half of word 1 lies after the second.
    void setCylinder(Size radius, Size height) {
        setOperand(radius, wordBytes + 2);
        setOperand(height, wordBytes);
    }
    void setOperand(Size size, std::uint32_t offset) {
        setSize(host_.world, host_.memory, host_.pointerTo(*object_), size,
                {.address = at_ + offset, .isOperand = true});
    }
    void setPhysics(Object& object) const {
        const auto percent = [](std::int16_t value) { return static_cast<float>(value) / 100.0F; };
        object.oWallHitboxRadius = high(1);
        object.oGravity = percent(low(1));
        object.oBounciness = percent(high(2));
        object.oDragStrength = percent(low(2));
        object.oFriction = percent(high(3));
        object.oBuoyancy = percent(low(3));
    }

    void begin(Object& object) const {
        constexpr float signReach = 150;
        const auto& build = host_.build;
        if (object.behavior == build.roomedScripts[0] || object.behavior == build.roomedScripts[1])
            findRoom(host_, object);
        if (object.behavior == build.signScript)
            object.oCollisionDistance = signReach;
    }

    bool changeObject(Opcode opcode) {
        using enum Opcode;
        auto& object = *object_;
        auto& graphics = object.header.gfx;
        switch (opcode) {
        case Begin: begin(object); break;
        case Nop1:
        case Nop2:
        case Nop3:
        case Nop4: break;
        case SetModel: graphics.sharedChild = modelNode(host_, operand()); break;
        case Billboard: bits::set(graphics.node.flags, bits::billboard, true); break;
        case Hide: bits::set(graphics.node.flags, bits::invisible, true); break;
        case DisableRendering: bits::set(graphics.node.flags, bits::drawn, false); break;
        case Scale: graphics.scale.fill(static_cast<float>(operand()) / 100.0F); break;
        case Animate: startAnimation(host_, object, byte(1)); break;
        case SetHitboxWithOffset: setOperand(Size::DownOffset, 2 * wordBytes + 2); [[fallthrough]];
        case SetHitbox: setCylinder(Size::HitboxRadius, Size::HitboxHeight); break;
        case SetHurtbox: setCylinder(Size::HurtboxRadius, Size::HurtboxHeight); break;
        case SetInteractType: object.oInteractType = word(1); break;
        case SetInteractSubtype: object.oInteractionSubtype = word(1); break;
        case LoadCollisionData: object.collisionData = word(1); break;
        case SetPhysics: setPhysics(object); break;
        case SetHome:
            object.oHomeX = object.oPosX;
            object.oHomeY = object.oPosY;
            object.oHomeZ = object.oPosZ;
            break;
        case DropToFloor:
            object.oPosY = findFloor(host_, {object.oPosX, object.oPosY + 200, object.oPosZ}).height;
            object.oMoveFlags |= bits::onGround;
            break;
        default: return false;
        }
        return true;
    }

    Object& spawnChild() { return spawn(host_, *object_, static_cast<std::int32_t>(word(1)), word(2)); }

    bool spawnObjects(Opcode opcode) {
        using enum Opcode;
        switch (opcode) {
        case SpawnChild: spawnChild(); break;
        case SpawnObj: object_->prevObj = host_.pointerTo(spawnChild()); break;
        case SpawnChildWithParam: spawnChild().oBhvParams2ndByte = operand(); break;
        case SpawnWaterDroplet: spawnWaterDroplet(host_, *object_, word(1)); break;
        default: return false;
        }
        return true;
    }

    Host& host_;
    const c::RunSettings& settings_;
    Random& random_;
    Object* object_;
    /// The command being run, its first word, and the one to run after it.
    c::Address at_;
    std::uint32_t first_ = 0;
    c::Address next_ = 0;
    /// Of the array that `next_` is in.
    c::Address end_ = 0;
    const DebuggedTurn debugged_{host_, at_};
};

} // namespace

void runScript(Host& host, const c::RunSettings& settings) {
    Interpreter(host, settings).run();
}

} // namespace diorama::sm64
