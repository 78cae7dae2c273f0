// Writes what replay.cpp reads.
#include "core/play/replay.h"

#include "core/base/text_file.h"
#include "core/level/values.h"
#include "core/play/replay_words.h"

namespace diorama {
namespace {

using Subject = Expectation::Subject;
using Test = Expectation::Test;
using When = Expectation::When;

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

std::string pointText(const Vec3& point) {
    return fmt::format("{} {} {}", point.x, point.y, point.z);
}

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

std::string pokeLine(std::uint32_t frame, const Poke& poke) {
    if (poke.kind == Poke::Kind::Spawn)
        return fmt::format("spawn {} {} {}\n", frame, asWord(poke.name), pointText(poke.position));
    if (poke.kind == Poke::Kind::Move)
        return fmt::format("move {} object {} {}\n", frame, poke.object, pointText(poke.position));
    return fmt::format("set {} object {} {} {}\n", frame, poke.object, asWord(poke.name),
                       asWord(formatExactly(poke.value)));
}

bool fitsFirstVersion(const Replay& replay) {
    return !replay.hasStandIn && replay.pokes.empty() && replay.placements.empty() &&
           replay.checksums.empty() &&
           std::ranges::all_of(replay.expectations, [](const Expectation& expectation) {
               return expectation.subject == Subject::Object && expectation.test != Test::Inside;
           });
}

} // namespace

std::string replayText(const Replay& replay, FileId file, std::span<const Button> buttons) {
    auto text = fmt::format("diorama replay {}\n{}seed {}\n", fitsFirstVersion(replay) ? 1 : replayVersion,
                            levelLines(replay.level, file), replay.seed);
    if (replay.act)
        text += fmt::format("act {}\n", *replay.act);
    if (replay.area)
        text += fmt::format("area {}\n", *replay.area);
    text += fmt::format("{}frames {}\n", replay.hasStandIn ? "player stand-in\n" : "", replay.frames);
    std::string sums, expectations, input = inputLines(replay.input, buttons);
    for (const auto& [source, sum, span] : replay.checksums)
        sums +=
            fmt::format("checksum {} 0x{:08X}\n", asWord(relativePath(source.path(), file.folder())), sum);
    for (const auto& [frame, poke] : replay.pokes)
        input += pokeLine(frame, poke);
    for (const auto& placement : replay.placements)
        expectations += placementText(placement) + '\n';
    for (const auto& expectation : replay.expectations)
        expectations += expectationText(expectation) + '\n';
    for (const auto& paragraph : {sums, input})
        text += paragraph.empty() ? "" : '\n' + paragraph;
    return text + '\n' + expectations;
}

std::string subjectText(const Expectation& expectation) {
    if (expectation.subject == Subject::Pool)
        return "pool";
    return fmt::format("{} {}", expectation.subject == Subject::Object ? "object" : "placement",
                       expectation.object);
}

std::string placementText(const RecordedPlacement& placement) {
    return fmt::format("placement {} {} {:g} {:g} {:g}", placement.index, asWord(placement.type),
                       placement.position.x, placement.position.y, placement.position.z);
}

std::string expectationText(const Expectation& expectation) {
    const auto when =
        expectation.when == When::Always
            ? "always"
            : fmt::format("{} {}", expectation.when == When::At ? "at" : "by", expectation.frame);
    const auto start = when + ' ' + subjectText(expectation);
    const auto test = testWords[static_cast<std::size_t>(expectation.test)];
    if (expectation.test == Test::Inside)
        return fmt::format("{} {} {} {}", start, test, pointText(expectation.box.low),
                           pointText(expectation.box.high));
    if (expectation.test >= Test::Alive)
        return fmt::format("{} {}", start, test);
    return fmt::format("{} {}{} {}", start,
                       expectation.subject == Subject::Pool ? "" : asWord(expectation.field) + ' ', test,
                       asWord(expectation.value));
}

} // namespace diorama
