#include "plugins/sm64/export/disassemble.h"

#include "core/base/limits.h"
#include "core/base/text_file.h"
#include "exporters/symbols/symbols.h"
#include "plugins/sm64/export/decode_data.h"
#include "plugins/sm64/files/spelling.h"
#include "plugins/sm64/source/tables.h"

#include <algorithm>
#include <set>

namespace diorama::sm64 {
namespace {

struct Decoded {
    const CommandForm* form = nullptr;
    /// In words.
    std::size_t offset = 0;
    /// False if a byte that the macro leaves 0 is not, so that only bare words give the same bytes.
    bool isExact = true;
};

struct Decoding {
    ArrayKind kind = ArrayKind::BehaviorScript;
    std::vector<Decoded> commands;
    /// The byte where it stopped, and why; no reason if that is the end.
    std::size_t end = 0;
    std::string failure;
};

bool matchesExactly(const CommandForm& form, std::span<const std::uint32_t> words) {
    if (words.size() < form.words.size())
        return false;
    std::vector<std::uint32_t> fixed(words.begin(), words.begin() + std::ssize(form.words));
    for (const auto& operand : form.operands)
        fixed[operand.word] &= ~(operand.mask() << operand.shift);
    return fixed == form.words;
}

Decoding decode(ArrayKind kind, std::span<const std::uint32_t> words, std::size_t byteCount) {
    // A level command's second byte is its length.
    const int identifyingShift = kind == ArrayKind::LevelScript ? 16 : 24;
    Decoding decoding{kind};
    for (std::size_t at = 0; at < words.size(); decoding.end = at * 4) {
        Decoded found{.offset = at, .isExact = false};
        for (const auto& form : commandForms(kind))
            if (!form.isHackerOnly && !found.isExact &&
                form.words[0] >> identifyingShift == words[at] >> identifyingShift)
                found = {&form, at, matchesExactly(form, words.subspan(at))};
        if (!found.form)
            decoding.failure = fmt::format("0x{:08X} is not a command of {} scripts", words[at],
                                           kind == ArrayKind::LevelScript ? "level" : "behaviour");
        else if (const auto size = found.form->words.size() * 4; at * 4 + size > byteCount)
            decoding.failure = fmt::format("the file ends inside {}, which takes {} bytes and has {}",
                                           found.form->name, size, byteCount - at * 4);
        if (!decoding.failure.empty())
            break;
        decoding.commands.push_back(found);
        at += found.form->words.size();
    }
    return decoding;
}

bool endsScript(std::string_view name) {
    static const std::set<std::string_view> names{"END_LOOP", "BREAK",  "BREAK_UNUSED", "DEACTIVATE",
                                                  "GOTO",     "RETURN", "EXIT",         "JUMP"};
    return names.contains(name);
}

/// Fields of one slot differ in kind, and a command's name tells which kind it takes.
std::string fieldName(std::uint32_t slot, std::string_view command) {
    const bool takesFloat = command.ends_with("FLOAT");
    const bool isShared = (slot >= 0x1B && slot <= 0x22) || slot == 0 || slot == 0x49 || slot == 0x4A;
    const ObjectField* best = nullptr;
    for (const auto& field : objectFields())
        if (field.slot == static_cast<int>(slot) &&
            (!best || (takesFloat && best->kind != "F32" && field.kind == "F32")))
            best = &field;
    return best && !isShared ? best->name : fmt::format("0x{:02X}", slot);
}

class Printer {
public:
    Printer(const Decoding& decoding, std::span<const std::uint32_t> words, std::uint32_t base,
            const SymbolAddresses& symbols)
        : decoding_(decoding), words_(words), base_(base) {
        for (const auto& [name, address] : symbols)
            if (!findConstant(name))
                names_.emplace(address, name);
        for (bool isFirst = true; const auto& command : decoding.commands) {
            const auto address = addressOf(command);
            const auto named = names_.find(address);
            if (named != names_.end())
                scripts_[address] = named->second;
            else if (isFirst || command.form->name == "BEGIN")
                scripts_[address] = fmt::format("{}_{:08X}", isLevel() ? "script" : "bhv", address);
            isFirst = endsScript(command.form->name);
        }
    }

    std::string print() const {
        std::string source;
        int depth = 1;
        for (const auto& command : decoding_.commands) {
            if (const auto script = scripts_.find(addressOf(command)); script != scripts_.end()) {
                source += fmt::format("{}const {} {}[] = {{\n", source.empty() ? "" : "};\n\n",
                                      isLevel() ? "LevelScript" : "BehaviorScript", script->second);
                depth = 1;
            }
            const auto& name = command.form->name;
            depth = std::max(1, depth - (name.starts_with("END_") ? 1 : 0));
            source += fmt::format("{:{}}{},\n", "", 4 * depth, textOf(command));
            depth = std::min(9, depth + (name.starts_with("BEGIN_") || name == "AREA" ? 1 : 0));
        }
        return source + "};\n";
    }

private:
    bool isLevel() const { return decoding_.kind == ArrayKind::LevelScript; }
    std::uint32_t addressOf(const Decoded& command) const {
        return base_ + static_cast<std::uint32_t>(command.offset * 4);
    }

    std::string textOf(const Decoded& command) const {
        const auto& form = *command.form;
        std::vector<std::string> parts;
        if (!command.isExact) {
            for (const auto word : words_.subspan(command.offset, form.words.size()))
                parts.push_back(fmt::format("0x{:08X}", word));
            return fmt::format("/* {} */ {}", form.name, joinList(parts));
        }
        for (const auto& operand : form.operands)
            parts.push_back(operandText(
                form, operand, words_[command.offset + operand.word] >> operand.shift & operand.mask()));
        return fmt::format("{}({})", form.name, joinList(parts));
    }

    std::string addressText(std::uint32_t address) const {
        if (address != 0 && address - base_ < words_.size() * 4 && (address - base_) % 4 == 0) {
            const auto& [start, name] = *std::prev(scripts_.upper_bound(address));
            return start == address ? name : fmt::format("{} + {}", name, (address - start) / 4);
        }
        const auto named = names_.find(address);
        return named == names_.end() ? fmt::format("0x{:08X}", address) : named->second;
    }

    std::string operandText(const CommandForm& form, const Operand& operand, std::uint32_t value) const {
        static const std::map<std::string_view, std::string_view> prefixes{{"list", "OBJ_LIST_"},
                                                                           {"model", "MODEL_"},
                                                                           {"level", "LEVEL_"},
                                                                           {"layer", "LAYER_"},
                                                                           {"sequence", "SEQ_"}};
        if (operand.isAddress)
            return addressText(value);
        if (operand.name.starts_with("field"))
            return fieldName(value, form.name);
        if (operand.name == "acts")
            return spellActs(value);
        if (const auto prefix = prefixes.find(operand.name); prefix != prefixes.end())
            return constantName(prefix->second, value);
        if (operand.name == "bits" || operand.bits == 32)
            return fmt::format("0x{:0{}X}", value, operand.bits / 4);
        return std::to_string(operand.bits == 16 ? static_cast<std::int16_t>(value)
                                                 : static_cast<int>(value));
    }

    const Decoding& decoding_;
    std::span<const std::uint32_t> words_;
    std::uint32_t base_;
    std::map<std::uint32_t, std::string> names_;
    std::map<std::uint32_t, std::string> scripts_;
};

Span byteAt(FileId file, std::size_t offset) {
    return {file, static_cast<std::uint32_t>(offset), 1};
}

} // namespace

std::optional<std::string> disassembleProject(const Project& project, const AssembleOptions& options,
                                              const FileReader& files, Diagnostics& diagnostics) {
    const auto errorsBefore = diagnostics.errorCount();
    const auto file = project.files.back();
    const auto bytes = files.read(file);
    const auto symbols = readSymbols(options.symbols, files, diagnostics);
    if (project.files.size() != 1 || file.extension() != ".bin")
        diagnostics.error({file}, "disassemble takes one .bin file");
    else if (!bytes || bytes->empty())
        diagnostics.error({file}, "the file is empty");
    else if (bytes->size() > 8 * limits::megabyte)
        diagnostics.error({file}, "this file has {} bytes, but the console's memory is at most 8 MiB",
                          bytes->size());
    else if (options.base + std::uint64_t{bytes->size()} > std::uint64_t{1} << 32)
        diagnostics.error({file}, "the file does not fit above the base 0x{:X}", options.base);
    if (diagnostics.errorCount() != errorsBefore)
        return std::nullopt;

    if (const auto data = decodeData(*bytes, options.base)) {
        if (!data->cutAt)
            return data->source;
        diagnostics.error(byteAt(file, *data->cutAt),
                          "the file ends inside collision data, before its COL_END");
        return std::nullopt;
    }
    std::vector<std::uint32_t> words((bytes->size() + 3) / 4);
    for (std::size_t at = 0; at < bytes->size(); ++at)
        words[at / 4] |= std::uint32_t{static_cast<std::uint8_t>((*bytes)[at])} << (24 - 8 * (at % 4));
    const auto level = decode(ArrayKind::LevelScript, words, bytes->size());
    const auto behavior = decode(ArrayKind::BehaviorScript, words, bytes->size());
    // Almost any word passes for some behaviour command, so only those that a macro writes count for it.
    const auto exact = [](const Decoding& decoding) {
        const auto odd = std::ranges::find(decoding.commands, false, &Decoded::isExact);
        return odd == decoding.commands.end() ? decoding.end : odd->offset * 4;
    };
    const auto& best = level.end > exact(behavior) || level.failure.empty() ? level : behavior;
    if (!best.failure.empty()) {
        diagnostics.error(byteAt(file, best.end), "{}", best.failure);
        return std::nullopt;
    }
    if (const auto& last = best.commands.back(); !endsScript(last.form->name))
        diagnostics.warning(byteAt(file, last.offset * 4),
                            "the last script goes on past {}, so the file may be cut short", last.form->name);
    return Printer(best, words, options.base, symbols).print();
}

} // namespace diorama::sm64
