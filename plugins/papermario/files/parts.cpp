#include "plugins/papermario/files/parts.h"

#include "core/base/byte_order.h"
#include "core/base/numbers.h"
#include "core/c/syntax/semantics.h"
#include "core/level/values.h"

#include <algorithm>
#include <cassert>

namespace diorama::papermario {
namespace {

constexpr std::string_view generatedPrefix = "GEN_";

std::string scalarBytes(const c::WrittenValue& leaf) {
    std::string bytes;
    if (leaf.type->isFloating() && leaf.type->size() == 4)
        appendNumber<float>(bytes, static_cast<float>(std::bit_cast<double>(leaf.bits)), std::endian::big);
    else
        appendNumber<std::uint64_t>(bytes, leaf.target ? 0 : leaf.bits, std::endian::big);
    return bytes.substr(bytes.size() - std::min<std::size_t>(bytes.size(), leaf.type->size()));
}

/// A big-endian compiler fills a bit-field's unit from its highest bit.
void putBits(std::string& bytes, std::size_t offset, const c::WrittenValue& leaf) {
    const auto width = *leaf.bitField->bitWidth;
    for (std::uint32_t bit = 0; bit < width; ++bit) {
        const auto at = offset * 8 + leaf.bitField->bitShift + bit;
        if (at / 8 < bytes.size() && (leaf.bits >> (width - 1 - bit) & 1))
            bytes[at / 8] = static_cast<char>(bytes[at / 8] | 0x80 >> at % 8);
    }
}

/// The value that covers a part's first byte, or null.
const c::WrittenValue* leafOver(const Part& part) {
    const auto& leaves = part.variable->leaves;
    const auto after = std::ranges::upper_bound(leaves, part.offset, {}, &c::WrittenValue::offset);
    const auto* leaf = after == leaves.begin() ? nullptr : after[-1];
    return leaf && part.offset - leaf->offset < leaf->type->size() ? leaf : nullptr;
}

bool covers(const c::WrittenValue& list, const Part& part) {
    return list.isList && part.offset >= list.offset &&
           part.offset - list.offset + part.type->size() <= list.type->size();
}

/// The innermost braces around a part, or null.
const c::WrittenValue* listAround(const Part& part) {
    const c::WrittenValue* found = nullptr;
    for (const auto* next = &part.variable->value; next && covers(*next, part);) {
        found = next;
        const auto inner = std::find_if(found->items.rbegin(), found->items.rend(),
                                        [&](const auto& item) { return covers(item, part); });
        const bool isExact = found->offset == part.offset && found->type->record == part.type->record &&
                             found->type->size() == part.type->size() && found->type->kind == part.type->kind;
        next = isExact || inner == found->items.rend() ? nullptr : &*inner;
    }
    return found;
}

std::string nameAt(const ScannedFile& file, const c::Token& token) {
    return std::string(file.texts.contains(token.site.file) ? file.textOf(token.site.file).at(token.site)
                                                            : token.site.file.name());
}

/// The Star Rod macro that gives any of these tokens, or empty.
std::string generatorOf(const ScannedFile& file, const c::WrittenValue& value) {
    for (auto index = value.first; index < value.end; ++index) {
        const auto& token = file.token(index);
        if (auto name = nameAt(file, token); name.starts_with(generatedPrefix))
            return name;
        if (token.macro.starts_with(generatedPrefix))
            return std::string(token.macro);
    }
    return {};
}

/// Whether any other value that the macro at `use` makes is also written by `text`.
bool isShared(const ScannedFile& file, const c::WrittenValue& leaf, Span use, Span text) {
    auto index = leaf.first;
    while (index > 0 && use.contains(file.token(index - 1).site))
        --index;
    // An instruction's length is the size of a copy of its arguments.
    for (int sizeDepth = -1; file.token(index).kind != c::Tok::End && use.contains(file.token(index).site);
         ++index) {
        const auto& token = file.token(index);
        if (sizeDepth >= 0) {
            sizeDepth += static_cast<int>(token.kind == c::Tok::LeftParen) -
                         static_cast<int>(token.kind == c::Tok::RightParen);
            sizeDepth = sizeDepth == 0 ? -1 : sizeDepth;
        } else if (token.kind == c::Tok::Sizeof) {
            sizeDepth = 0;
        } else if ((index < leaf.first || index >= leaf.end) && text.contains(token.site)) {
            return true;
        }
    }
    return false;
}

/// The innermost macro inside `use` that has `text` among its arguments.
std::string macroAround(const ScannedFile& file, Span use, Span text) {
    const auto before = file.textOf(use.file).at({use.file, use.offset, text.offset - use.offset});
    auto open = before.size();
    for (int depth = 1; depth > 0 && open > 0;) {
        --open;
        depth += static_cast<int>(before[open] == ')') - static_cast<int>(before[open] == '(');
    }
    const auto name = before.substr(0, open);
    const auto own = name.substr(name.find_last_of(" \t\r\n,()") + 1);
    return std::string(own.empty() ? "a macro" : own);
}

/// A value that is an argument of the macro which wrote `wrapper`.
Spot argumentSpot(const ScannedFile& file, const c::WrittenValue& leaf, const c::Token& wrapper) {
    const auto use = file.textOf(wrapper.site.file).withArguments(wrapper.site);
    auto first = leaf.end;
    auto end = leaf.first;
    bool isComputed = false;
    for (auto index = leaf.first; index < leaf.end; ++index) {
        const auto& token = file.token(index);
        if (token.site != wrapper.site) {
            first = std::min(first, index);
            end = index + 1;
        } else if (token.kind != c::Tok::LeftParen && token.kind != c::Tok::RightParen &&
                   token.kind != c::Tok::Identifier && token.kind < c::Tok::Void) {
            isComputed = true;
        }
    }
    const auto text = first < end ? extentOf(file, first, end) : Span();
    if (!text.file || isComputed)
        return {use, nameAt(file, wrapper)};
    const auto& before = file.token(first - 1);
    if (text.contains(before.site) || text.contains(file.token(end).site))
        return {text, nameAt(file, file.token(first))};
    return {text, isShared(file, leaf, use, text) ? macroAround(file, use, text) : ""};
}

} // namespace

std::vector<std::string_view> stepsOf(std::string_view path) {
    std::vector<std::string_view> steps;
    while (!path.empty()) {
        const auto length = std::min(path.find_first_of(".[", 1), path.size());
        steps.push_back(path.substr(0, length));
        path.remove_prefix(length + static_cast<std::size_t>(path.substr(length).starts_with('.')));
    }
    return steps;
}

std::optional<Part> stepInto(const Part& part, std::string_view step) {
    auto inner = part;
    if (step.starts_with('[') && step.ends_with(']') && part.type->is(c::TypeKind::Array)) {
        const auto index = parseInteger(step.substr(1, step.size() - 2)).value_or(-1);
        if (index < 0 || index >= part.type->count.value_or(0))
            return std::nullopt;
        inner.type = part.type->base;
        inner.offset += static_cast<std::uint32_t>(index) * inner.type->size();
        return inner;
    }
    if (!part.type->is(c::TypeKind::Record))
        return std::nullopt;
    const auto members = c::findMember(*part.type->record, step);
    for (const auto* member : members) {
        inner.offset += member->offset;
        inner.type = member->type;
    }
    return members.empty() ? std::nullopt : std::optional(inner);
}

Part partAt(const Part& part, std::string_view path) {
    const auto found = findPart({}, part, path);
    assert(found);
    return found.value_or(part);
}

std::optional<Part> findPart(const Sources& sources, Part part, std::string_view path) {
    for (const auto step : stepsOf(path)) {
        auto next = part.type->isPointer() ? sources.find(targetOf(part), part.file) : part;
        if (next)
            next = stepInto(*next, step);
        if (!next)
            return std::nullopt;
        part = *next;
    }
    return part;
}

std::vector<Part> recordsOf(const Part& whole) {
    if (!whole.type->is(c::TypeKind::Array))
        return {whole};
    std::vector<Part> records;
    // A stray designator can make an array of millions, which the game could not hold either.
    constexpr std::uint32_t mostRecords = 4096;
    for (std::uint32_t index = 0; index < std::min(whole.type->count.value_or(0), mostRecords); ++index)
        records.push_back(
            {whole.file, whole.variable, whole.offset + index * whole.type->base->size(), whole.type->base});
    return records;
}

std::string bytesOf(const Part& part) {
    const auto& leaves = part.variable->leaves;
    const auto* over = leafOver(part);
    const auto start = over ? over->offset : part.offset;
    const auto end = part.offset + part.type->size();
    std::string bytes(end - start, '\0');
    for (auto at = std::ranges::lower_bound(leaves, start, {}, &c::WrittenValue::offset);
         at != leaves.end() && (*at)->offset < end; ++at) {
        const auto& leaf = **at;
        if (leaf.isKnown && leaf.bitField) {
            putBits(bytes, leaf.offset - start, leaf);
        } else if (leaf.isKnown && (leaf.type->isScalar() || (leaf.target && leaf.target->text))) {
            const auto own =
                leaf.type->isScalar() ? scalarBytes(leaf) : leaf.target->text->substr(0, leaf.type->size());
            bytes.replace(leaf.offset - start, own.size(), own);
        }
    }
    return bytes.substr(part.offset - start, part.type->size());
}

Value valueOf(const Part& part) {
    if (!part.type->isScalar())
        return {};
    const auto* leaf = leafOver(part);
    if (leaf && leaf->target && leaf->type->isScalar())
        return leaf->target->text ? std::string(leaf->target->text->c_str())
                                  : std::string(leaf->target->name);
    if (leaf && !leaf->isKnown)
        return std::string(leaf->undeclared ? leaf->undeclared->text : "?");
    const auto bytes = bytesOf(part);
    if (part.type->isFloating())
        return bytes.size() == 4 ? Value(diorama::numberAt<float>(bytes, 0, std::endian::big))
                                 : Value(diorama::numberAt<double>(bytes, 0, std::endian::big));
    std::uint64_t bits = part.type->isSigned && (bytes[0] & 0x80) ? ~std::uint64_t{0} : 0;
    for (const char byte : bytes)
        bits = bits << 8 | static_cast<std::uint8_t>(byte);
    return part.type->isPointer() && bits == 0 ? Value() : Value(static_cast<std::int64_t>(bits));
}

double numberAt(const Part& part, std::string_view path) {
    const auto found = findPart({}, part, path);
    return found ? numberOf(valueOf(*found)).value_or(0) : 0;
}

std::string_view targetOf(const Part& part) {
    const auto* leaf = part.leaf();
    if (leaf && !leaf->target && leaf->undeclared)
        return leaf->undeclared->text;
    return leaf && leaf->target ? leaf->target->name : std::string_view();
}

std::optional<Value> memberValue(const Sources& sources, const Part& part, std::string_view path) {
    if (const auto found = findPart(sources, part, path))
        return found->type->isScalar() ? std::optional(valueOf(*found)) : std::nullopt;
    // Behind a pointer that leads out of the files, any member is possible and none is known.
    const auto steps = stepsOf(path);
    const auto pointer = steps.size() == 2 ? stepInto(part, steps[0]) : std::nullopt;
    if (pointer && pointer->type->isPointer() && stepInto({.type = pointer->type->base}, steps[1]))
        return Value();
    return std::nullopt;
}

const c::WrittenValue* listOf(const Part& part) {
    const auto* list = listAround(part);
    const bool isExact = list && list->offset == part.offset && list->type->kind == part.type->kind &&
                         list->type->record == part.type->record && list->type->size() == part.type->size();
    return isExact ? list : nullptr;
}

bool isInPlace(const c::Token& token) {
    return token.site == token.spelling && !token.site.file.isBuiltIn();
}

Span extentOf(const ScannedFile& file, std::uint32_t first, std::uint32_t end) {
    Span extent = file.token(first).site;
    if (!file.texts.contains(extent.file))
        return {};
    const auto text = file.textOf(extent.file);
    auto last = extent.end();
    for (auto index = first; index < end; ++index) {
        const auto& token = file.token(index);
        if (token.site.file != extent.file)
            return {};
        if (index != first && token.site == file.token(index - 1).site)
            continue;
        extent.offset = std::min(extent.offset, token.site.offset);
        last = std::max(last, (isInPlace(token) ? token.site : text.withArguments(token.site)).end());
    }
    extent.length = last - extent.offset;
    return extent;
}

std::string Spot::reason() const {
    if (isVariable)
        return fmt::format("it is {}, which the script works out as it runs", lockedBy);
    if (lockedBy.starts_with(generatedPrefix))
        return fmt::format("Star Rod generates it, as {}; change it in Star Rod's map editor", lockedBy);
    return fmt::format("it comes from {}, which gives other values too; change it there, or write it out",
                       lockedBy);
}

Spot spotOf(const Part& part, const Instruction* instruction) {
    const auto& file = *part.file;
    const auto* leaf = leafOver(part);
    const auto* list = instruction ? nullptr : listAround(part);
    const auto& wrapper = file.token(instruction ? instruction->head->first
                                     : list      ? list->first
                                                 : part.variable->nameToken);
    if (!leaf)
        return {{}, !list || isInPlace(wrapper) ? "" : nameAt(file, wrapper)};
    Spot spot;
    if ((instruction || list) && !isInPlace(wrapper) && file.texts.contains(wrapper.site.file)) {
        spot = argumentSpot(file, *leaf, wrapper);
    } else {
        spot.span = extentOf(file, leaf->first, leaf->end);
        if (!spot.span.file || spot.span.contains(file.token(leaf->first - 1).site) ||
            spot.span.contains(file.token(leaf->end).site) || !leaf->type->isScalar())
            spot.lockedBy = nameAt(file, file.token(leaf->first));
    }
    if (auto generator = generatorOf(file, *leaf); !generator.empty())
        spot.lockedBy = std::move(generator);
    return spot;
}

} // namespace diorama::papermario
