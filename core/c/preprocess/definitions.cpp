// Where macros come from: the data model, the options and `#define`.
#include "core/c/preprocess/directives.h"
#include "core/c/preprocess/predefined.h"

#include <algorithm>
#include <utility>

namespace diorama::c::pp {
namespace {

const PpToken defineWithoutPlace{{.kind = Tok::Identifier, .text = "define"}};

} // namespace

void Directives::predefine() {
    using enum Macro::Kind;
    for (const auto& [kind, text] : {std::pair{Line, "__LINE__"},
                                     {File, "__FILE__"},
                                     {Counter, "__COUNTER__"},
                                     {HasInclude, "__has_include"},
                                     {HasIncludeNext, "__has_include_next"}})
        unit_.names[unit_.names.intern(text)].macro = &macros_.emplace_back(Macro{kind, text});
    Lexer lexer(unit_.texts->keep(predefinedMacros(options_.model)), unit_);
    while (!lexer.atEnd()) {
        lexer.readLine(line_);
        define(defineWithoutPlace);
    }
}

void Directives::defineOption(std::string option) {
    const auto written = option;
    std::ranges::replace_if(option, isLineEnd, ' ');
    if (const auto equals = option.find('='); equals != std::string::npos)
        option[equals] = ' ';
    else
        option += " 1";
    // These messages have no place in a file, so they name the option.
    auto earlier = std::exchange(unit_.diagnostics, {});
    Lexer(unit_.texts->keep(std::move(option)), unit_).readLine(line_);
    define(defineWithoutPlace);
    for (auto diagnostic : unit_.diagnostics.all()) {
        diagnostic.message = fmt::format("in the define '{}': {}", written, diagnostic.message);
        earlier.add(std::move(diagnostic));
    }
    unit_.diagnostics = std::move(earlier);
}

bool Directives::hasMacroName(const PpToken& directive) {
    if (line_.empty())
        unit_.diagnostics.error(directive.site, "no macro name given in #{} directive", directive.text);
    else if (line_[0].kind != Tok::Identifier)
        unit_.diagnostics.error(line_[0].site, "macro names must be identifiers");
    else if (line_[0].text == "defined")
        unit_.diagnostics.error(line_[0].site, "'defined' cannot be used as a macro name");
    else
        return true;
    return false;
}

void Directives::define(const PpToken& directive) {
    auto macro =
        hasMacroName(directive) ? readMacro(line_[0], std::span(line_).subspan(1), unit_) : std::nullopt;
    if (!macro)
        return;
    auto*& bound = unit_.names[line_[0].name].macro;
    // Our headers stand in for an SDK's, whose wording the user's own definition may well match.
    if (bound && !isSameDefinition(*bound, *macro) && !bound->span.file.isBuiltIn() &&
        !macro->span.file.isBuiltIn()) {
        auto& warning = unit_.diagnostics.warning(macro->span, "'{}' redefined", macro->name);
        if (bound->span.file)
            warning.notes.push_back({bound->span, "this is the location of the previous definition"});
    }
    bound = &macros_.emplace_back(std::move(*macro));
}

} // namespace diorama::c::pp
