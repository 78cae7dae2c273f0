// The linker's part in "core/c/checkout/checkout_options.h": sources on demand, and gaps.
#include "core/c/checkout/checkout_options.h"
#include "core/c/checkout/checkout_units.h"
#include "core/c/codegen/linker.h"
#include "core/c/vm/value.h"

#include <algorithm>

namespace diorama::c {

void Linker::addFailures(const Failures& failures) {
    for (const auto& [key, error] : failures.byKey)
        failures_.emplace(key, &error);
}

const ParsedUnit& Linker::addFromCheckout(FileId source) {
    const auto& parsed = checkout_->get(source);
    if (!checkoutSources_.insert(source).second)
        return parsed;
    if (parsed.failures.whole)
        return parsed;
    for (const auto* symbol : parsed.unit.globals) {
        if (!symbol->isDefined)
            continue;
        if (symbol->linkage != Linkage::External)
            definitions_.emplace(symbol->key, Definition{symbol, true});
        else if (auto*& spare = spares_[symbol->key]; !spare || (spare->yields && !symbol->yields))
            spare = symbol;
        if (symbol->isKept)
            roots_.push_back(symbol);
    }
    for (const auto& [key, error] : parsed.failures.byKey)
        spareFailures_.emplace(key, &error);
    // The user's objects may need the checkout's.
    if (parsed.unit.initialiser)
        initialisers_.insert(initialisers_.end() - ownInitialisers_, parsed.unit.initialiser);
    addTypesAndConstants(parsed.unit);
    return parsed;
}

void Linker::seekInCheckout(const Symbol& symbol) {
    if (!checkout_ || symbol.text || !sought_.insert(symbol.key).second)
        return;
    const auto known = definitions_.find(symbol.key);
    if ((known != definitions_.end() && !known->second.isLibrary) ||
        options_.fixedSymbols.contains(symbol.key))
        return;
    const Symbol* best = nullptr;
    const auto& findSources = options_.checkout->findSources;
    if (symbol.linkage == Linkage::External && findSources && !failures_.contains(symbol.key))
        for (const auto source : findSources(symbol.name)) {
            const auto& parsed = addFromCheckout(source);
            const auto found = parsed.exported.find(symbol.key);
            if (found != parsed.exported.end() && (!best || !found->second->yields))
                best = found->second;
            if (best && !best->yields)
                break;
            if (const auto* error = parsed.failures.of(symbol.key))
                failures_.emplace(symbol.key, error);
        }
    if (best) {
        failures_.erase(symbol.key);
        definitions_[symbol.key] = {best, true};
    } else if (failures_.contains(symbol.key)) {
        // Running ours in the place of theirs would hide that theirs is broken.
        definitions_.erase(symbol.key);
    } else if (!definitions_.contains(symbol.key) && !nativeFor(symbol)) {
        if (const auto spare = spares_.find(symbol.key); spare != spares_.end())
            definitions_[symbol.key] = {spare->second, true};
        else if (const auto failure = spareFailures_.find(symbol.key); failure != spareFailures_.end())
            failures_.insert(*failure);
    }
}

Gap& Linker::addGap(const Symbol& symbol, Address address) {
    Gap gap{std::string(symbol.name), symbol.key, address};
    if (const auto failure = failures_.find(symbol.key); failure != failures_.end()) {
        const auto& error = *failure->second;
        gap.error = error.span;
        gap.message = fmt::format("'{}' does not compile: {}: {}", symbol.name,
                                  describe(error.span, checkout_->files()), error.message);
    } else {
        gap.message = fmt::format("{} '{}', which nobody defines", symbol.isFunction() ? "call of" : "use of",
                                  symbol.name);
        if (const auto hint = options_.undefinedHints.find(symbol.name);
            hint != options_.undefinedHints.end())
            gap.message += "; " + hint->second;
    }
    return debugInfo_.gaps.emplace_back(std::move(gap));
}

void Linker::addFunctionGap(const Symbol& symbol, FunctionId id) {
    program_.functions[id].native = [message = addGap(symbol, Program::addressOf(id)).message](Call&) {
        throw Fault(message);
    };
}

Address Linker::addVariableGap(const Symbol& symbol) {
    // An address that a running world holds must go on meaning the same.
    if (nextGap_ == Gap::firstVariable && options_.previous)
        for (const auto& gap : gapsOf(*options_.previous))
            if (gap.address < Program::firstFunctionAddress) {
                earlierGaps_.emplace(gap.key, gap.address);
                nextGap_ = std::max(nextGap_, gap.address + Gap::spacing);
            }
    if (const auto earlier = earlierGaps_.find(symbol.key); earlier != earlierGaps_.end())
        return addGap(symbol, earlier->second).address;
    const auto address = nextGap_;
    nextGap_ = std::min(nextGap_ + Gap::spacing, Program::firstFunctionAddress - Gap::spacing);
    return addGap(symbol, address).address;
}

} // namespace diorama::c
