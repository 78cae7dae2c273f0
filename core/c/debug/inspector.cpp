#include "core/c/debug/inspector.h"

#include "core/base/text_file.h"
#include "core/c/debug/watch.h"
#include "core/c/vm/objects.h"

#include <algorithm>

namespace diorama::c {
namespace {

constexpr std::uint32_t mostElements = 500;
constexpr std::uint32_t longestText = 80;
/// A vector or a colour reads better whole.
constexpr std::size_t mostPartsInline = 4;

bool isText(const Type& type) {
    return type.base && type.base->isPlainChar;
}

std::string quoted(std::string_view text) {
    std::string shown = "\"";
    for (const char letter : text)
        shown += static_cast<unsigned char>(letter) < ' ' ? fmt::format("\\x{:02X}", static_cast<int>(letter))
                                                          : std::string(1, letter);
    return shown + (text.size() == longestText ? "…" : "\"");
}

std::string numberText(const Type& type, std::uint64_t bits) {
    if (type.isFloating()) {
        const auto number = std::bit_cast<double>(bits);
        return type.isWide() ? fmt::format("{}", number) : fmt::format("{}", static_cast<float>(number));
    }
    if (type.isBool())
        return bits != 0 ? "true" : "false";
    return type.isSigned ? fmt::format("{}", static_cast<std::int64_t>(bits)) : fmt::format("{}", bits);
}

} // namespace

std::optional<Datum> memberOf(const Datum& record, std::string_view name) {
    const auto found = record.type->is(TypeKind::Record) && record.address
                           ? findDataMember(*record.type->record, name)
                           : std::nullopt;
    if (!found)
        return std::nullopt;
    return Datum{found->type, *record.address + found->offset, 0, found->bits};
}

Inspector::Inspector(std::shared_ptr<const StoppedWorld> world, Machine& machine)
    : world_(std::move(world)), program_(&machine.program()),
      machine_(static_cast<Arena::Offset>(reinterpret_cast<std::byte*>(&machine.state()) -
                                          machine.arena().data())) {}

std::uint64_t Inspector::load(const Datum& datum) const {
    const auto& type = *datum.type;
    const auto shift = datum.bitField ? datum.bitField->bitShift : 0;
    const auto width = datum.bitField ? *datum.bitField->bitWidth : std::min(type.size(), 8U) * 8;
    auto bits = datum.bits;
    if (datum.address) {
        const auto bytes = memory().peekBytes(*datum.address, std::min((shift + width + 7) / 8, 8U));
        std::memcpy(&bits, bytes.data(), bytes.size());
    }
    if (type.isFloating() && !type.isWide())
        return std::bit_cast<std::uint64_t>(double{std::bit_cast<float>(static_cast<std::uint32_t>(bits))});
    const auto spare = 64 - std::max(width, 1U);
    bits = bits >> shift << spare;
    return type.isInteger() && type.isSigned
               ? static_cast<std::uint64_t>(static_cast<std::int64_t>(bits) >> spare)
               : bits >> spare;
}

Datum Inspector::target(const Datum& pointer) const {
    if (pointer.type->is(TypeKind::Array))
        return {pointer.type->base, pointer.address};
    const auto address = static_cast<Address>(load(pointer));
    if (address == 0)
        throw Fault("the pointer is null");
    const auto* declared = pointer.type->base;
    const bool isPolymorphic = declared->record && !declared->record->virtualFunctions.empty();
    const auto* actual = isPolymorphic ? dynamicClassOf(*program_, memory(), address) : nullptr;
    if (!actual)
        return {declared, address};
    const auto type =
        std::make_shared<const Type>(Type{.kind = TypeKind::Record, .name = actual->tag, .record = actual});
    return {.type = type.get(), .address = address, .madeType = type};
}

Inspector::NamedData Inspector::partsOf(const Datum& datum) const {
    const auto& type = *datum.type;
    NamedData parts;
    if (type.isPointer()) {
        const auto pointee = target(datum);
        return pointee.type->isAggregate() ? partsOf(pointee) : NamedData{{"*", pointee}};
    }
    if (type.is(TypeKind::Array)) {
        for (std::uint32_t index = 0; index < std::min(type.count.value_or(1), mostElements); ++index)
            parts.emplace_back(fmt::format("[{}]", index),
                               Datum{type.base, *datum.address + index * type.base->size()});
        return parts;
    }
    NamedData inherited;
    for (const auto& member : type.record->members) {
        const Datum part{member.type, *datum.address + member.offset, 0, member.bitWidth ? &member : nullptr};
        // The compiler's own members, such as a class's base, have names in braces.
        if (!member.name.empty() && !member.name.starts_with('{'))
            parts.emplace_back(member.name, part);
        else if (member.type->is(TypeKind::Record))
            std::ranges::copy(partsOf(part), std::back_inserter(member.name.empty() ? parts : inherited));
    }
    std::ranges::copy(inherited, std::back_inserter(parts));
    return parts;
}

std::string Inspector::pointerText(const Datum& pointer) const {
    const auto address = static_cast<Address>(load(pointer));
    if (address == 0)
        return "null";
    if (const auto function = program_->functionAt(address))
        return program_->functions[*function].name;
    if (isText(*pointer.type) && memory().canRead(address, 1))
        return quoted(memory().peekString(address, longestText));
    const auto* global = program_->globalAt(address);
    const bool isNamed = global && global->address == address && !global->name.empty();
    return isNamed ? "&" + global->name : fmt::format("0x{:08X}", address);
}

std::string Inspector::aggregateText(const Datum& datum) const {
    if (datum.type->is(TypeKind::Array) && isText(*datum.type))
        return quoted(memory().peekString(*datum.address, std::min(datum.type->size(), longestText)));
    const auto parts = partsOf(datum);
    std::vector<std::string> texts;
    for (const auto& part : std::span(parts).first(std::min(parts.size(), mostPartsInline)))
        texts.push_back(textOf(part.second, true));
    return fmt::format("{{{}{}}}", joinList(texts), parts.size() > mostPartsInline ? ", …" : "");
}

std::string Inspector::textOf(const Datum& datum, bool isNested) const {
    const auto& type = *datum.type;
    if (type.isReference())
        return textOf(target(datum), isNested);
    if (type.isPointer())
        return pointerText(datum);
    if (type.isAggregate())
        return isNested ? "{…}" : aggregateText(datum);
    return type.isArithmetic() ? numberText(type, load(datum)) : "…";
}

Variable Inspector::show(std::string name, const Datum& datum) const {
    const auto& type = *datum.type;
    Variable variable{.name = std::move(name), .type = describe(type)};
    try {
        variable.value = textOf(datum, false);
        const auto* inner = type.isPointer() ? type.base : &type;
        const bool hasParts = type.isPointer()
                                  ? load(datum) != 0 && (inner->isScalar() || inner->isAggregate())
                                  : type.isAggregate();
        if (!hasParts || (inner->record && inner->record->members.empty()))
            return variable;
    } catch (const Fault& fault) {
        variable.value = fault.what();
        variable.isError = true;
        return variable;
    }
    variable.parts = [self = *this, datum] {
        std::vector<Variable> parts;
        for (const auto& [label, part] : self.partsOf(datum))
            parts.push_back(self.show(label, part));
        return parts;
    };
    return variable;
}

Inspector::NamedData Inspector::localsAt(const Cursor& cursor) const {
    const auto& info = *program_->debugInfo;
    const auto* statement = info.statementAt(cursor.instruction);
    const auto& arena = world_->arena;
    const auto* window = &arena.at<Value>(arena.at<MachineState>(machine_).registers) + cursor.window;
    NamedData locals;
    for (const auto& local : info.locals) {
        if (cursor.instruction < local.begin || cursor.instruction >= local.end)
            continue;
        // Until its declaration has run, it holds what some other variable left.
        if (statement && local.span.file == statement->span.file &&
            local.span.offset >= statement->span.offset &&
            (local.span.offset > statement->span.offset || cursor.instruction == statement->instruction))
            continue;
        Datum datum{local.type};
        if (!local.held)
            datum.address = cursor.frame + static_cast<Address>(local.frameOffset);
        else if (local.isIndirect)
            datum.address = window[*local.held].as<Address>();
        else
            datum.bits = window[*local.held].bits;
        std::erase_if(locals, [&](const auto& outer) { return outer.first == local.name; });
        locals.emplace_back(local.name, datum);
    }
    return locals;
}

StackFrame Inspector::frameAt(const Cursor& cursor) const {
    const auto function = std::ranges::find_if(program_->functions, [&](const Function& each) {
        return each.entry <= cursor.instruction && cursor.instruction < each.entry + each.length;
    });
    const auto* statement = program_->debugInfo->statementAt(cursor.instruction);
    const bool isInBody = statement && statement->instruction >= function->entry;
    StackFrame frame{function->name, isInBody ? statement->span : function->span};
    for (const auto& [name, datum] : localsAt(cursor))
        frame.locals.push_back(show(name, datum));
    frame.evaluate = [self = *this, file = frame.span.file, cursor](std::string_view watch) {
        return self.evaluate(watch, file, cursor);
    };
    return frame;
}

std::optional<Datum> Inspector::findGlobal(std::string_view name, FileId file) const {
    const Global* best = nullptr;
    const auto qualified = fmt::format("::{}", name);
    for (const auto& global : program_->globals)
        if (global.type && (global.name == name || global.name.ends_with(qualified)) &&
            (!best || (global.span.file == file && best->span.file != file)))
            best = &global;
    if (best)
        return Datum{best->type, best->address};
    const auto& fixed = program_->debugInfo->fixed;
    const auto found = fixed.find(name);
    return found == fixed.end() ? std::nullopt
                                : std::optional(Datum{found->second.type, found->second.address});
}

Variable Inspector::evaluate(std::string_view watch, FileId file, std::optional<Cursor> cursor) const {
    const auto locals = cursor ? localsAt(*cursor) : NamedData();
    const auto findLocal = [&](std::string_view name) -> std::optional<Datum> {
        const auto found = std::ranges::find(locals, name, &NamedData::value_type::first);
        return found == locals.end() ? std::nullopt : std::optional(found->second);
    };
    const auto lookUp = [&](std::string_view name) {
        auto datum = findLocal(name);
        if (const auto self = findLocal("this"); !datum && self && load(*self) != 0)
            datum = memberOf(target(*self), name);
        return datum ? datum : findGlobal(name, file);
    };
    auto result = evaluateWatch(watch, *this, lookUp);
    // Finding the macros means reading the headers again, so it waits until they are needed.
    if (!result)
        result = evaluateWatch(program_->debugInfo->sources->expand(watch, file), *this, lookUp);
    return result ? show(std::string(watch), *result)
                  : Variable{.name = std::string(watch), .value = result.error(), .isError = true};
}

} // namespace diorama::c
