#include "core/base/text_file.h"
#include "plugins/papermario/export/binary.h"
#include "plugins/papermario/export/regions.h"
#include "plugins/papermario/files/contents.h"
#include "plugins/papermario/runtime/constants.h"

#include <algorithm>

namespace diorama::papermario {
namespace {

std::string spellFloat(double value, std::string_view suffix) {
    auto text = suffix.empty() ? fmt::format("{}", value) : fmt::format("{}", static_cast<float>(value));
    return text + (text.find_first_of(".e") == std::string::npos ? ".0" : "") + std::string(suffix);
}

std::string spellInteger(std::int32_t value) {
    return value > -0x10000 && value < 0x10000 ? std::to_string(value)
                                               : fmt::format("0x{:08X}", static_cast<std::uint32_t>(value));
}

/// A variable, a `Float` or a number.
std::string spellArgument(std::int32_t word) {
    constexpr std::array kinds{"LocalVar", "MapVar",   "LocalFlag", "MapFlag",  "AreaFlag",
                               "GameFlag", "AreaByte", "GameByte",  "ArrayVar", "ArrayFlag"};
    if (word == INT32_MIN)
        return "MAKE_ENTITY_END";
    // Beyond 24 bits, a float does not hold every step.
    if (const auto steps = std::int64_t{word} + 230'000'000; std::abs(steps) <= 10'000'000)
        return fmt::format("Float({})", spellFloat(static_cast<double>(steps) / 1024, ""));
    if (word > -20'000'000 || word <= -220'000'000)
        return spellInteger(word);
    const auto kind = static_cast<std::size_t>((-word - 20'000'000) / 20'000'000);
    const auto index = word + 30'000'000 + static_cast<std::int32_t>(kind) * 20'000'000;
    return kind == 0 && index >= 0 && index < 16 ? fmt::format("LVar{:X}", index)
                                                 : fmt::format("{}({})", kinds[kind], index);
}

class Writer {
public:
    Writer(const Image32& image, const SymbolAddresses& symbols) : image_(image) {
        for (const auto& [name, address] : symbols)
            if (address > 0xFFFF)
                names_.emplace(address, name);
        regions_ = findRegions(image_, names_);
    }

    std::string write() {
        std::string body;
        for (const auto& [offset, region] : regions_) {
            current_ = offset;
            body += fmt::format("\n{} = {};\n", declarator(offset), initialiser(offset, region));
        }
        std::string text = "#include \"common.h\"\n#include \"map.h\"\n#include \"entity.h\"\n";
        text += declarations_.empty() ? "" : "\n";
        for (const auto& [name, line] : declarations_)
            text += line + ";\n";
        return text + body;
    }

private:
    std::string_view bytesAt(std::uint32_t offset, std::uint32_t size) const {
        return image_.bytes.substr(offset, size);
    }
    bool isZero(std::uint32_t offset, std::uint32_t size) const {
        return bytesAt(offset, size).find_first_not_of('\0') == std::string::npos;
    }

    /// Empty unless the region is one string of plain characters, with its padding.
    std::string_view textIn(std::uint32_t offset, const Region& region) const {
        const auto bytes = bytesAt(offset, region.size);
        const auto text = bytes.substr(0, bytes.find('\0'));
        const auto length = static_cast<std::uint32_t>(text.size());
        const bool isPlain = std::ranges::all_of(text, [](char letter) {
            return isIdentifier({&letter, 1}) || (letter >= '0' && letter <= '9') || letter == ' ';
        });
        return region.typeName.empty() && isPlain && length / 4 * 4 + 4 == region.size &&
                       isZero(offset + length, region.size - length)
                   ? text
                   : "";
    }

    std::string declarator(std::uint32_t offset) const {
        const auto& region = regions_.at(offset);
        if (region.typeName.empty())
            return fmt::format("{} {}[]", textIn(offset, region).empty() ? "s32" : "char", region.name);
        const bool isArray = region.typeName == "NpcData" && region.size > gameType("NpcData").size();
        return fmt::format("{} {}{}", region.typeName, region.name, isArray ? "[]" : "");
    }

    /// The name for an address, declared if it must be; empty if it has none. `form` declares one outside.
    std::string nameOf(std::uint32_t address, std::string_view form = "extern s32 {}[]") {
        if (const auto offset = image_.offsetOf(address); offset && regions_.contains(*offset)) {
            if (*offset > current_)
                declarations_[regions_.at(*offset).name] = "extern " + declarator(*offset);
            return regions_.at(*offset).name;
        }
        const auto named = names_.find(address);
        if (named == names_.end())
            return {};
        if (!stockEntities().files.front()->written->declared.contains(named->second))
            declarations_.emplace(named->second, fmt::format(fmt::runtime(form), named->second));
        return named->second;
    }

    std::string initialiser(std::uint32_t offset, const Region& region) {
        if (const auto text = textIn(offset, region); !text.empty())
            return fmt::format("\"{}\"", text);
        std::string lines;
        const auto end = offset + region.size;
        if (region.typeName == "EvtScript") {
            lines = evtScript(offset, end);
        } else if (region.typeName == "EntityScript") {
            lines = entityScript(offset, end);
        } else if (region.typeName == "NpcGroupList") {
            for (auto at = offset; at + 12 < end; at += 12)
                lines += fmt::format("    {},\n", group(at));
            lines += "    {}\n";
        } else if (region.typeName.empty()) {
            for (auto at = offset; at < end; at += 4)
                lines +=
                    fmt::format("{}{},{}", (at - offset) % 16 == 0 ? "    " : " ", argument(image_.word(at)),
                                (at - offset) % 16 == 12 || at + 4 == end ? "\n" : "");
        } else {
            const auto& type = gameType(region.typeName);
            if (region.size == type.size())
                return value(offset, type, "");
            for (auto at = offset; at < end; at += type.size())
                lines += fmt::format("    {},\n", value(at, type, "    "));
        }
        return "{\n" + lines + "}";
    }

    std::string argument(std::uint32_t word) {
        const auto name = nameOf(word);
        return name.empty() ? spellArgument(static_cast<std::int32_t>(word)) : fmt::format("Ref({})", name);
    }

    std::string evtScript(std::uint32_t at, std::uint32_t end) {
        std::string lines;
        std::vector<std::size_t> depths{1};
        for (; at < end; at += 8 + 4 * image_.word(at + 4)) {
            const Instruction instruction{image_.word(at)};
            std::vector<std::string> words;
            for (std::uint32_t index = 0; index < image_.word(at + 4); ++index) {
                const auto word = image_.word(at + 8 + 4 * index);
                const auto callee =
                    index == 0 && instruction.is(Op::Call) ? nameOf(word, "API_CALLABLE({})") : "";
                words.push_back(callee.empty() ? argument(word) : callee);
            }
            if (instruction.nesting() < 0 && depths.size() > 1)
                depths.pop_back();
            const bool isBranch =
                instruction.is(Op::Else) || (instruction.opcode >= static_cast<int>(Op::CaseEq) &&
                                             instruction.opcode <= static_cast<int>(Op::CaseRange));
            constexpr std::size_t deepestIndent = 16;
            lines.append(4 * std::min(depths.back() - (isBranch && depths.size() > 1 ? 1 : 0), deepestIndent),
                         ' ');
            const auto macro = evtCommand(image_.word(at))->macro;
            if (macro.empty())
                lines += fmt::format("EVT_CMD({}, {}),\n", instruction.opcode, joinList(words));
            else
                lines += words.empty() ? fmt::format("{}\n", macro)
                                       : fmt::format("{}({})\n", macro, joinList(words));
            if (instruction.nesting() > 0)
                depths.push_back(depths.back() +
                                 (instruction.is(Op::Switch) || instruction.is(Op::SwitchConst) ? 2 : 1));
        }
        return lines;
    }

    std::string entityScript(std::uint32_t at, std::uint32_t end) {
        std::string lines;
        while (at < end) {
            const auto& [macro, count] = *entityCommand(image_.word(at));
            at += 4 + 4 * static_cast<std::uint32_t>(count);
            const auto last = image_.word(at - 4);
            auto words = count == 0 ? "" : nameOf(last, "void {}(Entity* entity)");
            if (count != 0 && words.empty())
                words = count == 2 && last == 0 ? "nullptr" : spellInteger(static_cast<std::int32_t>(last));
            if (count == 2)
                words += ", " + spellInteger(static_cast<std::int32_t>(image_.word(at - 8)));
            lines += count == 0 ? fmt::format("    {}\n", macro) : fmt::format("    {}({})\n", macro, words);
        }
        return lines;
    }

    std::string group(std::uint32_t at) {
        const auto records = regions_.find(image_.word(at + 4) - image_.base);
        if (records == regions_.end() || records->second.size != image_.word(at) * gameType("NpcData").size())
            return value(at, gameType("NpcGroup"), "    ");
        const auto battle = static_cast<std::int16_t>(image_.word(at + 8) >> 16);
        const auto stage = static_cast<std::int16_t>(image_.word(at + 8));
        const auto& name = records->second.name;
        return stage != 0    ? fmt::format("NPC_GROUP({}, {}, {})", name, battle, stage - 1)
               : battle != 0 ? fmt::format("NPC_GROUP({}, {})", name, battle)
                             : fmt::format("NPC_GROUP({})", name);
    }

    std::string scalar(std::uint32_t offset, const c::Type& type) {
        const auto word = image_.word(offset / 4 * 4) << offset % 4 * 8;
        if (type.isFloating())
            return spellFloat(std::bit_cast<float>(word), "f");
        const auto shift = 32 - type.size() * 8;
        if (!type.isPointer())
            return spellInteger(type.isSigned ? static_cast<std::int32_t>(word) >> shift
                                              : static_cast<std::int32_t>(word >> shift));
        const bool isFunction = type.base->is(c::TypeKind::Function);
        const auto name = nameOf(
            word, !isFunction ? (type.base->name == "EvtScript" ? "extern EvtScript {}" : "extern s32 {}[]")
                  : type.base->base->is(c::TypeKind::Void) ? "void {}(Entity* entity)"
                                                           : "s32 {}(Entity* entity)");
        if (name.empty())
            return fmt::format("(void*) 0x{:08X}", word);
        return isFunction ? name : (type.base->isInteger() ? "(void*) &" : "&") + name;
    }

    /// Members that are zero are left out. Of a union, the first arm that holds all the rest is written.
    std::string value(std::uint32_t offset, const c::Type& type, const std::string& indent) {
        if (type.isScalar())
            return scalar(offset, type);
        std::vector<std::string> items;
        if (!type.record || type.record->members.front().name == "x") {
            const auto& element = type.record ? *type.record->members.front().type : *type.base;
            for (std::uint32_t at = 0;
                 at < type.size() && (at == 0 || type.record || !isZero(offset + at, type.size() - at));
                 at += element.size())
                items.push_back(value(offset + at, element, indent));
            return "{ " + joinList(items) + " }";
        }
        addMembers(offset, type, indent + "    ", items);
        return items.empty() ? "{}" : "{\n" + joinList(items, "") + indent + "}";
    }

    void addMembers(std::uint32_t offset, const c::Type& type, const std::string& indent,
                    std::vector<std::string>& items) {
        for (const auto& member : type.record->members) {
            const auto size = member.type->size();
            if (isZero(offset + member.offset, size) ||
                (type.record->isUnion && !isZero(offset + size, type.size() - size)))
                continue;
            if (member.name.empty())
                addMembers(offset + member.offset, *member.type, indent, items);
            else
                items.push_back(fmt::format("{}.{} = {},\n", indent, member.name,
                                            value(offset + member.offset, *member.type, indent)));
            if (type.record->isUnion)
                return;
        }
    }

    const Image32& image_;
    std::map<std::uint32_t, std::string> names_;
    std::map<std::uint32_t, Region> regions_;
    /// By name.
    std::map<std::string, std::string> declarations_;
    /// The offset of the region that is being written.
    std::uint32_t current_ = 0;
};

} // namespace

std::optional<std::string> disassembleProject(const Project& project, const AssembleOptions& options,
                                              const FileReader& files, Diagnostics& diagnostics) {
    const auto symbols = readSymbols(options.symbols, files, diagnostics);
    const bool isOneImage = project.files.size() == 1 && project.files[0].extension() == ".bin";
    const auto bytes = isOneImage ? files.read(project.files[0]) : nullptr;
    if (!isOneImage)
        diagnostics.error({}, "name one .bin file to disassemble");
    else if (!bytes)
        reportUnreadable(project.files[0], {}, diagnostics);
    else if (bytes->size() % 4 != 0 || bytes->size() > 8 << 20)
        diagnostics.error({project.files[0]},
                          "this file has {} bytes, but the console's data is whole words, and at most 8 MiB",
                          bytes->size());
    if (diagnostics.hasErrors())
        return std::nullopt;
    // With no base, numbers could not be told from addresses.
    const Image32 image{*bytes, options.base == 0 ? 0x80240000 : options.base};
    return Writer(image, symbols).write();
}

} // namespace diorama::papermario
