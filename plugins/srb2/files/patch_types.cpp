#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/level/number_text.h"
#include "core/level/values.h"
#include "plugins/srb2/definitions/formula.h"
#include "plugins/srb2/files/contents.h"
#include "plugins/srb2/files/patch.h"
#include "plugins/srb2/types/attributes.h"
#include "plugins/srb2/types/object_types.h"

#include <algorithm>
#include <cmath>

namespace diorama::srb2 {
namespace {

using Text = std::string_view;

/// Keys that no text sets yet, with their values as they are to be written.
using NewKeys = std::map<std::size_t, std::string>;

const Key& typeKeyAt(std::size_t key) {
    return keysOf(EntryKind::Type)[key];
}

/// Keeps the flags that stay where they are, and any other name whose bits are all still wanted.
std::string rewriteFlags(const Definitions& definitions, const Setting& setting, std::int32_t before,
                         std::int32_t flags) {
    const bool isSpaced = setting.syntax != Syntax::Soc && setting.text.find(" | ") != std::string::npos;
    std::vector<std::string> parts;
    std::int32_t covered = 0;
    if (setting.syntax != Syntax::Soc && before != 0 && (before & ~flags) == 0) {
        parts.push_back(setting.text);
        covered = before;
    } else {
        for (const auto& part : splitList(setting.text, '|'))
            if (const auto mask = definitions.constant(part); mask && *mask != 0 && (*mask & ~flags) == 0) {
                parts.push_back(part);
                covered |= *mask;
            }
    }
    if (parts.empty() || covered != flags)
        std::ranges::move(splitList(spell(definitions, Meaning::Flags, flags & ~covered), '|'),
                          std::back_inserter(parts));
    return joinList(parts, isSpaced ? " | " : "|");
}

std::string rewrite(const Definitions& definitions, const Setting& setting, Meaning meaning,
                    std::int32_t before, std::int32_t value) {
    auto text = setting.text;
    // In SOC a space has cut the value short.
    if (setting.syntax == Syntax::Soc)
        std::erase(text, ' ');
    const bool isNumber = meaning == Meaning::Number || meaning == Meaning::Length;
    if (const auto count = findUnitCount(text); count && isNumber && value % fracunit == 0)
        return text.replace(count->offset, count->length, std::to_string(value / fracunit));
    const bool isHex = toLower(text).starts_with("0x") && readNumberText(text);
    if (isHex && meaning != Meaning::ThingNumber && !namesOf(definitions, meaning))
        return rewriteNumberText(text, static_cast<std::uint32_t>(value));
    auto fresh = meaning == Meaning::Flags ? rewriteFlags(definitions, setting, before, value)
                                           : spell(definitions, meaning, value);
    const bool isLowerCase = setting.syntax == Syntax::Soc && text == toLower(text) && text != toUpper(text);
    return isLowerCase ? toLower(fresh) : fresh;
}

class TypePatcher {
public:
    TypePatcher(const Level& level, const FileReader& files, Diagnostics& diagnostics)
        : contents_(*readingOf(level).contents), definitions_(*readingOf(level).definitions), files_(files),
          diagnostics_(diagnostics) {}

    void set(const std::string& typeName, const std::string& attribute, const Value& value) {
        const auto type = typeWithKey(definitions_, typeName);
        const auto key = findSocKey(EntryKind::Type, attribute);
        if (!type || !key) {
            diagnostics_.error({}, "the type {} has no attribute {}", typeName, attribute);
            return;
        }
        const auto meaning = meaningIn(definitions_, *type, *key);
        const auto reason = type == 0 ? "the game keeps MT_NULL empty"
                                      : whyUnfit(value, attributeSchema(definitions_, *key, meaning));
        if (reason) {
            diagnostics_.error({}, "cannot set {} of {} to '{}': {}", attribute,
                               nameOf(definitions_, {EntryKind::Type, *type}), formatValue(value), *reason);
            return;
        }
        const double number = numberOf(value).value_or(0) * (meaning == Meaning::Length ? fracunit : 1);
        values_[{*type, *key}] = static_cast<std::int32_t>(std::llround(number));
    }

    Patches finish() {
        std::map<std::int32_t, NewKeys> additions;
        for (const auto& [place, value] : values_) {
            const auto& [type, key] = place;
            const Entry entry{EntryKind::Type, type};
            const auto before = valueOf(definitions_, entry, key);
            const auto meaning = meaningIn(definitions_, type, key);
            if (value == before)
                continue;
            if (const auto* setting = findSetting(definitions_, entry, key))
                patches_.push_back({setting->span, rewrite(definitions_, *setting, meaning, before, value)});
            else
                additions[type][key] = meaning == Meaning::ThingNumber ? std::to_string(value)
                                                                       : spell(definitions_, meaning, value);
        }
        // A new block goes after keys that are added at the very end of the same file.
        for (const bool hasBlock : {true, false})
            for (const auto& [type, keys] : additions)
                if (const auto* source = findSource(definitions_, {EntryKind::Type, type});
                    hasBlock == (source && source->insertAt.file))
                    hasBlock ? addToBlock(type, *source, keys) : addBlock(type, keys);
        return std::move(patches_);
    }

private:
    std::string textOf(FileId file) const {
        const auto bytes = files_.read(file);
        return bytes ? *bytes : "";
    }

    void insert(FileId file, std::size_t offset, std::string text) {
        patches_.push_back({{file, static_cast<std::uint32_t>(offset)}, std::move(text)});
    }

    /// Each begins with `lead`.
    std::string lines(std::int32_t type, const NewKeys& keys, Syntax syntax, Text lead,
                      Text tail = "") const {
        const auto owner = syntax == Syntax::LuaField
                               ? fmt::format("mobjinfo[{}].", spell(definitions_, Meaning::Type, type))
                               : "";
        std::string text;
        for (const auto& [key, value] : keys)
            text += fmt::format("{}{}{} = {}{}", lead, owner,
                                syntax == Syntax::Soc ? typeKeyAt(key).soc : typeKeyAt(key).lua, value, tail);
        return text;
    }

    void addToBlock(std::int32_t type, const Source& source, const NewKeys& keys) {
        const auto at = source.insertAt;
        const auto text = textOf(at.file);
        const auto lineEnd = lineEndOf(text, at.offset);
        if (source.insertSyntax == Syntax::LuaTable)
            return addToTable(text, at, keys);
        // After a comment that ends the line, if there is one.
        const auto end = std::min(text.find_first_of("\r\n", at.offset), text.size());
        const auto rest = trim(Text(text).substr(at.offset, end - at.offset));
        const bool isComment = rest.starts_with("//") || (rest.starts_with("--") && !rest.starts_with("--["));
        insert(at.file, isComment ? end : at.offset, lines(type, keys, source.insertSyntax, lineEnd));
    }

    void addToTable(Text text, Span tail, const NewKeys& keys) {
        const bool isEmpty = text[tail.offset - 1] == '{';
        const auto gap = trim(text.substr(tail.offset, tail.length));
        const bool hasComma = isEmpty || gap.starts_with(',') || gap.starts_with(';');
        const auto closing = indentBefore(text, tail.end());
        if (!closing || (!hasComma && gap.find_first_of(",;") != Text::npos)) {
            auto added = lines(0, keys, Syntax::LuaTable, ", ");
            return insert(tail.file, tail.offset, isEmpty ? added.substr(2) : added);
        }
        const auto line = text.substr(text.rfind('\n', tail.offset - 1) + 1);
        const auto indent = isEmpty ? "\t" : line.substr(0, line.find_first_not_of(" \t"));
        if (!hasComma)
            insert(tail.file, tail.offset, ",");
        insert(tail.file, tail.end() - closing->size(),
               lines(0, keys, Syntax::LuaTable, indent, ',' + lineEndOf(text, tail.offset)));
    }

    /// The end of the last script, or else a new member of the last package that can take one.
    std::pair<FileId, Language> placeForBlocks() const {
        const auto& scripts = contents_.scripts;
        if (const auto last = std::ranges::find(scripts, definitions_.openEnd, &Script::file);
            last != scripts.end())
            return {last->file, last->language};
        for (auto number = contents_.packages.size();
             number-- > (scripts.empty() ? 0 : scripts.back().package);)
            if (const auto file = contents_.packages[number].newSoc();
                file && !std::ranges::count(scripts, file, &Script::file))
                return {file, Language::Soc};
        return {};
    }

    void addBlock(std::int32_t type, const NewKeys& keys) {
        const auto [file, language] = placeForBlocks();
        const auto name = spell(definitions_, Meaning::Type, type);
        if (!file) {
            diagnostics_.error({}, "there is nowhere to write the change to {}: {}", name,
                               contents_.scripts.empty() ? "open the map with a .soc file, which may be empty"
                                                         : "the last script does not run to its end");
            return;
        }
        const auto text = textOf(file);
        const auto lineEnd = lineEndOf(text, text.size());
        const auto lead = text.empty() && patches_.empty() ? ""
                          : text.ends_with('\n')           ? lineEnd
                                                           : lineEnd + lineEnd;
        insert(file, text.size(),
               language == Language::Soc ? fmt::format("{}Object {}{}{}", lead, name,
                                                       lines(type, keys, Syntax::Soc, lineEnd), lineEnd)
                                         : lead + lines(type, keys, Syntax::LuaField, "", lineEnd));
    }

    const Contents& contents_;
    const Definitions& definitions_;
    const FileReader& files_;
    Diagnostics& diagnostics_;
    std::map<std::pair<std::int32_t, std::size_t>, std::int32_t> values_;
    Patches patches_;
};

} // namespace

Patches patchTypes(const Level& level, const Edit& edit, const FileReader& files, Diagnostics& diagnostics) {
    TypePatcher patcher(level, files, diagnostics);
    for (const auto& change : edit.overrides)
        patcher.set(change.type, change.dimension.name, change.dimension.value);
    for (const auto& change : edit.attributes)
        patcher.set(change.type, change.attribute, change.value);
    return patcher.finish();
}

} // namespace diorama::srb2
