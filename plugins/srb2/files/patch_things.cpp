#include "core/level/values.h"
#include "exporters/wad/little_endian.h"
#include "plugins/srb2/files/patch.h"
#include "plugins/srb2/files/reading.h"
#include "plugins/srb2/map/leading_number.h"
#include "plugins/srb2/map/read_map.h"
#include "plugins/srb2/map/thing_fields.h"
#include "plugins/srb2/map/udmf_text.h"

#include <algorithm>
#include <bitset>

namespace diorama::srb2 {
namespace {

using Text = std::string_view;

/// A Thing as an edit leaves it.
struct Change {
    Thing thing;
    /// The fields that were given a value, and of those, the ones to take out of the text.
    std::bitset<field::Count> given;
    std::bitset<field::Count> cleared;
};

/// Of the line end that starts the text; 0 if none does.
std::size_t lineEndLength(Text text) {
    return text.starts_with("\r\n") ? 2 : text.starts_with('\n') ? 1 : 0;
}

std::string recordOf(const Thing& thing) {
    const auto options =
        usesWholeOptions(thing) ? thing.z : thing.z << 4 | static_cast<std::int32_t>(thing.flags);
    std::string bytes;
    for (const auto word : {thing.x, thing.y, thing.angle, thing.parameter << 12 | thing.type, options})
        bytes += wad::numberBytes(word, 2);
    return bytes;
}

/// The shortest decimal that the game reads as this 16.16 number.
std::string decimalOf(std::int32_t fixed) {
    for (int digits = 1; digits < 16; ++digits)
        if (auto text = fmt::format("{:.{}f}", fixed / 65536.0, digits); leadingFixed(text) == fixed)
            return text;
    return fmt::format("{:.16f}", fixed / 65536.0);
}

/// Rewrites the keys of one `thing` block, in its own layout.
class BlockEditor {
public:
    BlockEditor(std::string block, std::string lineEnd)
        : block_(std::move(block)), lineEnd_(std::move(lineEnd)) {}

    std::string apply(const Thing& before, const Change& change, bool isNew) {
        for (std::uint32_t index = 0; index < field::Count; ++index) {
            const bool isRequired = isNew && index <= field::Y;
            if (!change.given[index] && !isRequired)
                continue;
            const auto& key = thingFields()[index].udmfKey;
            const auto value = thingValue(change.thing, index);
            const bool isScale = index >= field::Scale && index <= field::ScaleY;
            if (key.empty())
                continue;
            if (change.cleared[index] && !(isScale && !find("scale").empty()))
                remove(key);
            else if (value != thingValue(before, index) || isRequired)
                set(key, isScale                      ? decimalOf(static_cast<std::int32_t>(*numberOf(value)))
                         : index >= field::StringArg0 ? '"' + formatValue(value) + '"'
                                                      : formatValue(value));
        }
        for (const auto& [key, bit] :
             {std::pair("flip", Thing::Flip), std::pair("absolutez", Thing::AbsoluteZ)})
            if (change.thing.flags & ~before.flags & bit)
                set(key, "true");
            else if (before.flags & ~change.thing.flags & bit)
                remove(key);
        return std::move(block_);
    }

private:
    /// With no key, all of them.
    std::vector<UdmfAssignment> find(Text key) const {
        UdmfCursor cursor(block_);
        const auto name = cursor.next();
        cursor.next();
        std::vector<UdmfAssignment> found;
        for (UdmfAssignment assignment; cursor.nextAssignment(name, assignment);)
            if (key.empty() || assignment.key == key)
                found.push_back(assignment);
        return found;
    }

    std::size_t offsetOf(Text part) const { return part.data() - block_.data(); }

    void set(Text key, std::string value) {
        const auto own = find(key);
        const auto both = key.starts_with("scale") ? find("scale") : std::vector<UdmfAssignment>();
        if (own.empty() || (!both.empty() && both.back().key.data() > own.back().key.data()))
            return append(key, value);
        const auto old = own.back().written;
        // Map editors write whole coordinates as "64.000".
        if (const auto point = old.find('.');
            point != Text::npos && value.find_first_of(".\"") == std::string::npos)
            value += '.' + std::string(old.size() - point - 1, '0');
        block_.replace(offsetOf(old), old.size(), value);
    }

    void append(Text key, Text value) {
        const auto all = find({});
        const auto assignment = fmt::format("{} = {};", key, value);
        const auto brace = block_.size() - 1;
        if (const auto indent = indentBefore(block_, brace)) {
            const auto inner =
                all.empty() ? "" : indentBefore(block_, offsetOf(all.front().key)).value_or("");
            block_.insert(brace - indent->size(), std::string(inner) + assignment + lineEnd_);
        } else {
            block_.insert(brace, block_[brace - 1] == ' ' ? assignment + ' ' : ' ' + assignment);
        }
    }

    void remove(Text key) {
        for (auto own = find(key); !own.empty(); own = find(key)) {
            auto start = offsetOf(own.back().key);
            auto end =
                block_.find_first_not_of("; \t", offsetOf(own.back().written) + own.back().written.size());
            if (const auto indent = indentBefore(block_, start);
                indent && lineEndLength(Text(block_).substr(end)) != 0) {
                start -= indent->size();
                end += lineEndLength(Text(block_).substr(end));
            }
            block_.erase(start, end - start);
        }
    }

    std::string block_;
    std::string lineEnd_;
};

class ThingPatcher {
public:
    ThingPatcher(const Map& map, Diagnostics& diagnostics)
        : map_(map), text_(*map.thingsBytes), isBinary_(map.format == MapFormat::Binary),
          lineEnd_(lineEndOf(text_, map.things.empty() ? text_.size() : map.things.back().span.end())),
          diagnostics_(diagnostics) {}

    Patches patch(const Edit& edit) {
        std::vector<const Edit::Set*> sets;
        sets.reserve(edit.sets.size());
        for (const auto& set : edit.sets)
            sets.push_back(&set);
        std::ranges::stable_sort(sets, {}, [](const Edit::Set* set) { return set->placement; });
        Patches patches;
        patches.reserve(sets.size() + edit.removes.size() + edit.adds.size());
        for (auto next = sets.begin(); next != sets.end();) {
            const auto id = (*next)->placement;
            Change change{thingOf(id)};
            for (; next != sets.end() && (*next)->placement == id; ++next)
                apply(change, (*next)->field, (*next)->value);
            patches.push_back({change.thing.span, written(thingOf(id), change)});
        }
        for (const auto id : edit.removes)
            patches.push_back({isBinary_ ? thingOf(id).span : wholeLines(thingOf(id).span), ""});
        for (const auto& add : edit.adds) {
            const auto original = add.copyOf ? thingOf(*add.copyOf) : Thing();
            Change change{original};
            for (const auto& own : add.fields)
                apply(change, own.name, own.value);
            patches.push_back(addition(written(original, change)));
        }
        return patches;
    }

private:
    const Thing& thingOf(PlacementId id) const { return map_.things.at(id - 1); }
    Text textOf(Span span) const { return text_.substr(span.offset, span.length); }

    void refuse(const Thing& thing, std::string_view field, std::string_view reason) {
        auto& error = diagnostics_.error(
            thing.span, "cannot set {} of {} (type {}): {}", field,
            thing.id == 0 ? "a new object" : fmt::format("object {}", thing.id - 1), thing.type, reason);
        error.placement = thing.id == 0 ? std::nullopt : std::optional(thing.id);
        error.field = field;
    }

    void apply(Change& change, const std::string& name, const Value& value) {
        const auto index = findThingField(name);
        const auto isPlain = [](unsigned char c) { return c >= ' ' && c != '"' && c != '\\'; };
        if (!index || !formatHas(map_.format, *index))
            diagnostics_.error(change.thing.span, "this map's Things have no field '{}'", name);
        else if (const auto* text = std::get_if<std::string>(&value);
                 text && !std::ranges::all_of(*text, isPlain))
            refuse(change.thing, name, "it cannot hold a quote, a backslash or a line break");
        else
            setThingValue(change.thing, *index, value);
        if (index)
            change.given.set(*index);
        if (index && std::holds_alternative<std::monostate>(value))
            change.cleared.set(*index);
    }

    std::string written(const Thing& before, const Change& change) {
        const auto& thing = change.thing;
        if (isBinary_ && !usesWholeOptions(thing) && (thing.z < 0 || thing.z > 0xFFF))
            refuse(thing, "z", fmt::format("a binary map holds heights from 0 to 4095, not {}", thing.z));
        else if (!isBinary_ && thing.flags & ~(Thing::Flip | Thing::AbsoluteZ))
            refuse(thing, "flags", "a UDMF map has only the flags FLIP (2) and ABSOLUTEZ (16)");
        else if (isBinary_ && usesWholeOptions(thing) && thing.flags != before.flags &&
                 thing.flags != (thing.z & 0xFU))
            refuse(thing, "flags", "this type keeps its height where others keep their flags");
        if (isBinary_)
            return recordOf(thing);
        const bool isNew = !before.span.file;
        const auto block = !isNew          ? std::string(textOf(before.span))
                           : usesOneLine() ? "thing { }"
                                           : fmt::format("thing{0}{{{0}}}", lineEnd_);
        try {
            return BlockEditor(block, lineEndOf(block)).apply(before, change, isNew);
        } catch (const UdmfError&) {
            diagnostics_.error(thing.span,
                               "this thing's keys and values run into each other; part them with blanks");
            return block;
        }
    }

    bool usesOneLine() const {
        return !map_.things.empty() && textOf(map_.things.back().span).find('\n') == Text::npos;
    }

    /// With its indent and line end, where it has its lines to itself, and the empty line that parts long
    /// blocks.
    Span wholeLines(Span span) const {
        const auto indent = indentBefore(text_, span.offset);
        auto end = std::min(text_.find_first_not_of(" \t", span.end()), text_.size());
        if (!indent || lineEndLength(text_.substr(end)) == 0)
            return span;
        end += lineEndLength(text_.substr(end));
        if (textOf(span).find('\n') != Text::npos)
            end += lineEndLength(text_.substr(end));
        const auto start = span.offset - static_cast<std::uint32_t>(indent->size());
        return {span.file, start, static_cast<std::uint32_t>(end - start)};
    }

    Patch addition(const std::string& thing) const {
        const auto at = [&](std::size_t offset) {
            return Span{map_.thingsFile, static_cast<std::uint32_t>(offset)};
        };
        if (isBinary_)
            return {at(map_.things.size() * binaryThingSize), thing};
        const auto last = map_.things.empty() ? Span() : wholeLines(map_.things.back().span);
        const auto gap = usesOneLine() ? lineEnd_ : lineEnd_ + lineEnd_;
        if (last.file && text_[last.end() - 1] == '\n')
            return {at(last.end()), thing + gap};
        return {at(text_.size()), (text_.ends_with('\n') ? "" : lineEnd_) + thing + gap};
    }

    const Map& map_;
    Text text_;
    bool isBinary_;
    std::string lineEnd_;
    Diagnostics& diagnostics_;
};

} // namespace

Patches patchThings(const Level& level, const Edit& edit, Diagnostics& diagnostics) {
    const auto& map = *readingOf(level).map;
    if (map.thingsFile)
        return ThingPatcher(map, diagnostics).patch(edit);
    if (!edit.adds.empty())
        diagnostics.error({}, "these files hold no map to put a Thing in");
    return {};
}

} // namespace diorama::srb2
