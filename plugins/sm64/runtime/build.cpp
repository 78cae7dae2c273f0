#include "plugins/sm64/runtime/build.h"

#include <algorithm>

namespace diorama::sm64 {

ScriptIndex::ScriptIndex(const std::vector<LinkedArray>& arrays) {
    for (const auto& array : arrays)
        if (array.source->kind == ArrayKind::BehaviorScript)
            scripts_.push_back(array);
    if (scripts_.empty())
        return;
    first_ = std::ranges::min(scripts_, {}, &LinkedArray::address).address;
    for (std::uint32_t index = 0; index < scripts_.size(); ++index) {
        const auto start = (scripts_[index].address - first_) / 4;
        const auto words = scripts_[index].bytes / 4;
        owners_.resize(std::max<std::size_t>(owners_.size(), start + words));
        std::fill_n(owners_.begin() + start, words, index + 1);
    }
}

const LinkedArray* ScriptIndex::named(std::string_view name) const {
    const LinkedArray* found = nullptr;
    for (const auto& script : scripts_)
        if (script.source->name == name && (!found || found->source->isStatic))
            found = &script;
    return found;
}

std::string ScriptIndex::nameAt(c::Address address) const {
    const auto* script = at(address);
    if (!script)
        return address == 0 ? "NULL" : fmt::format("0x{:08X}", address);
    const auto words = (address - script->address) / 4;
    return words == 0 ? script->source->name : fmt::format("{} + {}", script->source->name, words);
}

const Command* Build::commandAround(c::Address address) const {
    const auto* array = scripts.at(address & ~3U);
    array = array ? array : compiled.arrayAt(address);
    if (!array)
        return nullptr;
    const auto element = (address - array->address) / (isScript(array->source->kind) ? 4 : 2);
    const auto& commands = array->source->commands;
    const auto after = std::ranges::upper_bound(commands, element, {}, &Command::offset);
    return after == commands.begin() ? nullptr : &*std::prev(after);
}

Span Build::spanAt(c::Address address) const {
    if (const auto* placement = placementAt(address))
        return placement->span;
    if (const auto* command = commandAround(address))
        return command->span;
    const auto* global = program().globalAt(address);
    return global ? global->span : Span();
}

const Build::Placed* Build::placementAt(c::Address address) const {
    const auto found = placements.find(address);
    return found == placements.end() ? nullptr : &found->second;
}

const c::Gap* Build::whyMissing(c::Address script) const {
    const auto* array = missingScripts.empty() ? nullptr : scripts.at(script);
    const auto found = array ? missingScripts.find(array->source->name) : missingScripts.end();
    return found == missingScripts.end() ? nullptr : &found->second;
}

std::string_view Build::textOf(FileId file) const {
    const auto source = sources.find(file);
    return source == sources.end() || !source->second ? std::string_view() : *source->second;
}

std::string_view Build::textOf(Span span) const {
    const auto text = textOf(span.file);
    return span.end() <= text.size() ? text.substr(span.offset, span.length) : std::string_view();
}

} // namespace diorama::sm64
