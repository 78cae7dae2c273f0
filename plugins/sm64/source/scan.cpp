#include "plugins/sm64/source/scan.h"

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/base/words.h"
#include "plugins/sm64/source/evaluate.h"
#include "plugins/sm64/source/facts.h"
#include "plugins/sm64/source/headers.h"
#include "plugins/sm64/source/respelt.h"
#include "plugins/sm64/source/token_lists.h"

#include <algorithm>
#include <utility>

namespace diorama::sm64 {
namespace {

using c::Tok;

/// In all the files of a level. The game's own behaviours are about 550 arrays.
constexpr std::size_t mostArrays = 5'000, mostValues = 1'000'000;

/// What is left of those.
struct Room {
    std::size_t arrays = mostArrays;
    std::size_t values = mostValues;

    /// False if the file does not fit.
    bool take(const ScannedFile& file) {
        std::size_t own = 0;
        for (const auto& array : file.arrays)
            for (const auto& command : array.commands)
                own += std::max<std::size_t>(command.arguments.size(), 1);
        if (file.arrays.size() > arrays || own > values)
            return false;
        arrays -= file.arrays.size();
        values -= own;
        return true;
    }
};

/// Ends the scanning of a file.
struct NoRoom {
    Span span;
    std::string what;
};

struct DataForm {
    std::size_t arguments = 0;
    std::uint32_t elements = 0;
    std::optional<int> leading;
};

const DataForm* findDataForm(std::string_view name) {
    static const std::map<std::string_view, DataForm> forms{
        {"COL_INIT", {0, 1, 0x40}},
        {"COL_VERTEX_INIT", {1, 1}},
        {"COL_VERTEX", {3, 3}},
        {"COL_TRI_INIT", {2, 2}},
        {"COL_TRI", {3, 3}},
        {"COL_TRI_SPECIAL", {4, 4}},
        {"COL_TRI_STOP", {0, 1, 0x41}},
        {"COL_END", {0, 1, 0x42}},
        {"COL_SPECIAL_INIT", {1, 2, 0x43}},
        {"COL_WATER_BOX_INIT", {1, 2, 0x44}},
        {"COL_WATER_BOX", {6, 6}},
        {"SPECIAL_OBJECT", {4, 4}},
        {"SPECIAL_OBJECT_WITH_YAW", {5, 5}},
        {"SPECIAL_OBJECT_WITH_YAW_AND_PARAM", {6, 6}},
        {"MACRO_OBJECT", {5, 5}},
        {"MACRO_OBJECT_WITH_BHV_PARAM", {6, 5}},
        {"MACRO_OBJECT_WITH_BEH_PARAM", {6, 5}},
        {"MACRO_OBJECT_END", {0, 1, 30}},
        {"TRAJECTORY_POS", {4, 4}},
        {"TRAJECTORY_END", {0, 1, -1}},
    };
    const auto found = forms.find(name);
    return found == forms.end() ? nullptr : &found->second;
}

std::optional<ArrayKind> kindOfType(std::string_view type) {
    static const std::map<std::string_view, ArrayKind> kinds{{"LevelScript", ArrayKind::LevelScript},
                                                             {"BehaviorScript", ArrayKind::BehaviorScript},
                                                             {"Collision", ArrayKind::Collision},
                                                             {"MacroObject", ArrayKind::MacroObject},
                                                             {"Trajectory", ArrayKind::Trajectory}};
    const auto found = kinds.find(type);
    return found == kinds.end() ? std::nullopt : std::optional(found->second);
}

bool isWrittenInPlace(const c::Token& token) {
    return token.site == token.spelling;
}

/// The text between two tokens, without the blanks and comments at its ends.
Span spanBetween(const c::Token& before, const c::Token& after, std::string_view text) {
    std::size_t first = after.site.offset;
    std::size_t last = first;
    for (std::size_t at = before.site.end(); at < after.site.offset;)
        if (text.substr(at, 2) == "/*") {
            at = std::min(text.find("*/", at + 2), text.size()) + 2;
        } else if (text.substr(at, 2) == "//") {
            at = text.find_first_of("\r\n", at);
        } else if (std::string_view(" \t\r\n\\").find(text[at++]) == std::string_view::npos) {
            first = std::min(first, at - 1);
            last = at;
        }
    return {before.site.file, static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(last - first)};
}

class Scanner {
public:
    Scanner(ScannedFile& scanned, Tokens tokens, Room room)
        : scanned_(scanned), tokens_(tokens), room_(room) {
        const auto& constants = scanned.facts->constantsByName;
        for (const auto& token : constants.empty() ? Tokens() : tokens)
            if (const auto found =
                    token.kind == Tok::Identifier ? constants.find(token.text) : constants.end();
                found != constants.end())
                enumerators_.insert(*found);
    }

    void scan() try {
        std::size_t start = 0;
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            if (tokens_[at].kind == Tok::LeftBrace) {
                const auto close = closingOf(tokens_, at);
                readBraces(tokens_.subspan(start, at - start), tokens_.subspan(at + 1, close - at - 1),
                           close < tokens_.size());
                at = close;
                start = at + 1;
            } else if (tokens_[at].kind == Tok::Semicolon) {
                start = at + 1;
            } else if (tokens_[at].kind == Tok::Identifier) {
                scanned_.outerNames.push_back(tokens_[at].site);
            }
        }
    } catch (const NoRoom& full) {
        scanned_.diagnostics.error(full.span, "the level has more than {}", full.what);
    }

private:
    void readBraces(Tokens head, Tokens body, bool isClosed) {
        if (head.empty())
            return;
        const auto has = [&](Tok kind) {
            return std::ranges::find(head, kind, &c::Token::kind) != head.end();
        };
        if (head.back().kind == Tok::RightParen)
            scanned_.hasFunctions = true;
        else if (head.back().kind != Tok::Assign && has(Tok::Enum))
            readEnumerators(body, enumerators_);
        for (std::size_t at = 0; head.back().kind == Tok::Assign && at + 2 < head.size(); ++at) {
            const auto kind = kindOfType(head[at].text);
            const auto& name = head[head[at + 1].kind == Tok::Const ? at + 2 : at + 1];
            if (!kind || name.kind != Tok::Identifier || (&name + 1)->kind != Tok::LeftBracket)
                continue;
            if (scanned_.arrays.size() == room_.arrays)
                throw NoRoom{name.site, fmt::format("{} scripts and tables", mostArrays)};
            auto& array = scanned_.arrays.emplace_back(
                DataArray{*kind, std::string(name.text), name.site, has(Tok::Static)});
            if (isClosed)
                readCommands(array, body);
            else
                scanned_.diagnostics.error(name.site, "'{}' never ends; a ')' or a '}}' is missing",
                                           name.text);
        }
    }

    void readCommands(DataArray& array, Tokens body) {
        std::uint32_t offset = 0;
        for (const auto part : splitAtCommas(body)) {
            if (part.empty())
                continue;
            const bool isCall =
                part.size() > 2 && part[0].kind == Tok::Identifier && part[1].kind == Tok::LeftParen;
            const auto values =
                static_cast<std::size_t>(std::ranges::count(part, Tok::Comma, &c::Token::kind)) + 1;
            if (values > room_.values)
                throw NoRoom{part[0].site, fmt::format("{} values in its scripts and tables", mostValues)};
            room_.values -= values;
            auto command = isCall ? readCall(part) : Command{.span = part[0].site, .isInPlace = false};
            if (!isCall)
                command.arguments.push_back(readArgument(part, false));
            command.offset = offset;
            if (const auto elements = isCall ? elementsOf(command, array.kind) : 1; elements != 0) {
                offset += elements;
                array.commands.push_back(std::move(command));
            }
        }
    }

    Command readCall(Tokens part) {
        const auto close = std::min(closingOf(part, 1), part.size() - 1);
        if (close + 1 < part.size())
            scanned_.diagnostics.error(part[close + 1].site, "expected ',' before '{}'",
                                       part[close + 1].text);
        Command command{.name = std::string(part[0].text), .span = part[0].site};
        const auto arguments = splitAtCommas(part.subspan(2, close - 2));
        // A macro's arguments are in place too, but it may put them in another order.
        const auto* last = part.data();
        const auto follows = [&](const c::Token& next) {
            const auto before = std::exchange(last, &next)->site;
            return isWrittenInPlace(next) && next.site.file == before.file &&
                   next.site.offset >= before.end();
        };
        command.isInPlace =
            isWrittenInPlace(part[0]) && follows(part[1]) &&
            (arguments.empty() ? follows(part[close]) : std::ranges::all_of(arguments, [&](Tokens argument) {
                return follows(*std::to_address(argument.end()));
            }));
        if (command.isInPlace)
            command.span.length = part[close].site.end() - command.span.offset;
        for (const auto argument : arguments) {
            if (argument.empty())
                scanned_.diagnostics.error(command.span, "an argument of {} is missing", command.name);
            command.arguments.push_back(readArgument(argument, command.isInPlace));
        }
        if (command.name.starts_with("MACRO_OBJECT") && arguments.size() > 1)
            correctYaw(command.arguments[1], arguments[1]);
        return command;
    }

    /// The game's macro puts no parentheses around a yaw, so a sum means something else than it says.
    void correctYaw(Argument& yaw, Tokens written) const {
        std::vector<c::Token> scaled(written.begin(), written.end());
        scaled.insert(scaled.end(), {{.kind = Tok::Star},
                                     {.kind = Tok::Number, .text = "16"},
                                     {.kind = Tok::Slash},
                                     {.kind = Tok::Number, .text = "45"}});
        if (const auto steps = evaluate(scaled, enumerators_);
            steps && yaw.value && *steps != *yaw.value * 16 / 45)
            yaw.value = ((*steps & 127) * 45 + 15) / 16;
    }

    /// The tokens have one of their command's before and after them.
    Argument readArgument(Tokens tokens, bool isInPlace) const {
        const auto& before = *(tokens.data() - 1);
        Argument argument{tokens.empty() ? before.site : tokens[0].site, evaluate(tokens, enumerators_)};
        if (const auto text = scanned_.texts.find(before.site.file);
            isInPlace && text != scanned_.texts.end())
            argument.span = spanBetween(before, *std::to_address(tokens.end()), *text->second);
        if (const auto name = std::ranges::find(tokens, Tok::Identifier, &c::Token::kind);
            name != tokens.end())
            argument.name = name->text;
        if (!argument.value && tokens.size() > 2)
            argument.addend = evaluate(tokens.subspan(1), enumerators_).value_or(0);
        argument.isSum = std::ranges::none_of(tokens, [](const auto& token) {
            return token.kind >= Tok::Amp && token.kind <= Tok::ShiftRight;
        });
        const bool isSigned = tokens.size() == 2 && tokens[0].kind == Tok::Minus &&
                              tokens[0].spelling.end() == tokens[1].spelling.offset;
        if ((tokens.size() == 1 || isSigned) && tokens.back().kind == Tok::Number) {
            const auto first = tokens[0].spelling;
            if (first.file && !first.file.isBuiltIn())
                argument.literal = {first.file, first.offset, tokens.back().spelling.end() - first.offset};
            argument.constant = tokens.back().macro;
        }
        if (const auto text = scanned_.texts.find(argument.span.file);
            isInPlace && tokens.size() == 1 && !tokens[0].macro.empty() && text != scanned_.texts.end()) {
            argument.alias = text->second->substr(argument.span.offset, argument.span.length);
        }
        return argument;
    }

    /// 0 after an error.
    std::uint32_t elementsOf(const Command& command, ArrayKind kind) {
        const auto* script = isScript(kind) ? findForm(kind, command.name) : nullptr;
        const auto* data = isScript(kind) ? nullptr : findDataForm(command.name);
        if (!script && !data) {
            scanned_.diagnostics.error(command.span, "'{}' is not a command of {}", command.name,
                                       kind == ArrayKind::LevelScript      ? "level scripts"
                                       : kind == ArrayKind::BehaviorScript ? "behaviour scripts"
                                                                           : "level data");
            return 0;
        }
        const auto expected = script ? script->operands.size() : data->arguments;
        if (command.arguments.size() == expected && command.name == "COL_TRI" &&
            scanned_.facts->everyTriangleHasForce)
            return data->elements + 1;
        if (command.arguments.size() == expected)
            return script ? static_cast<std::uint32_t>(script->words.size()) : data->elements;
        scanned_.diagnostics.error(command.span, "{} takes {}, not {}", command.name,
                                   counted(expected, "argument"), command.arguments.size());
        return 0;
    }

    ScannedFile& scanned_;
    Tokens tokens_;
    Room room_;
    Enumerators enumerators_;
};

std::shared_ptr<const ScannedFile> scanFile(FileId file, const Project& project,
                                            const std::shared_ptr<const Facts>& facts,
                                            const FileReader& files, Room room) {
    auto scanned = std::make_shared<ScannedFile>(ScannedFile{file, facts});
    scanned->texts[file] = files.read(file);
    if (!readTextFile(file, files, scanned->diagnostics))
        return scanned;
    auto options = preprocessOptions(project);
    options.requireHeaders = false;
    options.prelude = impliedHeaders(*scanned, project, files);
    options.prelude.insert(options.prelude.begin(), FileId(":/sm64/include/diorama/scan.h"));
    const auto stream = c::preprocess(file, RespeltSources(files), options, scanned->diagnostics);
    for (const auto read : stream.files)
        if (!read.path().starts_with(":/c/") && !read.path().starts_with(":/sm64/include/diorama/"))
            scanned->texts[read] = files.read(read);
    Scanner(*scanned, stream.tokens, room).scan();
    return scanned;
}

bool stillHolds(const ScannedFile& scanned, const FileReader& files) {
    // A header that was missing may have appeared.
    return scanned.diagnostics.all().empty() && std::ranges::all_of(scanned.texts, [&](const auto& entry) {
               const auto now = files.read(entry.first);
               return now == entry.second || (now && entry.second && *now == *entry.second);
           });
}

} // namespace

bool ScannedFile::has(ArrayKind kind) const {
    return std::ranges::find(arrays, kind, &DataArray::kind) != arrays.end();
}

std::optional<int> leadingValue(std::string_view command) {
    const auto* form = findDataForm(command);
    return form ? form->leading : std::nullopt;
}

std::vector<FileId> impliedHeaders(const ScannedFile& scanned, const Project& project,
                                   const FileReader& files) {
    const auto source = scanned.file;
    std::vector<FileId> headers;
    const auto text = source.isBuiltIn() ? nullptr : files.read(source);
    if (!text)
        return headers;
    if (!project.root.empty())
        headers.emplace_back(project.root +
                             (scanned.facts->isOfCheckout() ? "/include/config.h" : "/include/model_ids.h"));
    if (scanned.facts->isOfCheckout())
        headers.push_back(behaviorAliases(project.root));
    if (text->find("\"fields.h\"") == std::string::npos && text->find("/fields.h\"") == std::string::npos) {
        headers.push_back(files.find(source.folder(), "fields.h"));
        for (const auto file : project.files)
            if (equalsIgnoringCase(file.name(), "fields.h") && std::ranges::count(headers, file) == 0)
                headers.push_back(file);
    }
    std::erase_if(headers, [&](FileId header) { return !files.read(header); });
    return headers;
}

ScannedFiles scanFiles(const std::vector<FileId>& sources, const Project& project, const FileReader& files,
                       const ScannedFiles& previous) {
    const SourceReader reader(files);
    const auto facts = factsOf(project, files);
    ScannedFiles all;
    const auto isIncluded = [&](FileId file) {
        return std::ranges::any_of(all, [&](const auto& other) { return other->texts.contains(file); });
    };
    Room room;
    for (const auto source : sources) {
        if (source.extension() != ".c" || isIncluded(source))
            continue;
        const auto old = std::ranges::find(previous, source, &ScannedFile::file);
        const bool isKept =
            old != previous.end() && (*old)->facts == facts && stillHolds(**old, reader) && room.take(**old);
        auto scanned = isKept ? *old : scanFile(source, project, facts, reader, room);
        if (!isKept)
            room.take(*scanned);
        std::erase_if(all, [&](const auto& earlier) { return scanned->texts.contains(earlier->file); });
        all.push_back(std::move(scanned));
    }
    return all;
}

} // namespace diorama::sm64
