#include "core/c/codegen/linker.h"

#include "core/c/checkout/checkout_options.h"
#include "core/c/codegen/function_compiler.h"

#include <algorithm>
#include <utility>

namespace diorama::c {
namespace {

bool isConst(const Type& type) {
    return type.is(TypeKind::Array) ? isConst(*type.base) : type.qualifiers.isConst;
}

/// Stronger definitions win; two of the strongest clash.
int strengthOf(const Symbol& symbol, bool isLibrary) {
    if (isLibrary)
        return 0;
    if (!symbol.yields)
        return 3;
    return symbol.initial ? 2 : 1;
}

/// Units do not share types, so this compares only how values are passed.
bool passedAlike(const Type* left, const Type* right) {
    return left->isFloating() == right->isFloating() && left->isWide() == right->isWide() &&
           left->isAggregate() == right->isAggregate();
}

bool calledAlike(const Type& declared, const Type& defined) {
    if (!passedAlike(declared.base, defined.base) || declared.isVariadic != defined.isVariadic)
        return false;
    return !declared.hasPrototype || !defined.hasPrototype ||
           std::ranges::equal(declared.parameters, defined.parameters, passedAlike);
}

std::uint32_t endOf(const InitialPart& part) {
    if (!part.bitField)
        return part.offset + part.type->size();
    return part.offset + (part.bitField->bitShift + *part.bitField->bitWidth + 7) / 8;
}

void writeBits(std::string& bytes, const InitialPart& part, std::uint64_t bits) {
    const auto shift = part.bitField ? part.bitField->bitShift : 0;
    const auto width = part.bitField ? *part.bitField->bitWidth : std::min(part.type->size() * 8, 64U);
    const auto mask = ~std::uint64_t{0} >> (64 - width) << shift;
    for (std::uint32_t byte = 0; byte * 8 < shift + width; ++byte) {
        auto& target = bytes[part.offset + byte];
        const auto changed = mask >> (byte * 8);
        target = static_cast<char>((target & ~changed) | (bits << shift >> (byte * 8) & changed));
    }
}

Storage storageOf(const Type& type) {
    if (type.isFloating())
        return Storage::Float32;
    return static_cast<Storage>(std::countr_zero(type.size()));
}

} // namespace

std::uint64_t machineBits(std::uint64_t bits, const Type& type) {
    if (type.isWide())
        return bits;
    return type.isFloating() ? std::bit_cast<std::uint32_t>(static_cast<float>(std::bit_cast<double>(bits)))
                             : bits & 0xFFFFFFFF;
}

Linker::Linker(Program& program, DebugInfo& debugInfo, const CompileOptions& options, CheckoutUnits* checkout,
               Diagnostics& diagnostics)
    : program_(program), debugInfo_(debugInfo), options_(options), checkout_(checkout),
      diagnostics_(diagnostics), nextRam_(options.memory.globalsStart()),
      nextRom_(options.memory.romStart()) {
    for (const auto& data : options.hostData)
        for (const auto& label : data.labels)
            hostLabels_.emplace(label.name, HostLabel{&data, label.offset});
    if (!options.previous || options.previous->memory != options.memory)
        return;
    for (const auto& global : options.previous->globals) {
        earlierGlobals_.emplace(global.key, &global);
        auto& next = global.address < options.memory.romStart() ? nextRam_ : nextRom_;
        next = std::max(next, std::uint64_t{global.address} + std::max(global.size, 1U));
    }
    for (const auto& function : options.previous->functions) {
        earlierFunctions_.emplace(function.key, program_.functions.size());
        program_.functions.push_back({.name = function.name, .key = function.key});
    }
    bodies_.resize(program_.functions.size());
}

void Linker::define(const Symbol& symbol, bool isLibrary) {
    auto& known = definitions_[symbol.key];
    const auto strength = strengthOf(symbol, isLibrary);
    const auto knownStrength = known.symbol ? strengthOf(*known.symbol, known.isLibrary) : -1;
    if (!symbol.yields && !isLibrary && strength == knownStrength)
        diagnostics_.error(symbol.span, "'{}' is defined twice", symbol.name)
            .notes.push_back({known.symbol->span, "the other definition is here"});
    else if (strength > knownStrength)
        known = {&symbol, isLibrary};
}

void Linker::add(const Unit& unit, bool isLibrary) {
    for (const auto* symbol : unit.globals) {
        if (!symbol->isDefined || (isLibrary && options_.natives.contains(symbol->key)))
            continue;
        define(*symbol, isLibrary);
        const bool isCallable = symbol->linkage == Linkage::External && !symbol->yields;
        if (symbol->isKept ||
            (!isLibrary && (symbol->isFunction() ? isCallable : symbol->linkage != Linkage::None)))
            roots_.push_back(symbol);
    }
    // The user's objects may need the library's.
    if (unit.initialiser) {
        initialisers_.insert(isLibrary ? initialisers_.begin() : initialisers_.end(), unit.initialiser);
        ownInitialisers_ += isLibrary ? 0 : 1;
    }
    addTypesAndConstants(unit);
}

void Linker::addTypesAndConstants(const Unit& unit) {
    for (const auto* symbol : unit.globals)
        if (const auto fixed = options_.fixedSymbols.find(symbol->key); fixed != options_.fixedSymbols.end())
            debugInfo_.fixed.try_emplace(fixed->first, DebugInfo::Fixed{symbol->type, fixed->second});
    for (const auto& [name, type] : unit.namedTypes)
        program_.namedTypes.emplace(name, type);
    // Two files may each have a struct of one name, and an unnamed one is known by its first member.
    for (const auto* record : unit.records) {
        const auto name = record->tag.empty() && !record->members.empty() ? "." + record->members.front().name
                                                                          : record->tag;
        program_.recordLayouts[fmt::format("{}:{}", unit.tokens.files.front().path(), name)] +=
            record->layout;
        if (!record->linkName.empty())
            program_.classes.emplace(record->linkName, record);
    }
    for (const auto& spelling : unit.spellings)
        if (!spelling.constant.empty() && spelling.site.file && spelling.span.file &&
            !spelling.span.file.isBuiltIn())
            program_.constantUses[{spelling.span.file, spelling.span.end()}].insert(spelling.site);
}

void Linker::link() {
    // A source that is found on the way may bring more roots and initialisers.
    std::size_t rootsDone = 0;
    do {
        for (; rootsDone < roots_.size(); ++rootsDone)
            addressOf(*roots_[rootsDone], roots_[rootsDone]->span);
        program_.initialisers.clear();
        for (const auto* symbol : std::vector(initialisers_))
            program_.initialisers.push_back(functionId(*symbol, symbol->span));
        linkReached();
    } while (rootsDone < roots_.size() || program_.initialisers.size() < initialisers_.size());
}

void Linker::linkReached() {
    while (!options_.stop.stop_requested() && !(uncompiled_.empty() && uninitialised_.empty())) {
        if (!uncompiled_.empty()) {
            compile(uncompiled_.front());
            uncompiled_.pop_front();
        } else {
            initialise(uninitialised_.front().first, *uninitialised_.front().second);
            uninitialised_.pop_front();
        }
    }
}

void Linker::reportUndefined(const Symbol& symbol, Span use) {
    const auto hint = options_.undefinedHints.find(symbol.name);
    diagnostics_.add({symbol.isFunction() && !options_.requireFunctions ? Severity::Warning : Severity::Error,
                      use,
                      fmt::format("'{}' is not defined in any source file{}", symbol.name,
                                  hint == options_.undefinedHints.end() ? "" : "; " + hint->second)});
}

const Symbol* Linker::definitionOf(const Symbol& symbol, Span use) {
    if (symbol.text)
        return &symbol;
    seekInCheckout(symbol);
    const auto found = definitions_.find(symbol.key);
    if (found == definitions_.end())
        return nullptr;
    const auto* defined = found->second.symbol;
    if (defined->isFunction() == symbol.isFunction())
        return defined;
    diagnostics_.error(use, "'{}' is declared as '{}', but defined as '{}'", symbol.name,
                       describe(*symbol.type), describe(*defined->type));
    return nullptr;
}

void Linker::checkDeclaration(const Symbol& declared, const Symbol* defined, Span use) {
    // The game's own build lets these pass, and one such call must not cost a whole checkout.
    const auto severity = checkout_ ? Severity::Warning : Severity::Error;
    if (!defined && declared.isImplicit && options_.natives.contains(declared.key))
        diagnostics_.add(
            {severity, use,
             fmt::format("'{}' needs its declaration; include the header that has it", declared.name)});
    if (defined && !calledAlike(*declared.type, *defined->type))
        diagnostics_.add({severity,
                          use,
                          fmt::format("'{}' is called as '{}', but defined as '{}'", declared.name,
                                      describe(*declared.type), describe(*defined->type)),
                          {{defined->span, "the definition is here"}}});
}

const Native* Linker::nativeFor(const Symbol& symbol) const {
    if (failures_.contains(symbol.key))
        return nullptr;
    auto found = options_.natives.find(symbol.key);
    if (found == options_.natives.end() && symbol.name.find("::") != std::string_view::npos)
        found = options_.natives.find(symbol.name);
    if (found != options_.natives.end())
        return &found->second;
    return checkout_ && options_.checkout->findNative ? options_.checkout->findNative(symbol.name) : nullptr;
}

FunctionId Linker::functionId(const Symbol& symbol, Span use) {
    if (const auto known = reached_.find(&symbol); known != reached_.end())
        return known->second;
    const auto* defined = definitionOf(symbol, use);
    checkDeclaration(symbol, defined, use);
    const auto earlier = earlierFunctions_.find(symbol.key);
    const auto fresh = static_cast<FunctionId>(program_.functions.size());
    const auto [entry, isNew] =
        functionIds_.emplace(symbol.key, earlier == earlierFunctions_.end() ? fresh : earlier->second);
    const auto id = reached_[&symbol] = entry->second;
    if (!isNew)
        return id;
    if (id == fresh) {
        program_.functions.emplace_back();
        bodies_.emplace_back();
    }
    const auto& best = defined ? *defined : symbol;
    program_.functions[id] = {
        .name = std::string(best.name), .key = best.key, .span = best.span, .type = best.type};
    bodies_[id] = defined;
    if (defined)
        uncompiled_.push_back(id);
    else if (const auto* native = nativeFor(symbol))
        program_.functions[id].native = *native;
    else if (checkout_)
        addFunctionGap(symbol, id);
    else
        reportUndefined(symbol, use);
    return id;
}

Address Linker::place(Global global, std::uint32_t alignment, bool isReadOnly) {
    const auto& memory = options_.memory;
    const auto found = earlierGlobals_.find(global.key);
    const auto* earlier = found == earlierGlobals_.end() ? nullptr : found->second;
    if (earlier && earlier->size == global.size && earlier->address % alignment == 0 &&
        isReadOnly == (earlier->address >= memory.romStart())) {
        global.address = earlier->address;
    } else {
        auto& next = isReadOnly ? nextRom_ : nextRam_;
        global.address = static_cast<Address>(roundUp(next, alignment));
        next = roundUp(next, alignment) + std::max(global.size, 1U);
        if (next > (isReadOnly ? memory.end() : memory.heapStart()) && !std::exchange(isFull_, true))
            diagnostics_.error(global.span, "'{}' does not fit in the {} KB that the preview has for {}",
                               global.name, (isReadOnly ? memory.romBytes : memory.globalBytes) / 1024,
                               isReadOnly ? "constants" : "variables");
    }
    addresses_.emplace(global.key, global.address);
    return program_.globals.emplace_back(std::move(global)).address;
}

Address Linker::placeVariable(const Symbol& symbol) {
    auto size = symbol.type->size();
    if (symbol.initial) {
        for (const auto& part : *symbol.initial)
            size = std::max(size, endOf(part));
        uninitialised_.emplace_back(program_.globals.size(), &symbol);
    }
    const auto address =
        place({.name = std::string(symbol.name),
               .key = symbol.key,
               .span = symbol.span,
               .type = symbol.type,
               .size = size,
               .layout = layoutOf(*symbol.type),
               .initial = symbol.text.value_or("")},
              std::max({symbol.alignment, symbol.type->alignment(), symbol.type->isWide() ? 8U : 1U}),
              symbol.text || (isConst(*symbol.type) && !symbol.isConstructed));
    if (symbol.tableOf)
        program_.classesByTable.emplace(address, symbol.tableOf);
    return address;
}

Address Linker::addressOf(const Symbol& symbol, Span use) {
    if (symbol.isFunction())
        return Program::addressOf(functionId(symbol, use));
    if (const auto known = addresses_.find(symbol.key); known != addresses_.end())
        return known->second;
    // `__builtin_external` does not know whether its name is a function's.
    if (symbol.isImplicit && isDefined(symbol))
        if (const auto found = definitions_.find(symbol.key);
            found != definitions_.end() && found->second.symbol->isFunction())
            return addressOf(*found->second.symbol, use);
    if (const auto* defined = definitionOf(symbol, use))
        return placeVariable(*defined);
    if (const auto fixed = options_.fixedSymbols.find(symbol.key); fixed != options_.fixedSymbols.end())
        return fixed->second;
    const auto label = hostLabels_.find(symbol.key);
    if (label == hostLabels_.end() && checkout_)
        return addresses_[symbol.key] = addVariableGap(symbol);
    if (label == hostLabels_.end()) {
        reportUndefined(symbol, use);
        return addresses_[symbol.key] = 0;
    }
    const auto& [data, offset] = label->second;
    const auto key = "host data:" + data->name;
    if (!addresses_.contains(key))
        place({.name = data->labels.front().name,
               .key = key,
               .span = data->labels.front().span,
               .size = static_cast<std::uint32_t>(data->bytes.size()),
               .initial = data->bytes},
              2, true);
    const auto address = addresses_[key] + offset;
    return addresses_[symbol.key] = address;
}

LiteralId Linker::addLiteral(const Expr& constant) {
    const auto* spelling = constant.spelling;
    if (!spelling || !spelling->span.file || constant.type->isWide() || constant.type->isPointer())
        return 0;
    const auto value =
        constant.type->isFloating() ? constant.floating() : static_cast<double>(constant.integer());
    program_.literals.push_back({spelling->span, spelling->site, std::string(spelling->constant), value});
    return nextLiteral() - 1;
}

bool Linker::isDefined(const Symbol& symbol) {
    seekInCheckout(symbol);
    if (symbol.text || definitions_.contains(symbol.key))
        return true;
    return symbol.isFunction()
               ? nativeFor(symbol) != nullptr
               : options_.fixedSymbols.contains(symbol.key) || hostLabels_.contains(symbol.key);
}

Address Linker::addressInData(const Symbol& holder, const InitialPart& part, const StaticValue& value) {
    const auto& target = *value.symbol;
    if (options_.onDataAddress) {
        const bool isKnown = isDefined(target);
        options_.onDataAddress({holder.key, part.offset, target.key, static_cast<std::uint32_t>(value.bits),
                                isKnown, part.value->span});
        if (!isKnown && !checkout_)
            return 0;
    }
    return addressOf(target, part.value->span);
}

void Linker::initialise(std::size_t index, const Symbol& symbol) {
    if (isFull_)
        return;
    std::string bytes;
    std::map<std::uint32_t, const Expr*> lastAt;
    for (const auto& part : *symbol.initial) {
        const bool overrides = part.offset < bytes.size();
        bytes.resize(std::max<std::size_t>(bytes.size(), endOf(part)));
        if (overrides)
            lastAt.erase(lastAt.lower_bound(part.offset), lastAt.lower_bound(endOf(part)));
        if (part.type->is(TypeKind::Array)) {
            bytes.replace(part.offset, part.type->size(), *part.value->symbol->text, 0, part.type->size());
            continue;
        }
        const auto value = staticValue(*part.value).value_or(StaticValue{});
        const auto base = value.symbol ? addressInData(symbol, part, value) : 0;
        writeBits(bytes, part, machineBits(value.bits + base, *part.type));
        if (!part.bitField && part.value->spelling)
            lastAt.emplace_hint(lastAt.end(), part.offset, part.value);
    }
    auto& global = program_.globals[index];
    global.initial = std::move(bytes);
    global.literals.first = nextLiteral();
    for (const auto& [offset, value] : lastAt)
        if (addLiteral(*value) != 0)
            global.seeds.push_back({offset, storageOf(*value->type)});
    global.literals.count = nextLiteral() - global.literals.first;
}

void Linker::compile(FunctionId id) {
    const auto& symbol = *bodies_[id];
    const auto firstLiteral = nextLiteral();
    Emitter emitter(program_, debugInfo_, symbol.body->labelCount);
    try {
        FunctionCompiler(*this, emitter, program_.model).compile(symbol);
    } catch (const FunctionTooLarge&) {
        diagnostics_.error(symbol.span, "'{}' has too many or too large variables", symbol.name);
        return;
    }
    auto& function = program_.functions[id];
    emitter.finish(function);
    function.literals = {firstLiteral, nextLiteral() - firstLiteral};
}

void Linker::noteCall(const Expr& call, const Symbol& callee) {
    if (std::ranges::find(options_.watchedCalls, callee.name) == options_.watchedCalls.end())
        return;
    WatchedCall watched{std::string(callee.name), call.span};
    for (const auto* argument : call.arguments) {
        auto& known = watched.arguments.emplace_back();
        if (const auto value = staticValue(*argument))
            known.value = value->bits + (value->symbol ? addressOf(*value->symbol, argument->span) : 0);
        if (argument->spelling)
            known.constant = argument->spelling->constant;
    }
    program_.watchedCalls.push_back(std::move(watched));
}

} // namespace diorama::c
