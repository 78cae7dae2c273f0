#include "core/play/replay.h"

#include "core/base/folders.h"
#include "core/base/text_file.h"
#include "core/base/words.h"
#include "core/document/manifest.h"
#include "core/play/replay_words.h"

#include <glm/common.hpp>

#include <algorithm>
#include <limits>
#include <set>

namespace diorama {
namespace {

using Line = ReplayLine;
using Subject = Expectation::Subject;
using Test = Expectation::Test;
using When = Expectation::When;

constexpr std::uint32_t largestNumber = std::numeric_limits<std::uint32_t>::max();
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
        else if (keyword == "move" || keyword == "spawn" || keyword == "set")
            readPoke(line, keyword == "move"    ? Poke::Kind::Move
                           : keyword == "spawn" ? Poke::Kind::Spawn
                                                : Poke::Kind::Set);
        else if (keyword == "placement")
            replay_.placements.push_back(
                {line.integer("an index", 0, largestNumber), line.word("a type"), line.point(), line.span()});
        else if (keyword == "checksum")
            replay_.checksums.push_back(
                {readPath(line), line.integer("a checksum", 0, largestNumber), line.span()});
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
        else if (keyword == "player")
            readPlayer(line);
        else if (keyword == "frames")
            replay_.frames = line.integer("a number of frames", 1, mostFrames);
        else
            line.fail(fmt::format(
                "a line cannot begin with '{}'; expected engine, file, include, define, root, map, seed, "
                "act, area, player, frames, pad, puppet, move, spawn, set, placement, checksum, at, by or "
                "always",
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
            row = line.point();
    }

    void readPlayer(Line& line) {
        replay_.hasStandIn = line.take("stand-in");
        if (!replay_.hasStandIn)
            line.fail(fmt::format("expected 'stand-in', not '{}'", line.word("'stand-in'")));
    }

    void readPoke(Line& line, Poke::Kind kind) {
        auto& poke = replay_.pokes.emplace(line.integer("a frame", 1, mostFrames), Poke{kind})->second;
        if (kind != Poke::Kind::Spawn && !line.take("object"))
            line.fail(fmt::format("expected 'object', not '{}'", line.word("'object'")));
        if (kind != Poke::Kind::Spawn)
            poke.object = line.integer("an object's id", 0, largestNumber);
        if (kind != Poke::Kind::Move)
            poke.name = line.word(kind == Poke::Kind::Set ? "a field" : "a type");
        if (kind != Poke::Kind::Set) {
            poke.position = line.point();
            return;
        }
        const auto text = line.word("a value");
        poke.value = parseInteger(text) ? Value(*parseInteger(text))
                     : parseReal(text)  ? Value(*parseReal(text))
                                        : Value(text);
    }

    void readExpectation(Line& line, When when) {
        Expectation expectation{.when = when, .span = line.span()};
        if (when != When::Always)
            expectation.frame = line.integer("a frame", 1, mostFrames);
        if (line.take("pool")) {
            expectation.subject = Subject::Pool;
            readComparison(line, expectation);
        } else {
            readObjectTest(line, expectation);
        }
        replay_.expectations.push_back(std::move(expectation));
    }

    static void readObjectTest(Line& line, Expectation& expectation) {
        constexpr std::string_view subjects = "'object', 'placement' or 'pool'";
        expectation.subject = line.take("placement") ? Subject::Placement : Subject::Object;
        if (expectation.subject == Subject::Object && !line.take("object"))
            line.fail(fmt::format("expected {}, not '{}'", subjects, line.word(subjects)));
        expectation.object = line.integer(
            expectation.subject == Subject::Object ? "an object's id" : "an index", 0, largestNumber);
        if (line.take("inside")) {
            const auto one = line.point();
            const auto other = line.point();
            expectation.test = Test::Inside;
            expectation.box = {glm::min(one, other), glm::max(one, other)};
            return;
        }
        const auto subject = line.word("a field, 'alive', 'dead' or 'inside'");
        if (line.atEnd() && (toLower(subject) == "alive" || toLower(subject) == "dead")) {
            expectation.test = toLower(subject) == "alive" ? Test::Alive : Test::Dead;
        } else {
            expectation.field = subject;
            readComparison(line, expectation);
        }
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
                diagnostics_.error(expectation.span, "frame {} never comes: the replay has {}",
                                   expectation.frame, counted(replay_.frames, "frame"));
    }

    FileId file_;
    const FileReader& files_;
    Engines engines_;
    Diagnostics& diagnostics_;
    const Engine* engine_ = nullptr;
    std::set<std::string> settings_;
    Replay replay_;
};

} // namespace

std::optional<Replay> readReplay(FileId file, const FileReader& files, Engines engines,
                                 Diagnostics& diagnostics) {
    const auto text = readTextFile(file, files, diagnostics);
    return text ? ReplayReader(file, files, engines, diagnostics).read(*text) : std::nullopt;
}

Input inputAt(const Replay& replay, std::uint32_t frame) {
    auto input = replay.input.at(frame);
    for (auto [poke, end] = replay.pokes.equal_range(frame); poke != end; ++poke)
        input.pokes.push_back(poke->second);
    return input;
}

void setInput(Replay& replay, std::span<const Input> recording) {
    replay.input = trackOf(recording);
    replay.pokes.clear();
    replay.frames = 0;
    for (const auto& input : recording) {
        ++replay.frames;
        for (const auto& poke : input.pokes)
            replay.pokes.emplace(replay.frames, poke);
    }
}

std::vector<FileId> replaysIn(std::string_view folder) {
    std::vector<FileId> replays;
    for (const auto& place : {std::string(folder), fmt::format("{}/tests", folder)})
        std::ranges::copy_if(entriesOf(FileId(place).path()), std::back_inserter(replays),
                             [](FileId file) { return file.extension() == ".replay"; });
    return replays;
}

} // namespace diorama
