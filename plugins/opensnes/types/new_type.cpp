#include "plugins/opensnes/types/new_type.h"

#include "core/base/text.h"
#include "core/c/written/outline.h"
#include "core/c/written/source_text.h"
#include "core/document/new_type.h"
#include "core/level/values.h"
#include "plugins/opensnes/files/makefile.h"
#include "plugins/opensnes/runtime/numbers.h"

#include <algorithm>

namespace diorama::opensnes {
namespace {

using Function = c::Outline::Function;

/// A statement that starts with a call.
struct Statement {
    const Function* function = nullptr;
    Span span;
};

/// Those that no `if` or loop of the function holds come last.
std::vector<Statement> statementsCalling(std::string_view callee, const c::Outline& outline) {
    std::vector<Statement> nested;
    std::vector<Statement> plain;
    for (const auto& function : outline.functions()) {
        int depth = 0;
        for (std::size_t at = 0; at < function.body.size(); ++at) {
            const auto& word = function.body[at];
            depth += word.text == "{" ? 1 : word.text == "}" ? -1 : 0;
            if (word.text == callee && (at == 0 || function.body[at - 1].text.find_first_of(";{}") == 0))
                (depth == 0 ? plain : nested)
                    .push_back({&function, c::spanOf(c::splitAt(function.body.subspan(at), ";").front())});
        }
    }
    nested.insert(nested.end(), plain.begin(), plain.end());
    return nested;
}

/// The words from the first use of a name on. Empty if there is none.
c::Words firstUse(std::string_view name, const c::Outline& outline) {
    for (const auto& words : outline.files())
        if (const auto found = std::ranges::find(words, name, &c::Word::text); found != words.end())
            return {found, words.end()};
    return {};
}

/// The array that the game gives its dynamic sprites, or empty.
std::string_view spriteGraphics(const c::Outline& outline) {
    for (const auto& words : outline.files())
        for (std::size_t at = 0; at + 1 < words.size(); ++at) {
            if (!words[at].text.starts_with("OAM_SET_GFX"))
                continue;
            const auto arguments = c::splitAt(
                c::Words(words).subspan(at + 2, std::max(c::closerOf(words, at + 1), at + 2) - at - 2), ",");
            const auto label = arguments.size() > 1 && arguments[1].size() == 1
                                   ? firstUse(arguments[1][0].text, outline)
                                   : c::Words();
            if (label.size() > 1 && label[1].text == "[")
                return label[0].text;
        }
    return {};
}

class TypeWriter {
public:
    TypeWriter(const Level& level, const Survey& survey, TypeName name, const FileReader& files,
               Diagnostics& diagnostics)
        : level_(level), survey_(survey), name_(std::move(name)), files_(files), diagnostics_(diagnostics),
          outline_(level.scripts, level.project.includePaths, files) {}

    std::optional<NewType> write(TypeTemplate kind) {
        const auto numbers = freeNumbers(kind == TypeTemplate::Spawner ? 2 : 1);
        const auto loads = statementsCalling("objLoadObjects", outline_);
        const auto registrations = statementsCalling("objInitFunctions", outline_);
        if (loads.empty() && registrations.empty())
            diagnostics_.error({}, "the level has no C that calls objInitFunctions or objLoadObjects, so a "
                                   "type has nowhere to be registered; open the game's folder or Makefile");
        const bool needsPlayer = kind == TypeTemplate::Pickup || kind == TypeTemplate::Platform;
        if (numbers.empty() || (loads.empty() && registrations.empty()) || (needsPlayer && !rememberPlayer()))
            return std::nullopt;
        const auto anchor = registrations.empty() ? loads.back() : registrations.back();
        const auto text = files_.read(anchor.span.file);
        const SourceText source(anchor.span.file, *text);
        const auto picture = "FRAME_NEW_" + toUpper(templateName(kind));
        const bool hasPicture = !firstUse(picture, outline_).empty();
        const auto code = helpers() + fillTemplate("opensnes", fmt::format("{}.c", templateName(kind)), name_,
                                                   {{"number", std::to_string(numbers.front())},
                                                    {"second", std::to_string(numbers.back())},
                                                    {"picture", hasPicture ? picture : "0"},
                                                    {"shot", hasPicture ? "FRAME_BURR" : "0"}});
        patches_.push_back(
            source.linesBefore(source.commentStart(anchor.function->head[0].span.offset), code + "\n\n"));
        auto calls =
            fmt::format("objInitFunctions(TYPE_{0}, {1}Init, {1}Update, 0);", name_.upper, name_.camel);
        if (kind == TypeTemplate::Spawner)
            calls += fmt::format("\nobjInitFunctions(TYPE_{}_SHOT, 0, {}ShotUpdate, 0);", name_.upper,
                                 name_.camel);
        patches_.push_back(
            source.linesBefore(anchor.span.offset, calls, source.indentAt(anchor.span.offset)));
        return NewType{std::move(patches_), std::to_string(numbers.front())};
    }

private:
    /// Type 0 is the player, and is updated first.
    std::vector<int> freeNumbers(std::size_t count) {
        std::vector<int> numbers;
        for (int number = 1; number < typeCount && numbers.size() < count; ++number)
            if (const auto key = std::to_string(number);
                !survey_.findType(key) && std::ranges::count(level_.placements, key, &Placement::type) == 0)
                numbers.push_back(number);
        if (!survey_.complete)
            diagnostics_.error({}, "the game's types are not known yet, so no number is known to be free; "
                                   "mend what keeps it from playing");
        else if (numbers.size() < count)
            diagnostics_.error({}, "the engine has {} types, and too few of them are free", typeCount);
        else
            return numbers;
        return {};
    }

    /// The engine cannot find an object by its type, so the player's update has to tell.
    bool rememberPlayer() {
        const auto* player = survey_.findType("0");
        const auto field = player ? std::ranges::find(player->fields, "update", &Field::name)
                                  : std::vector<Field>::const_iterator();
        const auto* update =
            player ? outline_.findFunction(formatValue(field->value), {}, field->span.file) : nullptr;
        if (!update || update->body.empty() || update->parameters.size() < 2) {
            diagnostics_.error(
                {},
                "this template needs a player: register type 0 with an update function that takes its slot");
            return false;
        }
        if (std::ranges::count(update->body, "thingPlayer", &c::Word::text) != 0)
            return true;
        const auto first = update->body[0].span;
        const auto text = files_.read(first.file);
        const SourceText source(first.file, *text);
        patches_.push_back(
            source.linesBefore(source.commentStart(first.offset),
                               fmt::format("extern u16 thingPlayer; // how pickups and platforms find the "
                                           "player\nthingPlayer = objWorkspace.nID << 8 | {};",
                                           update->parameters.back().text),
                               source.indentAt(first.offset)));
        return true;
    }

    /// Empty if an earlier type has brought them.
    std::string helpers() const {
        if (outline_.findFunction("thingNew"))
            return {};
        const auto graphics = spriteGraphics(outline_);
        return fillTemplate("opensnes", "things.c", name_) + "\n" +
               fillTemplate("opensnes", graphics.empty() ? "fixed_sprites.c" : "dynamic_sprites.c", name_,
                            {{"graphics", std::string(graphics)}}) +
               "\n";
    }

    const Level& level_;
    const Survey& survey_;
    TypeName name_;
    const FileReader& files_;
    Diagnostics& diagnostics_;
    c::Outline outline_;
    Patches patches_;
};

} // namespace

std::optional<NewType> writeNewType(const Level& level, const Survey& survey, TypeTemplate kind,
                                    std::string_view typed, const FileReader& files,
                                    Diagnostics& diagnostics) {
    if (!level.scripts.empty() && makefileOf(level.scripts.front(), files).sdk == Sdk::PvSnesLib) {
        diagnostics.error(
            {}, "the templates for new types are written for OpenSNES, and this is a PVSnesLib game");
        return std::nullopt;
    }
    const auto name = typeNameFrom(typed, diagnostics);
    if (!name)
        return std::nullopt;
    std::vector<std::string> taken{"TYPE_" + name->upper, "TYPE_" + name->upper + "_SHOT",
                                   name->camel + "Init", name->camel + "Update", name->camel + "ShotUpdate"};
    for (const auto* suffix : {"_PICTURE", "_SPEED", "_INTERVAL", "_REST_TIME"})
        taken.push_back(name->upper + suffix);
    if (!isFree(*name, taken, level, survey, files, diagnostics))
        return std::nullopt;
    return TypeWriter(level, survey, *name, files, diagnostics).write(kind);
}

} // namespace diorama::opensnes
