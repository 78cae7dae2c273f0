#include "core/retarget/type_map.h"

#include "core/base/csv.h"
#include "core/base/text.h"
#include "core/level/values.h"

#include <algorithm>

namespace diorama::retarget {
namespace {

constexpr std::int64_t typeMapVersion = 1;

class MapReader {
public:
    MapReader(const CsvTable& table, Diagnostics& diagnostics) : table_(table), diagnostics_(diagnostics) {}

    /// False for a newer version, whose other rows may mean anything.
    bool checkVersion() {
        for (const auto& row : table_.rows) {
            const auto version = kindOf(row) == "version"
                                     ? table_.integer(row, to_, 1, INT32_MAX, diagnostics_)
                                     : std::nullopt;
            if (version > typeMapVersion) {
                diagnostics_.error(
                    row[to_].span,
                    "this type map is version {}, and this Diorama reads up to {}; update Diorama", *version,
                    typeMapVersion);
                return false;
            }
        }
        return true;
    }

    TypeMap read() {
        for (const auto& row : table_.rows)
            readRow(row);
        return std::move(map_);
    }

private:
    std::string cell(const CsvRow& row, std::string_view name) const {
        const auto column = table_.column(name);
        return column ? row[*column].text : "";
    }

    std::string kindOf(const CsvRow& row) const { return toLower(cell(row, "kind")); }

    std::optional<double> number(const CsvRow& row, double lowest, double highest) {
        const auto value = row[to_].text.empty() ? std::nullopt : table_.real(row, to_, diagnostics_);
        if (value && (*value < lowest || *value > highest))
            diagnostics_.error(row[to_].span, "the {} must be from {} to {}", kindOf(row), lowest, highest);
        return value;
    }

    void readRow(const CsvRow& row) {
        const auto kind = kindOf(row);
        const auto& from = row[from_];
        const auto& to = row[to_];
        if (kind.empty() || kind == "type") {
            if (!from.text.empty())
                map_.rules.push_back({from.text, to.text, cell(row, "fields"), cell(row, "note"), from.span});
            else if (!to.text.empty())
                diagnostics_.error(to.span, "this row does not say which type becomes '{}'", to.text);
        } else if (kind == "engines") {
            map_.fromEngine = from.text;
            map_.toEngine = to.text;
            map_.enginesSpan = from.span;
        } else if (kind == "scale") {
            map_.scale = number(row, smallestScale, largestScale);
        } else if (kind == "turn") {
            map_.turn = number(row, -360, 360).value_or(0);
        } else if (kind == "view") {
            map_.view = viewNamed(to.text);
            if (!map_.view && !to.text.empty())
                diagnostics_.error(to.span, "the view is side or top, not '{}'", to.text);
        } else if (kind == "offset") {
            const auto* axis = std::ranges::find(axisFields, toLower(from.text));
            if (axis == axisFields.end())
                diagnostics_.error(from.span, "an offset is along x, y or z, not '{}'", from.text);
            else
                map_.offset[axis - axisFields.begin()] = number(row, -largestOffset, largestOffset);
        } else if (kind != "version") {
            diagnostics_.error(row[*table_.column("kind")].span,
                               "there is no kind of row '{}'; the kinds are type, version, engines, scale, "
                               "view, turn and offset",
                               kind);
        }
    }

    const CsvTable& table_;
    Diagnostics& diagnostics_;
    const std::size_t from_ = *table_.column("from");
    const std::size_t to_ = *table_.column("to");
    TypeMap map_;
};

} // namespace

const TypeRule* TypeMap::find(std::string_view from) const {
    const auto found = std::ranges::find(rules, from, &TypeRule::from);
    return found == rules.end() ? nullptr : &*found;
}

std::optional<View> viewNamed(std::string_view name) {
    for (const auto view : {View::Side, View::Top})
        if (equalsIgnoringCase(name, nameOf(view)))
            return view;
    return std::nullopt;
}

std::string_view nameOf(View view) {
    return view == View::Side ? "side" : "top";
}

std::optional<TypeMap> readTypeMap(FileId file, const FileReader& files, Diagnostics& diagnostics) {
    const auto errorsBefore = diagnostics.errorCount();
    const auto table = readCsv(file, files, {"from", "to"}, diagnostics);
    if (!table)
        return std::nullopt;
    MapReader reader(*table, diagnostics);
    auto map = reader.checkVersion() ? reader.read() : TypeMap();
    return diagnostics.errorCount() == errorsBefore ? std::optional(std::move(map)) : std::nullopt;
}

std::string typeMapText(const TypeMap& map) {
    std::string text = "kind,from,to,fields,note\n";
    const auto setting = [&](const char* kind, std::string_view from, std::string_view to, const char* note) {
        text += csvLine(std::array<std::string, 5>{kind, std::string(from), std::string(to), "", note});
    };
    const auto written = [](std::optional<double> number) {
        return number ? fmt::format("{}", *number) : "";
    };
    setting("version", "", std::to_string(typeMapVersion), "");
    setting("engines", map.fromEngine, map.toEngine, "");
    setting("scale", "", written(map.scale), "The target's units in one of the source's");
    if (map.view)
        setting("view", "", nameOf(*map.view), "side or top");
    setting("turn", "", written(map.turn), "Degrees anticlockwise from above");
    for (int axis = 0; axis < 3; ++axis)
        setting("offset", axisFields[axis], written(map.offset[axis]),
                axis == 0 ? "In the target's units. Blank is automatic" : "");
    for (const auto& rule : map.rules)
        text += csvLine(std::array<std::string, 5>{"type", rule.from, rule.to, rule.fields, rule.note});
    return text;
}

} // namespace diorama::retarget
