#include "plugins/papermario/files/writer.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/level/number_text.h"
#include "plugins/papermario/files/editing.h"

#include <algorithm>
#include <cmath>

namespace diorama::papermario {
namespace {

std::string flagNames(std::uint32_t bits, const FieldSchema& schema) {
    std::vector<std::string> names;
    for (const auto& flag : schema.names) {
        const auto mask = static_cast<std::uint32_t>(flag.value);
        if (mask != 0 && (bits & mask) == mask) {
            names.push_back(flag.name);
            bits &= ~mask;
        }
    }
    if (bits != 0 || names.empty())
        names.push_back(bits == 0 ? "0" : fmt::format("0x{:X}", bits));
    return joinList(names, " | ");
}

std::uint32_t bitsOf(double value) {
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(value));
}

/// "BRIDGE_Y + 25" moves to "BRIDGE_Y + 30", and so still follows the name.
std::optional<std::string> shifted(std::string_view former, double distance) {
    const auto sign = std::min(former.find_first_of("+-"), former.size());
    const auto name = trim(former.substr(0, sign));
    const auto addend = sign == former.size() ? 0.0 : readNumberText(former.substr(sign));
    if (!isIdentifier(name) || !addend)
        return std::nullopt;
    const auto sum = static_cast<float>(*addend + distance);
    return sum == 0 ? std::string(name) : fmt::format("{} {} {}", name, sum < 0 ? '-' : '+', std::abs(sum));
}

/// Where a member or element comes among the others.
std::size_t indexIn(const Part& outer, const Part& inner) {
    if (!outer.type->record)
        return (inner.offset - outer.offset) / inner.type->size();
    const auto& members = outer.type->record->members;
    return static_cast<std::size_t>(
        std::ranges::find(members, inner.offset - outer.offset, &c::Member::offset) - members.begin());
}

/// Arrays and vectors are written without designators.
bool isPositional(const c::Type& type) {
    return !type.record || (!type.record->isUnion && type.record->members.front().name == "x");
}

std::string zeroFor(const Part& outer) {
    return outer.type->record || outer.type->base->isScalar() ? "0" : "{ 0 }";
}

bool hasValues(const Part& part) {
    const auto& leaves = part.variable->leaves;
    const auto next = std::ranges::lower_bound(leaves, part.offset, {}, &c::WrittenValue::offset);
    return next != leaves.end() && (*next)->offset < part.offset + part.type->size();
}

std::string designator(const std::string& step) {
    return step.starts_with('[') ? step : "." + step;
}

/// Text of several lines goes on at the indent of the line that it starts in.
std::string continued(std::string_view lines, const SourceText& text, std::size_t offset) {
    std::string result;
    for (const char character : lines)
        result +=
            character == '\n' ? text.lineEndAt(offset) + text.indentAt(offset) : std::string(1, character);
    return result;
}

Patch appendTo(const ScannedFile& file, const c::WrittenValue& list, const std::vector<std::string>& items) {
    const auto open = file.token(list.first).site;
    const auto close = file.token(list.end - 1).site;
    const auto text = file.textOf(close.file);
    if (list.items.empty())
        return {{close.file, close.offset}, " " + continued(joinList(items), text, open.offset) + " "};
    const auto last = extentOf(file, list.items.back().lead, list.items.back().end);
    const bool hasComma = file.token(list.end - 2).kind == c::Tok::Comma;
    const bool isOneLine =
        text.at({open.file, open.offset, close.offset - open.offset}).find_first_of("\r\n") ==
        std::string::npos;
    const auto added = continued(joinList(items, isOneLine ? ", " : ",\n"), text, last.offset);
    if (!last.file)
        return {{close.file, close.offset}, (hasComma ? "" : ", ") + added + " "};
    if (hasComma)
        return text.insertionAfter(last, added);
    return {{last.file, last.end()}, continued(isOneLine ? ", " : ",\n", text, last.offset) + added};
}

/// The item that is written for exactly this part, or null.
const c::WrittenValue* itemFor(const c::WrittenValue& list, const Part& part) {
    const auto found = std::find_if(list.items.rbegin(), list.items.rend(), [&](const auto& item) {
        return item.offset == part.offset && item.type->size() == part.type->size() &&
               item.type->record == part.type->record;
    });
    return found == list.items.rend() ? nullptr : &*found;
}

/// Taking out one that the next value counts from would move that value.
bool canRemove(const ScannedFile& file, const c::WrittenValue& list, const c::WrittenValue& item) {
    const bool isLast = &item == &list.items.back();
    return item.lead != item.first && isInPlace(file.token(item.lead)) && isInPlace(file.token(list.first)) &&
           (isLast || (&item)[1].lead != (&item)[1].first);
}

} // namespace

std::string spellNumber(std::string_view former, std::optional<double> known, double value,
                        const c::Type& type, const FieldSchema& names) {
    if (!std::isfinite(value))
        throw Refusal{fmt::format("C has no way to write {}", value)};
    const double formerValue = known.value_or(0);
    const bool wasNumber = readNumberText(former).has_value();
    if (names.kind == FieldKind::Flags && !(wasNumber && formerValue != 0)) {
        const bool onlyAdds = formerValue != 0 && (bitsOf(formerValue) & ~bitsOf(value)) == 0 &&
                              former.find('?') == std::string::npos;
        return onlyAdds
                   ? fmt::format("{} | {}", former, flagNames(bitsOf(value) & ~bitsOf(formerValue), names))
                   : flagNames(bitsOf(value), names);
    }
    const auto named = std::ranges::find(
        names.names, value, [](const NamedValue& own) { return static_cast<double>(own.value); });
    if (names.kind == FieldKind::Choice && named != names.names.end())
        return named->name;
    // The shortest digits that give the same float.
    if (type.isFloating())
        value = parseReal(fmt::format("{}", static_cast<float>(value))).value_or(value);
    if (wasNumber)
        return rewriteNumberText(former, value);
    if (const auto sum =
            names.unit != "units" || !known ? std::nullopt : shifted(former, value - formerValue))
        return *sum;
    return rewriteNumberText(type.isFloating() ? "0.0f" : names.showsHex ? "0x00000000" : "0", value);
}

void RecordWriter::set(const Part& record, std::string_view path, std::string text) {
    const auto enter = [](std::vector<Pending>& all, const Part& part, std::string_view step) {
        const auto found = std::ranges::find_if(all, [&](const Pending& other) {
            return other.part.variable == part.variable && other.part.offset == part.offset &&
                   other.step == step;
        });
        return found == all.end() ? &all.emplace_back(Pending{part, std::string(step)}) : &*found;
    };
    auto* pending = enter(records_, record, {});
    for (const auto step : stepsOf(path))
        pending = enter(pending->members, partAt(pending->part, step), step);
    pending->text = std::move(text);
}

Patches RecordWriter::patches() const {
    Patches patches;
    for (const auto& record : records_)
        write(record, *listOf(record.part), patches);
    return patches;
}

void RecordWriter::write(const Pending& pending, const c::WrittenValue& list, Patches& patches) const {
    const auto& file = *pending.part.file;
    const bool countsItems =
        isPositional(*list.type) && std::ranges::all_of(list.items, [&](const auto& item) {
            return item.lead == item.first && item.type->isScalar() == (zeroFor(pending.part) == "0");
        });
    std::vector<std::string> added;
    for (const auto& member : pending.members) {
        const auto* item = itemFor(list, member.part);
        const bool isValue = member.members.empty();
        if (isValue && item && member.text.empty() && canRemove(file, list, *item)) {
            const auto span = extentOf(file, item->lead, item->end);
            patches.push_back(file.textOf(span.file).removal(span));
        } else if (isValue && item) {
            const auto span =
                item->isList ? extentOf(file, item->first, item->end) : spotOf(member.part).span;
            const auto* zero = item->isList ? "{ 0 }" : "0";
            patches.push_back({span, continued(member.text.empty() ? zero : member.text,
                                               file.textOf(span.file), span.offset)});
        } else if (item) {
            write(member, *item, patches);
        } else if (!isValue && hasValues(member.part)) {
            // Its values stand in these braces, or under another arm of a union. New braces would clear them.
            Pending absent{member.part, member.step};
            for (const auto& inner : member.members)
                if (inner.members.empty() && inner.part.type->isScalar() && inner.part.leaf())
                    patches.push_back({spotOf(inner.part).span, inner.text.empty() ? "0" : inner.text});
                else
                    absent.members.push_back(inner);
            if (!absent.members.empty())
                spellDesignated(absent, "", added);
        } else if (countsItems) {
            const auto index = indexIn(pending.part, member.part) - list.items.size();
            added.resize(std::max(added.size(), index + 1), zeroFor(pending.part));
            added[index] = spell(member);
        } else if (!isValue || !member.text.empty()) {
            added.push_back(designator(member.step) + " = " + spell(member));
        }
    }
    if (!added.empty())
        patches.push_back(appendTo(file, list, added));
}

std::string RecordWriter::spell(const Pending& pending) {
    if (pending.members.empty())
        return pending.text.empty() ? "0" : pending.text;
    std::vector<std::string> items;
    for (const auto& member : pending.members) {
        if (!isPositional(*pending.part.type)) {
            items.push_back(designator(member.step) + " = " + spell(member));
            continue;
        }
        const auto index = indexIn(pending.part, member.part);
        items.resize(std::max(items.size(), index + 1), zeroFor(pending.part));
        items[index] = spell(member);
    }
    return "{ " + joinList(items) + " }";
}

void RecordWriter::spellDesignated(const Pending& pending, const std::string& lead,
                                   std::vector<std::string>& items) {
    if (pending.members.empty())
        items.push_back(lead + designator(pending.step) + " = " + spell(pending));
    for (const auto& member : pending.members)
        spellDesignated(member, lead + designator(pending.step), items);
}

} // namespace diorama::papermario
