// The commands of scripts, from `resources/sm64/commands.txt`.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace diorama::sm64 {

enum class ArrayKind : std::uint8_t { LevelScript, BehaviorScript, Collision, MacroObject, Trajectory };

inline bool isScript(ArrayKind kind) {
    return kind == ArrayKind::LevelScript || kind == ArrayKind::BehaviorScript;
}

/// The bits of a command that hold one parameter.
struct Operand {
    std::string name;
    std::size_t word = 0;
    int shift = 0;
    int bits = 0;
    bool isAddress = false;

    std::uint32_t mask() const { return 0xFFFFFFFFU >> (32 - bits); }
};

struct CommandForm {
    std::string name;
    /// One for each parameter of the macro. One that is dropped has no bits.
    std::vector<Operand> operands;
    /// The command with every operand 0.
    std::vector<std::uint32_t> words;
    bool isHackerOnly = false;
};

/// `kind` is a script.
const std::vector<CommandForm>& commandForms(ArrayKind kind);
const CommandForm* findForm(ArrayKind kind, std::string_view name);

/// A header that defines the commands as macros.
std::string commandMacros(ArrayKind kind);

} // namespace diorama::sm64
