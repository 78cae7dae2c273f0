#include "plugins/srb2/definitions/write.h"

#include "core/base/characters.h"
#include "core/base/text_file.h"
#include "plugins/srb2/definitions/formula.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

bool isWord(std::string_view name) {
    return std::ranges::all_of(name, isNamePart);
}

class Writer {
public:
    Writer(const Definitions& before, const Definitions& after, Language language, Diagnostics& diagnostics)
        : before_(before), after_(after), isSoc_(language == Language::Soc), diagnostics_(diagnostics) {}

    std::string write() {
        writeFreeSlots();
        for (const auto& [number, source] : after_.typeSources)
            writeEntry({EntryKind::Type, number}, source);
        for (const auto& [number, source] : after_.stateSources)
            writeEntry({EntryKind::State, number}, source);
        return joinList(blocks_, "\n");
    }

private:
    void writeFreeSlots() {
        std::vector<std::string> names;
        for (const auto list : {&Definitions::typeNames, &Definitions::stateNames, &Definitions::spriteNames,
                                &Definitions::soundNames, &Definitions::colourNames})
            for (auto number = (before_.*list).size(); number < (after_.*list).size(); ++number)
                names.push_back((after_.*list).name(number));
        names.insert(names.end(), after_.otherSlots.begin() + std::ssize(before_.otherSlots),
                     after_.otherSlots.end());
        // Nothing can use such a name, but its slot must still be taken.
        for (auto& name : names)
            std::ranges::replace_if(name, [](char c) { return !isWord({&c, 1}); }, '_');
        if (!names.empty())
            blocks_.push_back(isSoc_ ? fmt::format("Freeslot\n{}\n", joinList(names, "\n"))
                                     : fmt::format("freeslot(\n\t\"{}\"\n)\n", joinList(names, "\",\n\t\"")));
    }

    std::string nameFor(Meaning meaning, std::int32_t value) const {
        const auto name = spell(after_, meaning, value);
        return isWord(name) ? name : std::to_string(value);
    }

    std::optional<std::string> actionText(Entry entry, std::size_t key) {
        const auto action = valueOf(after_, entry, key);
        const auto& name = after_.actionNames.name(action);
        if (action == 0)
            return isSoc_ ? "None" : "nil";
        if (isWord(name))
            return name;
        const auto* setting = findSetting(after_, entry, key);
        diagnostics_.warning(setting ? setting->span : Span(),
                             "the action of {} does not carry over: only a "
                             "global function named A_... can be written",
                             nameOf(after_, entry));
        return std::nullopt;
    }

    std::optional<std::string> valueText(Entry entry, std::size_t key) {
        const auto meaning = keysOf(entry.kind)[key].meaning;
        const auto value = valueOf(after_, entry, key);
        if (meaning == Meaning::Action)
            return actionText(entry, key);
        if (meaning == Meaning::ThingNumber)
            return std::to_string(value);
        if (entry.kind == EntryKind::State && namesOf(after_, meaning))
            return nameFor(meaning, value);
        // A later free slot may have taken over a name in the formula.
        const auto text = spellingOf(after_, entry, key);
        const auto read = evaluateSoc(after_, text, {});
        return read && read->value == value ? text : std::to_string(value);
    }

    void writeEntry(Entry entry, const Source& source) {
        const bool isType = entry.kind == EntryKind::Type;
        const auto name = nameFor(isType ? Meaning::Type : Meaning::State, entry.number);
        const auto row = fmt::format("{}[{}]", isType ? "mobjinfo" : "states", name);
        // A whole table resets the entry, so one that existed is changed field by field.
        const bool isNew = entry.number >= namesOf(before_, entry.kind).size() && !findSource(before_, entry);
        const bool asTable = !isSoc_ && isNew;
        std::string lines;
        bool changes = false;
        for (std::size_t index = 0; index < keysOf(entry.kind).size(); ++index) {
            const auto& key = keysOf(entry.kind)[index];
            const auto* former = findSetting(before_, entry, index);
            const auto* setting = findSetting(after_, entry, index);
            const bool differs = valueOf(after_, entry, index) != valueOf(before_, entry, index) ||
                                 (setting && (!former || former->span != setting->span));
            const bool isReset = asTable && (key.lua == "spawnhealth" || key.lua == "tics");
            const auto value = differs || isReset ? valueText(entry, index) : std::nullopt;
            changes = changes || differs;
            if (value)
                lines += isSoc_    ? fmt::format("{} = {}\n", key.soc, *value)
                         : asTable ? fmt::format("\t{} = {},\n", key.lua, *value)
                                   : fmt::format("{}.{} = {}\n", row, key.lua, *value);
        }
        for (const auto& [tag, text] :
             {std::pair("Category", source.category), std::pair("Name", source.title)})
            if (!text.empty())
                lines.insert(0, fmt::format("{}${} {}\n",
                                            isSoc_    ? "#"
                                            : asTable ? "\t--"
                                                      : "--",
                                            tag, text.substr(0, 200)));
        if (changes)
            blocks_.push_back(isSoc_    ? fmt::format("{} {}\n{}", isType ? "Object" : "State", name, lines)
                              : asTable ? fmt::format("{} = {{\n{}}}\n", row, lines)
                                        : lines);
    }

    const Definitions& before_;
    const Definitions& after_;
    bool isSoc_;
    Diagnostics& diagnostics_;
    std::vector<std::string> blocks_;
};

} // namespace

std::string writeDefinitions(const Definitions& before, const Definitions& after, Language language,
                             Diagnostics& diagnostics) {
    return Writer(before, after, language, diagnostics).write();
}

} // namespace diorama::srb2
