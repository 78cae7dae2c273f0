#include "core/play/replay.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/document/manifest.h"

#include <algorithm>
#include <array>
#include <limits>
#include <set>

namespace diorama {
namespace {

using Test = Expectation::Test;
using When = Expectation::When;

constexpr int replayVersion = 1;
constexpr std::uint32_t largestNumber = std::numeric_limits<std::uint32_t>::max();
constexpr std::array<std::string_view, 8> testWords = {"==", "!=", "<", "<=", ">", ">=", "alive", "dead"};

std::string asWord(std::string_view text) {
    if (!text.empty() && text.find_first_of(" \t\r\n\"#") == std::string_view::npos)
        return std::string(text);
    std::string word = "\"";
    for (const char letter : text) {
        if (letter == '\n' || letter == '\r')
            word += letter == '\n' ? "\\n" : "\\r";
        else
            word.append(letter == '"' || letter == '\\' ? "\\" : "") += letter;
    }
    return word + '"';
}

/// The words of one line. It reports only its first mistake, since the others would follow from that.
class Line {
public:
    Line(Span span, std::string_view text, Diagnostics& diagnostics)
        : span_(span), last_(span), rest_(text.substr(span.offset, span.length)), diagnostics_(diagnostics) {}

    Span span() const { return span_; }
    Span lastWord() const { return last_; }
    bool failed() const { return failed_; }

    bool atEnd() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
        return failed_ || rest_.empty() || rest_.front() == '#';
    }

    /// Points at the last word.
    void fail(std::string_view message) {
        if (!std::exchange(failed_, true))
            diagnostics_.error(last_, "{}", message);
    }

    std::string word(std::string_view what) {
        const bool missing = atEnd();
        last_ = {span_.file, here()};
        if (missing)
            fail(fmt::format("expected {}", what));
        auto text = missing ? "" : rest_.front() == '"' ? quoted() : plain();
        last_.length = here() - last_.offset;
        return text;
    }

    bool take(std::string_view keyword) {
        const bool found =
            !atEnd() && equalsIgnoringCase(rest_.substr(0, rest_.find_first_of(" \t")), keyword);
        if (found)
            word(keyword);
        return found;
    }

    std::uint32_t integer(std::string_view what, std::uint32_t minimum, std::uint32_t maximum) {
        const auto text = word(what);
        const auto number = parseInteger(text).value_or(-1);
        if (number < minimum || number > maximum)
            fail(fmt::format("expected {} from {} to {}, not '{}'", what, minimum, maximum, text));
        return failed_ ? 0 : static_cast<std::uint32_t>(number);
    }

    double real() {
        const auto text = word("a coordinate");
        const auto number = parseReal(text);
        if (!number)
            fail(fmt::format("expected a coordinate, not '{}'", text));
        return number.value_or(0);
    }

private:
    std::uint32_t here() const { return span_.end() - static_cast<std::uint32_t>(rest_.size()); }

    std::string plain() {
        const auto text = rest_.substr(0, rest_.find_first_of(" \t"));
        rest_.remove_prefix(text.size());
        return std::string(text);
    }

    std::string quoted() {
        std::string text;
        std::size_t at = 1;
        for (; at < rest_.size() && rest_[at] != '"'; ++at) {
            const bool escaped = rest_[at] == '\\' && rest_.find_first_of("\\\"nr", at + 1) == at + 1;
            const char letter = rest_[escaped ? ++at : at];
            text += escaped && letter == 'n' ? '\n' : escaped && letter == 'r' ? '\r' : letter;
        }
        if (at == rest_.size())
            fail("this quote is never closed");
        rest_.remove_prefix(std::min(at + 1, rest_.size()));
        return text;
    }

    Span span_;
    Span last_;
    std::string_view rest_;
    Diagnostics& diagnostics_;
    bool failed_ = false;
};

class ReplayReader {
public:
    ReplayReader(FileId file, const FileReader& files, Engines engines, Diagnostics& diagnostics)
        : file_(file), files_(files), engines_(engines), diagnostics_(diagnostics) {}

    std::optional<Replay> read(std::string_view text) {
        const auto errorsBefore = diagnostics_.errorCount();
        bool first = true;
        for (const auto span : lineSpans(file_, text)) {
            Line line(span, text, diagnostics_);
            if (line.atEnd())
                continue;
            first ? readVersion(line) : readStatement(line);
            if (!line.atEnd())
                line.fail(fmt::format("'{}' was not expected; put quotes around a word that has spaces",
                                      line.word("")));
            if (std::exchange(first, false) && line.failed())
                return std::nullopt;
        }
        if (diagnostics_.errorCount() == errorsBefore)
            checkComplete();
        return diagnostics_.errorCount() == errorsBefore ? std::optional(std::move(replay_)) : std::nullopt;
    }

private:
    static void readVersion(Line& line) {
        if (!line.take("diorama") || !line.take("replay"))
            line.fail(
                fmt::format("this is not a replay, which begins with 'diorama replay {}'", replayVersion));
        if (const auto version = line.integer("a version", 1, largestNumber); version > replayVersion)
            line.fail(fmt::format(
                "this replay is of version {}, and this Diorama reads up to version {}; update Diorama",
                version, replayVersion));
    }

    void readStatement(Line& line) {
        const auto keyword = toLower(line.word("a keyword"));
        if (keyword == "pad")
            readPad(line);
        else if (keyword == "puppet")
            readPuppet(line);
        else if (keyword == "at" || keyword == "by" || keyword == "always")
            readExpectation(line, keyword == "at" ? When::At : keyword == "by" ? When::By : When::Always);
        else if (keyword == "file")
            readFile(line);
        else if (keyword == "include")
            replay_.level.includePaths.push_back(readPath(line).path());
        else if (keyword == "define")
            replay_.level.defines.push_back(line.word("NAME or NAME=VALUE"));
        else
            readSetting(line, keyword);
    }

    void readSetting(Line& line, const std::string& keyword) {
        constexpr std::uint32_t largestInt = std::numeric_limits<int>::max();
        if (keyword == "engine")
            readEngine(line);
        else if (keyword == "root")
            replay_.level.root = readPath(line).path();
        else if (keyword == "map")
            replay_.level.map = line.word("a map's name");
        else if (keyword == "seed")
            replay_.seed = line.integer("a seed", 0, largestNumber);
        else if (keyword == "act")
            replay_.act = static_cast<int>(line.integer("an act", 0, largestInt));
        else if (keyword == "area")
            replay_.area = static_cast<int>(line.integer("an area", 0, largestInt));
        else if (keyword == "frames")
            replay_.frames = line.integer("a number of frames", 1, mostFrames);
        else
            line.fail(fmt::format(
                "a line cannot begin with '{}'; expected engine, file, include, define, root, map, seed, "
                "act, area, frames, pad, puppet, at, by or always",
                keyword));
        if (!settings_.insert(keyword).second)
            line.fail(fmt::format("'{}' is given twice", keyword));
    }

    FileId readPath(Line& line) { return files_.find(file_.folder(), line.word("a path")); }

    void readFile(Line& line) {
        const auto path = readPath(line);
        if (!line.failed() && line.atEnd() && checkExists(path, line.lastWord(), files_, diagnostics_))
            replay_.level.paths.push_back(path.path());
    }

    void readEngine(Line& line) {
        replay_.level.engine = line.word("an engine");
        engine_ = findEngine(engines_, replay_.level.engine);
        if (!engine_)
            line.fail(unknownEngineMessage(engines_, replay_.level.engine));
    }

    template <class Row>
    static Row& newRow(Line& line, std::map<std::uint32_t, Row>& rows) {
        const auto [row, isNew] = rows.try_emplace(line.integer("a frame", 0, mostFrames));
        if (!isNew)
            line.fail(fmt::format("frame {} has such a line already", row->first));
        return row->second;
    }

    void readPad(Line& line) {
        if (!settings_.contains("engine"))
            line.fail("an 'engine' line must come before the first 'pad'");
        auto& row = newRow(line, replay_.input.pad);
        std::string names;
        while (!line.atEnd())
            names += line.word("buttons") + ' ';
        if (!engine_)
            return;
        if (const auto held = parseButtons(names, engine_->describe().buttons))
            row = *held;
        else
            line.fail(held.error());
    }

    void readPuppet(Line& line) {
        auto& row = newRow(line, replay_.input.puppet);
        if (!line.take("off"))
            row = Vec3{line.real(), line.real(), line.atEnd() ? 0 : line.real()};
    }

    void readExpectation(Line& line, When when) {
        Expectation expectation{.when = when, .span = line.span()};
        if (when != When::Always)
            expectation.frame = line.integer("a frame", 1, mostFrames);
        if (!line.take("object"))
            line.fail(fmt::format("expected 'object', not '{}'", line.word("'object'")));
        expectation.object = line.integer("an object's id", 0, largestNumber);
        const auto subject = line.word("a field, 'alive' or 'dead'");
        if (line.atEnd() && (toLower(subject) == "alive" || toLower(subject) == "dead")) {
            expectation.test = toLower(subject) == "alive" ? Test::Alive : Test::Dead;
        } else {
            expectation.field = subject;
            readComparison(line, expectation);
        }
        replay_.expectations.push_back(std::move(expectation));
    }

    static void readComparison(Line& line, Expectation& expectation) {
        constexpr std::string_view what = "one of == != < <= > >=, with spaces around it";
        const auto symbol = line.word(what);
        expectation.test = static_cast<Test>(std::ranges::find(testWords, symbol) - testWords.begin());
        if (expectation.test >= Test::Alive)
            line.fail(fmt::format("expected {}, not '{}'", what, symbol));
        expectation.value = line.word("a value");
        if (expectation.test >= Test::Less && !parseReal(expectation.value))
            line.fail(fmt::format("{} needs a number, not '{}'", symbol, expectation.value));
    }

    void checkComplete() {
        const auto* missing = !engine_                      ? "engine"
                              : replay_.level.paths.empty() ? "file"
                              : replay_.frames == 0         ? "frames"
                                                            : nullptr;
        if (missing) {
            diagnostics_.error({file_}, "this replay has no '{}' line", missing);
            return;
        }
        for (const auto& expectation : replay_.expectations)
            if (expectation.frame > replay_.frames)
                diagnostics_.error(expectation.span, "frame {} never comes: the replay has {} frames",
                                   expectation.frame, replay_.frames);
    }

    FileId file_;
    const FileReader& files_;
    Engines engines_;
    Diagnostics& diagnostics_;
    const Engine* engine_ = nullptr;
    std::set<std::string> settings_;
    Replay replay_;
};

std::string levelLines(const OpenRequest& level, FileId file) {
    const auto pathLine = [&](std::string_view keyword, const std::string& path) {
        return fmt::format("{} {}\n", keyword, asWord(relativePath(FileId(path).path(), file.folder())));
    };
    auto text = fmt::format("engine {}\n", asWord(level.engine));
    for (const auto& path : level.paths)
        text += pathLine("file", path);
    for (const auto& path : level.includePaths)
        text += pathLine("include", path);
    for (const auto& define : level.defines)
        text += fmt::format("define {}\n", asWord(define));
    if (!level.map.empty())
        text += fmt::format("map {}\n", asWord(level.map));
    return level.root.empty() ? text : text + pathLine("root", level.root);
}

std::string inputLines(const InputTrack& input, std::span<const Button> buttons) {
    std::string text;
    for (const auto& [frame, held] : input.pad)
        text += fmt::format("pad {}{}{}\n", frame, held ? " " : "", formatButtons(held, buttons));
    for (const auto& [frame, at] : input.puppet)
        text += at ? fmt::format("puppet {} {} {} {}\n", frame, at->x, at->y, at->z)
                   : fmt::format("puppet {} off\n", frame);
    return text;
}

} // namespace

std::optional<Replay> readReplay(FileId file, const FileReader& files, Engines engines,
                                 Diagnostics& diagnostics) {
    const auto text = readTextFile(file, files, diagnostics);
    return text ? ReplayReader(file, files, engines, diagnostics).read(*text) : std::nullopt;
}

std::string replayText(const Replay& replay, FileId file, std::span<const Button> buttons) {
    auto text = fmt::format("diorama replay {}\n{}seed {}\n", replayVersion, levelLines(replay.level, file),
                            replay.seed);
    if (replay.act)
        text += fmt::format("act {}\n", *replay.act);
    if (replay.area)
        text += fmt::format("area {}\n", *replay.area);
    text += fmt::format("frames {}\n", replay.frames);
    if (const auto input = inputLines(replay.input, buttons); !input.empty())
        text += '\n' + input;
    text += replay.expectations.empty() ? "" : "\n";
    for (const auto& expectation : replay.expectations)
        text += expectationText(expectation) + '\n';
    return text;
}

std::string expectationText(const Expectation& expectation) {
    const auto when =
        expectation.when == When::Always
            ? "always"
            : fmt::format("{} {}", expectation.when == When::At ? "at" : "by", expectation.frame);
    const auto test = testWords[static_cast<std::size_t>(expectation.test)];
    if (expectation.test >= Test::Alive)
        return fmt::format("{} object {} {}", when, expectation.object, test);
    return fmt::format("{} object {} {} {} {}", when, expectation.object, asWord(expectation.field), test,
                       asWord(expectation.value));
}

} // namespace diorama
