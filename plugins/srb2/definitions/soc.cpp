// SOC, with the game's habits: only a space parts words, and a line that is not a key and a value ends a
// block.
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "plugins/srb2/definitions/formula.h"
#include "plugins/srb2/definitions/scripts.h"
#include "plugins/srb2/map/leading_number.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

using Text = std::string_view;

constexpr std::size_t longestLine = 1023;
constexpr std::array<Text, 20> otherHeaders = {
    "MAINCFG", "WIPES",      "CHARACTER",   "EMBLEM",  "EXTRAEMBLEM", "SPRITE2",   "LIGHT",
    "SPRITE",  "SPRITEINFO", "SPRITE2INFO", "LEVEL",   "GAMETYPE",    "CUTSCENE",  "PROMPT",
    "SCENE",   "PAGE",       "SOUND",       "HUDITEM", "MENU",        "UNLOCKABLE"};

/// Takes it off the front of `rest`.
Text takeWord(Text& rest, Text separators) {
    rest.remove_prefix(std::min(rest.find_first_not_of(separators), rest.size()));
    const auto word = rest.substr(0, rest.find_first_of(separators));
    rest.remove_prefix(word.size());
    return word;
}

Text withoutComment(Text line) {
    return line.substr(0, line.find('#'));
}

Text through(Text first, Text last) {
    return {first.data(), static_cast<std::size_t>(last.data() + last.size() - first.data())};
}

/// The first number in a value that 32 bits cannot hold; empty if there is none.
Text oversizedNumberIn(Text value) {
    while (!value.empty()) {
        const auto word = takeWord(value, "+-*/%|&~<>()!");
        const bool isNumber = !word.empty() && word.find_first_not_of(toLower(word).starts_with("0x")
                                                                          ? "0123456789abcdefABCDEFxX"
                                                                          : "0123456789") == Text::npos;
        if (isNumber && word.size() > 9 && parseInteger(word).value_or(INT64_MAX) > UINT32_MAX)
            return word;
    }
    return {};
}

class SocLoader {
public:
    SocLoader(Definitions& definitions, const Script& script, Diagnostics& diagnostics)
        : definitions_(definitions), file_(script.file), text_(*script.bytes), diagnostics_(diagnostics),
          lines_(lineSpans(file_, text_)) {}

    void run() {
        while (next_ < lines_.size())
            if (const auto line = takeLine(); !trim(withoutComment(line)).empty())
                readBlock(line);
    }

private:
    Span spanOf(Text part) const {
        return {file_, static_cast<std::uint32_t>(part.data() - text_.data()),
                static_cast<std::uint32_t>(part.size())};
    }

    /// Empty at the end of the file, as at the end of a block.
    Text takeLine() {
        if (next_ == lines_.size())
            return {};
        const auto span = lines_[next_++];
        if (span.length > longestLine)
            diagnostics_.warning(span, "the game reads only {} characters of a line", longestLine);
        return text_.substr(span.offset, std::min<std::size_t>(span.length, longestLine));
    }

    void readBlock(Text header) {
        auto rest = header;
        const auto word = toUpper(takeWord(rest, " "));
        const auto subject = takeWord(rest, " ");
        if (word == "FREESLOT")
            readFreeSlots();
        else if (!subject.empty() && (word == "OBJECT" || word == "THING" || word == "MOBJ"))
            readEntry(EntryKind::Type, header, subject);
        else if (!subject.empty() && (word == "STATE" || word == "FRAME"))
            readEntry(EntryKind::State, header, subject);
        else if (!subject.empty() && (word == "SKINCOLOR" || word == "COLOR"))
            readColour(header, subject);
        else if (word == "SRB2" || word == "CLEAR")
            keep(header, header);
        else if (word == "CONDITIONSET" || std::ranges::find(otherHeaders, word) != otherHeaders.end())
            keep(header, skipBlock(header));
        else
            diagnostics_.warning(spanOf(header),
                                 "the game ignores this line: it starts no block, and is in none");
    }

    void keep(Text header, Text lastLine) {
        definitions_.otherContent.push_back(
            {spanOf(through(header, lastLine)), fmt::format("the block '{}'", trim(withoutComment(header)))});
    }

    /// Gives its last line. Text that runs to a `#`, and braces, may hold empty lines.
    Text skipBlock(Text last) {
        bool inText = false;
        std::ptrdiff_t braces = 0;
        while (next_ < lines_.size()) {
            const auto line = takeLine();
            if (line.empty() && !inText && braces <= 0)
                break;
            auto rest = line;
            const auto key = toUpper(takeWord(rest, " ="));
            inText = inText || key == "PLAYERTEXT" || key == "SCENETEXT" || key == "PAGETEXT";
            if (trim(line).size() == 1 && !inText)
                braces += std::ranges::count(line, '{') - std::ranges::count(line, '}');
            inText = inText && line.find('#') == Text::npos;
            last = line;
        }
        return last;
    }

    void readFreeSlots() {
        for (auto line = takeLine(); !line.empty(); line = takeLine()) {
            const auto name = line.substr(0, line.find_first_of("# "));
            if (!name.empty())
                declareSlot(definitions_, name, spanOf(name), diagnostics_);
            else if (!trim(withoutComment(line)).empty())
                diagnostics_.warning(spanOf(line), "the game skips a free slot that has a space before it");
            if (!name.empty() && name.find('_') == Text::npos)
                return;
        }
    }

    /// A number, or a name with or without its prefix.
    std::optional<std::int32_t> lookUp(const Names& names, Text prefix, Text word, Text outcome) {
        if (!word.empty() && word.front() >= '0' && word.front() <= '9')
            return leadingInteger(word);
        const auto name = fmt::format("{}{}", toUpper(word).starts_with(prefix) ? "" : prefix, word);
        const auto number = names.find(name);
        if (!number)
            diagnostics_.warning(spanOf(word), "{}, so {}", whyUnknown(name), outcome);
        return number;
    }

    void readColour(Text header, Text subject) {
        const auto colour = lookUp(definitions_.colourNames, "SKINCOLOR_", subject, "this block is skipped");
        auto last = header;
        for (auto line = takeLine(); !line.empty(); last = line, line = takeLine()) {
            auto rest = withoutComment(line);
            if (!colour || !equalsIgnoringCase(takeWord(rest, " ="), "Ramp"))
                continue;
            for (auto& index : definitions_.ramps[*colour])
                if (const auto word = takeWord(rest, " =,"); !word.empty())
                    index = paletteIndex(word);
        }
        keep(header, last);
    }

    std::uint8_t paletteIndex(Text word) {
        const auto value = evaluate(word).value;
        const auto index = static_cast<std::uint8_t>(value);
        if (index != value)
            diagnostics_.warning(spanOf(word), "a ramp holds 0 to 255, so the game reads {} as {}", value,
                                 index);
        return index;
    }

    void readEntry(EntryKind kind, Text header, Text subject) {
        const auto& names = namesOf(definitions_, kind);
        const bool isType = kind == EntryKind::Type;
        const auto number = lookUp(names, isType ? "MT_" : "S_", subject,
                                   isType ? "this block is skipped" : "this block changes S_NULL");
        const Entry entry{kind, number.value_or(0)};
        if (entry.number < (isType ? 1 : 0) || entry.number >= names.capacity()) {
            if (number)
                diagnostics_.warning(spanOf(subject), "this block is skipped: the numbers go from {} to {}",
                                     isType ? 1 : 0, names.capacity() - 1);
            skipBlock(header);
            return;
        }
        auto last = header;
        for (auto line = takeLine(); !line.empty(); line = takeLine()) {
            if (line.starts_with('#'))
                continue;
            if (!readSetting(entry, line))
                break;
            last = line;
        }
        auto& source = sourceIn(definitions_, entry);
        source.span = spanOf(header);
        source.insertAt = spanOf(last.substr(last.size()));
        source.insertSyntax = Syntax::Soc;
        readEditorComments(source, through(header, last));
    }

    /// False if the line ends the block.
    bool readSetting(Entry entry, Text line) {
        auto rest = withoutComment(line);
        const auto name = takeWord(rest, " ");
        const bool endsAtValue = !rest.empty() && line.find('#') == Text::npos;
        const auto word = takeWord(rest, " =");
        if (word.empty() && !endsAtValue) {
            if (!trim(line).empty())
                diagnostics_.warning(spanOf(line), "the game ends the block at this line: {}",
                                     trim(name).empty() ? "a comment must start in the first column"
                                                        : "it needs a key, a space and a value");
            return false;
        }
        const auto key = findSocKey(entry.kind, name);
        if (!key) {
            if (!trim(name).empty() || !word.empty())
                diagnostics_.warning(spanOf(name), "the game ignores '{}': {}", trim(name),
                                     name.find_first_of("\t=") != Text::npos
                                         ? "a key starts its line and is followed by a space, never a tab"
                                         : "there is no such key");
            return !name.empty();
        }
        auto written = word;
        if (!trim(rest).empty()) {
            written = through(word, trim(rest));
            diagnostics_.warning(spanOf(written),
                                 "the value ends at its first space, so the game reads only '{}'", word);
        }
        auto formula = read(keysOf(entry.kind)[*key], entry.kind, word);
        if (!formula)
            return true;
        valueIn(definitions_, entry, *key) = formula->value;
        sourceIn(definitions_, entry).settings[*key] = {spanOf(written), Syntax::Soc, std::string(written),
                                                        std::move(formula->text)};
        return true;
    }

    /// Empty leaves the value as it was.
    std::optional<Formula> read(const Key& key, EntryKind kind, Text word) {
        if (key.meaning == Meaning::ThingNumber) {
            auto number = plainNumber(leadingInteger(word));
            if (number.text != trim(word))
                diagnostics_.warning(spanOf(word), "MapThingNum takes a plain number, so this is {}",
                                     number.value);
            return number;
        }
        const auto* names = kind == EntryKind::State ? namesOf(definitions_, key.meaning) : nullptr;
        if (const auto count =
                kind == EntryKind::Type && word.size() > 7 ? findUnitCount(word) : std::nullopt)
            if (parseInteger(word.substr(count->offset, count->length)).value_or(0) > INT16_MAX)
                diagnostics_.warning(
                    spanOf(word),
                    "{} does not fit in {}, which holds up to 32767*FRACUNIT, so it wraps around", word,
                    key.soc);
        if (!names)
            return evaluate(word);
        if (key.meaning != Meaning::Action)
            return Formula{
                lookUp(*names, key.meaning == Meaning::Sprite ? "SPR_" : "S_", word, "the value is 0")
                    .value_or(0),
                ""};
        const auto action = equalsIgnoringCase(word, "None") ? 0 : names->find(word);
        if (!action)
            diagnostics_.warning(spanOf(word), "there is no action {}; one in Lua must load before this",
                                 word);
        return action ? std::optional(Formula{*action, ""}) : std::nullopt;
    }

    Formula evaluate(Text word) {
        auto formula = evaluateSoc(definitions_, word, spanOf(word));
        if (!formula)
            diagnostics_.warning(formula.error().span, "{}, so the value is 0", formula.error().message);
        else if (const auto number = oversizedNumberIn(word); !number.empty())
            diagnostics_.warning(spanOf(number), "{} does not fit in 32 bits, so the value is {}", number,
                                 formula->value);
        return formula.value_or(Formula());
    }

    Definitions& definitions_;
    FileId file_;
    Text text_;
    Diagnostics& diagnostics_;
    std::vector<Span> lines_;
    std::size_t next_ = 0;
};

} // namespace

void loadSoc(Definitions& definitions, const Script& script, Diagnostics& diagnostics) {
    SocLoader(definitions, script, diagnostics).run();
    definitions.openEnd = script.file;
}

} // namespace diorama::srb2
