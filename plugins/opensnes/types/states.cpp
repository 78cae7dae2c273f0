#include "plugins/opensnes/types/states.h"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::opensnes {
namespace {

using Function = c::Outline::Function;

const RecordField* fieldNamedBy(c::Words words, const c::Outline& outline) {
    if (words.size() == 1)
        words = outline.findMacro(words[0].text, words[0].span.file);
    return words.size() == 3 && words[0].text == "objWorkspace" ? findRecordField(words[2].text) : nullptr;
}

/// The first that the function switches on, or else one that it calls does.
const RecordField* switchedField(const Function& function, const c::Outline& outline) {
    std::vector<const Function*> reached{&function};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const auto body = reached[next]->body;
        for (std::size_t at = 1; at < body.size(); ++at) {
            if (body[at].text != "(")
                continue;
            const auto& name = body[at - 1];
            if (const auto* field =
                    name.text == "switch"
                        ? fieldNamedBy(body.subspan(at + 1, c::closerOf(body, at) - at - 1), outline)
                        : nullptr)
                return field;
            if (const auto* called = outline.findFunction(name.text, {}, name.span.file);
                called && std::ranges::count(reached, called) == 0)
                reached.push_back(called);
        }
    }
    return nullptr;
}

/// `init` may be null.
UpdateStates statesOf(const Function& update, const Function* init, const c::Outline& outline) {
    const auto* field = switchedField(update, outline);
    if (!field)
        return {};
    c::StateSyntax syntax{.noun = std::string(field->name),
                          .variables = {fmt::format("objWorkspace.{}", field->name)}};
    if (field->name == "action")
        syntax.choosers = {"objCollidMap", "objCollidMap1D", "objCollidMapWithSlopes"};
    c::StateTracer tracer(outline, std::move(syntax));
    // The update comes first, so that it gives the names whether or not the init is known.
    tracer.trace(update);
    if (init)
        tracer.traceStart(*init);
    if (init || std::ranges::count(tracer.values(), 0) != 0)
        tracer.startIn(0);
    return {field, tracer.finish()};
}

std::vector<FileId> sourcesOf(const Level& level) {
    auto sources = level.scripts;
    sources.emplace_back(":/opensnes/include/snes/map.h");
    sources.emplace_back(":/opensnes/include/snes/object_record.h");
    return sources;
}

} // namespace

std::map<Span, UpdateStates> statesOfFunctions(const Level& level, const FileReader& files) {
    const c::Outline outline(sourcesOf(level), level.project.includePaths, files);
    std::map<Span, UpdateStates> all;
    for (const auto& function : outline.functions())
        if (auto states = statesOf(function, nullptr, outline); states.field)
            all.emplace(function.span, std::move(states));
    return all;
}

StateGraph stateGraphOf(const Level& level, const ObjectType& type, const FileReader& files) {
    const c::Outline outline(sourcesOf(level), level.project.includePaths, files);
    const auto callback = [&](std::string_view role) -> const Function* {
        const auto field = std::ranges::find(type.fields, role, &Field::name);
        const auto* name = field == type.fields.end() ? nullptr : std::get_if<std::string>(&field->value);
        return name ? outline.findFunction(*name, {}, field->span.file) : nullptr;
    };
    const auto* update = callback("update");
    if (auto states = update ? statesOf(*update, callback("name"), outline) : UpdateStates(); states.field)
        return std::move(states.machine.graph);
    return {.note = "It has no states: its update function does not switch on a field of objWorkspace."};
}

} // namespace diorama::opensnes
