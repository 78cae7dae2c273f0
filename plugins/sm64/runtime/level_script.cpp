#include "plugins/sm64/runtime/level_script.h"

#include "core/play/halt.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

constexpr int areaCount = 8;
constexpr std::size_t stackEntries = 32;
constexpr int mostCommands = 100'000;
/// What plain `OBJECT` writes. It also counts in act 6, whose bit it lacks.
constexpr std::uint8_t everyAct = 0x1F;

enum class LevelOpcode : std::uint8_t {
    Exit = 0x02,
    Jump = 0x05,
    JumpLink = 0x06,
    Return = 0x07,
    Call = 0x11,
    CallLoop = 0x12,
    Area = 0x1F,
    EndArea = 0x20,
    Object = 0x24,
    Mario = 0x25,
    MarioPos = 0x2B,
    Terrain = 0x2E,
    Rooms = 0x2F,
    MacroObjects = 0x39,
};

/// The script that no other leads to. Among several, one that has an area, and then one named as an entry.
const LinkedArray* findEntry(const Compiled& compiled) {
    std::set<std::string_view> targets;
    for (const auto& array : compiled.arrays)
        for (const auto& command : array.source->commands)
            if (command.name.starts_with("JUMP") && !command.arguments.empty() &&
                command.arguments.back().name != array.source->name)
                targets.insert(command.arguments.back().name);
    const auto rank = [&](const LinkedArray& array) {
        const auto& source = *array.source;
        return std::tuple(source.kind == ArrayKind::LevelScript, !targets.contains(source.name),
                          std::ranges::count(source.commands, "AREA", &Command::name) != 0,
                          source.name.ends_with("_entry"));
    };
    const auto best = std::ranges::max_element(compiled.arrays, {}, rank);
    return best != compiled.arrays.end() && best->source->kind == ArrayKind::LevelScript ? &*best : nullptr;
}

class LevelInterpreter {
public:
    LevelInterpreter(const Build& build, const c::MemoryView& memory) : build_(build), memory_(memory) {}

    LevelPlan run(const LinkedArray& entry) && try {
        plan_.entry = entry.source->span;
        at_ = entry.address;
        jump(at_);
        for (int count = 0; execute(); ++count)
            if (count == mostCommands)
                throw c::Fault("the level script loops without end, so the game would hang");
        return std::move(plan_);
    } catch (const c::Fault& fault) {
        throw Halt::at(build_.spanAt(at_), fault.what());
    }

private:
    std::uint32_t word(std::uint32_t offset) const {
        if (at_ + offset >= end_)
            throw c::Fault("the level script ends in the middle of this command");
        return memory_.peek<std::uint32_t>(at_ + offset / 4 * 4);
    }
    std::int16_t half(std::uint32_t offset) const {
        return static_cast<std::int16_t>(word(offset) >> (16 - 8 * (offset % 4)));
    }
    std::uint8_t byte(std::uint32_t offset) const {
        return static_cast<std::uint8_t>(word(offset) >> (24 - 8 * (offset % 4)));
    }
    Vec3s vector(std::uint32_t offset) const { return {half(offset), half(offset + 2), half(offset + 4)}; }
    Angle angle(std::uint32_t offset) const { return narrowed(half(offset) * 0x8000 / 180); }

    void jump(c::Address target) {
        const auto* array = build_.compiled.arrayAt(target);
        if (!array || array->source->kind != ArrayKind::LevelScript)
            throw c::Fault(
                fmt::format("the level script goes on at 0x{:08X}, which is in no level script", target));
        next_ = target;
        end_ = array->address + array->bytes;
    }

    /// False once the level is ready to play.
    bool execute() {
        using enum LevelOpcode;
        if (next_ >= end_)
            throw c::Fault("the level script runs on past its last command; end it with RETURN or EXIT");
        at_ = next_;
        const auto length = byte(1);
        if (length == 0 || length % 4 != 0)
            throw c::Fault(fmt::format("0x{:08X} is not a level command", word(0)));
        next_ = at_ + length;
        switch (static_cast<LevelOpcode>(byte(0))) {
        case Exit:
        case Call:
        case CallLoop: return false;
        case Jump: jump(word(4)); break;
        case JumpLink: link(word(4)); break;
        case Return:
            if (returns_.empty())
                return false;
            jump(returns_.back());
            returns_.pop_back();
            break;
        case Area: area_ = byte(2) < areaCount ? &plan_.areas[byte(2)] : area_; break;
        case EndArea: area_ = nullptr; break;
        case Object: placeObject(); break;
        case Mario: plan_.mario = {.behavior = word(8), .parameter = word(4), .model = byte(3)}; break;
        case MarioPos: placeMario(); break;
        case Terrain: setInArea(&AreaPlan::collision); break;
        case Rooms: setInArea(&AreaPlan::rooms); break;
        case MacroObjects: setInArea(&AreaPlan::macroObjects); break;
        // The rest load data, or set up music and warps.
        default: break;
        }
        return true;
    }

    void link(c::Address target) {
        if (returns_.size() == stackEntries)
            throw c::Fault(fmt::format("JUMP_LINK nests more than {} deep", stackEntries));
        returns_.push_back(next_);
        jump(target);
    }
    void setInArea(c::Address AreaPlan::* member) {
        if (area_)
            area_->*member = word(4);
    }
    void placeObject() {
        const auto acts = byte(2);
        if (area_ && (acts == everyAct || (acts >> (build_.settings.act - 1) & 1) != 0))
            area_->objects.push_back(
                {at_, word(20), word(16), byte(3), vector(4), {angle(10), angle(12), angle(14)}});
    }
    void placeMario() {
        plan_.startArea = byte(2);
        plan_.mario.placedBy = at_;
        plan_.mario.position = vector(6);
        plan_.mario.angles = {0, angle(4), 0};
    }

    const Build& build_;
    const c::MemoryView& memory_;
    LevelPlan plan_;
    AreaPlan* area_ = nullptr;
    std::vector<c::Address> returns_;
    c::Address at_ = 0, next_ = 0, end_ = 0;
};

} // namespace

LevelPlan runLevelScript(const Build& build, const c::MemoryView& memory) {
    const auto* entry = findEntry(build.compiled);
    return entry ? LevelInterpreter(build, memory).run(*entry) : LevelPlan();
}

} // namespace diorama::sm64
