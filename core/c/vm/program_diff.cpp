#include "core/c/vm/program_diff.h"

#include "core/c/vm/origin_tags.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace diorama::c {
namespace {

/// With a literal's value left out, and its id counted from the start of its function.
Instruction shapeOf(Instruction instruction, const Function& function) {
    if (instruction.op == Op::Literal) {
        instruction.imm = 0;
        instruction.extra -= static_cast<std::int32_t>(function.literals.first);
    }
    return instruction;
}

/// The initial bytes that no literal accounts for.
std::string unseededBytes(const Global& global) {
    auto bytes = global.initial;
    for (const auto& seed : global.seeds)
        if (seed.offset < bytes.size())
            std::fill_n(&bytes[seed.offset],
                        std::min<std::size_t>(widthOf(seed.storage), bytes.size() - seed.offset), '\0');
    bytes.erase(bytes.find_last_not_of('\0') + 1);
    return bytes;
}

bool sameSeeds(const Global& left, const Global& right) {
    return std::ranges::equal(left.seeds, right.seeds, [](const auto& one, const auto& other) {
        return one.offset == other.offset && one.storage == other.storage;
    });
}

class Comparison {
public:
    Comparison(const Program& before, const Program& after) : before_(before), after_(after) {
        diff_.instructions.assign(before.code.size(), noInstruction);
        diff_.literals.assign(before.literals.size() + 1, 0);
    }

    ProgramDiff run() && {
        if (before_.model != after_.model || before_.memory != after_.memory)
            refuse("the memory layout changed");
        compareRecords();
        compareGlobals();
        for (FunctionId id = 0; id < before_.functions.size(); ++id)
            compareFunction(id);
        return std::move(diff_);
    }

private:
    void refuse(std::string reason) {
        if (diff_.obstacle.empty())
            diff_.obstacle = std::move(reason);
    }

    void compareRecords() {
        for (const auto& [name, layout] : before_.recordLayouts)
            if (const auto now = after_.recordLayouts.find(name);
                now != after_.recordLayouts.end() && now->second != layout)
                refuse(fmt::format("the layout of '{}' changed", name));
    }

    void compareGlobals() {
        std::unordered_map<std::string_view, const Global*> byKey;
        for (const auto& global : before_.globals)
            byKey.emplace(global.key, &global);
        for (const auto& global : after_.globals) {
            if (const auto old = byKey.find(global.key); old != byKey.end())
                compareGlobal(*old->second, global);
            else
                diff_.newGlobals.push_back(&global);
        }
    }

    void compareGlobal(const Global& old, const Global& now) {
        if (old.address != now.address || old.size != now.size || old.layout != now.layout)
            refuse(fmt::format("the layout of '{}' changed", now.name));
        else if (!sameSeeds(old, now) || unseededBytes(old) != unseededBytes(now))
            refuse(fmt::format("the initial value of '{}' changed", now.name));
        else
            pairLiterals(old.literals, now.literals);
    }

    void compareFunction(FunctionId id) {
        const auto& old = before_.functions[id];
        if (id >= after_.functions.size() || after_.functions[id].key != old.key)
            return refuse("the new program was not compiled against the running one");
        const auto& now = after_.functions[id];
        if (!sameShape(old, now))
            return diff_.reshaped.push_back(id);
        pairLiterals(old.literals, now.literals);
        for (std::uint32_t step = 0; step < old.length; ++step) {
            diff_.instructions[old.entry + step] = now.entry + step;
            const auto& instruction = before_.code[old.entry + step];
            if (instruction.op != Op::Literal)
                continue;
            const auto changed = diff_.changedLiterals.find(static_cast<LiteralId>(instruction.extra));
            if (changed != diff_.changedLiterals.end())
                changed->second.instructions.push_back(old.entry + step);
        }
    }

    bool sameShape(const Function& old, const Function& now) const {
        if (old.length != now.length || old.registers != now.registers || old.frameBytes != now.frameBytes ||
            old.literals.count != now.literals.count)
            return false;
        for (std::uint32_t step = 0; step < old.length; ++step)
            if (shapeOf(before_.code[old.entry + step], old) != shapeOf(after_.code[now.entry + step], now))
                return false;
        return true;
    }

    void pairLiterals(LiteralRange old, LiteralRange now) {
        for (std::uint32_t ordinal = 0; ordinal < old.count; ++ordinal) {
            diff_.literals[old.first + ordinal] = now.first + ordinal;
            const auto before = before_.literals[old.first + ordinal - 1].value;
            const auto after = after_.literals[now.first + ordinal - 1].value;
            // By their bits, because the two zeros differ.
            if (Value::of(before).bits != Value::of(after).bits)
                diff_.changedLiterals[old.first + ordinal] = {before, after};
        }
    }

    const Program& before_;
    const Program& after_;
    ProgramDiff diff_;
};

} // namespace

ProgramDiff diffPrograms(const Program& before, const Program& after) {
    return Comparison(before, after).run();
}

} // namespace diorama::c
