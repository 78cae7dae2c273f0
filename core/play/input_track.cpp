#include "core/play/input_track.h"

#include "core/base/csv.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/level/values.h"

#include <algorithm>

namespace diorama {
namespace {

template <class Row>
Row rowInForce(const std::map<std::uint32_t, Row>& rows, std::uint32_t frame) {
    const auto next = rows.upper_bound(frame);
    return next == rows.begin() ? Row() : std::prev(next)->second;
}

template <class Row, class ReadRow>
bool readRows(const CsvTable& table, std::map<std::uint32_t, Row>& rows, Diagnostics& diagnostics,
              ReadRow readRow) {
    const auto errorsBefore = diagnostics.errorCount();
    const auto column = *table.column("frame");
    for (const auto& row : table.rows) {
        const auto frame = table.integer(row, column, 0, mostFrames, diagnostics);
        const Row value = readRow(row);
        if (frame && !rows.emplace(*frame, value).second)
            diagnostics.error(row[column].span, "frame {} has a row already", *frame);
    }
    return diagnostics.errorCount() == errorsBefore;
}

} // namespace

Input InputTrack::at(std::uint32_t frame) const {
    return {rowInForce(pad, frame), rowInForce(puppet, frame)};
}

InputTrack trackOf(std::span<const Input> recording) {
    InputTrack track;
    Input last;
    for (std::uint32_t frame = 1; const auto& input : recording) {
        if (input.buttons != last.buttons)
            track.pad.emplace(frame, input.buttons);
        if (input.puppet != last.puppet)
            track.puppet.emplace(frame, input.puppet);
        last = input;
        ++frame;
    }
    return track;
}

tl::expected<std::uint32_t, std::string> parseButtons(std::string_view text,
                                                      std::span<const Button> buttons) {
    std::uint32_t held = 0;
    for (const auto& name : splitList(text, '+')) {
        const auto button = std::ranges::find_if(
            buttons, [&](const Button& own) { return equalsIgnoringCase(own.name, name); });
        if (button == buttons.end())
            return tl::unexpected(fmt::format("there is no button '{}'; join any of these with +: {}", name,
                                              formatButtons(~0U, buttons)));
        held |= 1U << (button - buttons.begin());
    }
    return held;
}

bool needsStandIn(const InputTrack& track, std::span<const Button> buttons) {
    std::uint32_t puppets = 0;
    for (std::size_t index = 0; index < buttons.size(); ++index)
        puppets |= buttons[index].worksOnPuppet ? 1U << index : 0;
    // Where the puppet knows no button, even a pad that holds none asks for the stand-in.
    return std::ranges::any_of(track.pad,
                               [&](const auto& row) { return puppets == 0 || (row.second & ~puppets) != 0; });
}

std::string formatButtons(std::uint32_t held, std::span<const Button> buttons) {
    std::vector<std::string> names;
    for (std::size_t bit = 0; bit < buttons.size(); ++bit)
        if (held >> bit & 1)
            names.push_back(buttons[bit].name);
    return joinList(names, "+");
}

bool readPadFile(FileId file, const FileReader& files, std::span<const Button> buttons, InputTrack& track,
                 Diagnostics& diagnostics) {
    const auto table = readCsv(file, files, {"frame", "buttons"}, diagnostics);
    return table && readRows(*table, track.pad, diagnostics, [&](const CsvRow& row) {
               const auto& cell = row[*table->column("buttons")];
               const auto held = parseButtons(cell.text, buttons);
               if (!held)
                   diagnostics.error(cell.span, "{}", held.error());
               return held.value_or(0);
           });
}

bool readPlayerFile(FileId file, const FileReader& files, InputTrack& track, Diagnostics& diagnostics) {
    const auto table = readCsv(file, files, {"frame", "x", "y"}, diagnostics);
    return table && readRows(*table, track.puppet, diagnostics, [&](const CsvRow& row) {
               Vec3 position{};
               for (int axis = 0; axis < 3; ++axis) {
                   const auto column = table->column(axisFields[axis]);
                   if (axis < 2 || (column && !row[*column].text.empty()))
                       position[axis] = table->real(row, *column, diagnostics).value_or(0);
               }
               return position;
           });
}

} // namespace diorama
