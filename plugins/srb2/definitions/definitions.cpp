#include "plugins/srb2/definitions/definitions.h"

#include "core/base/numbers.h"
#include "core/base/readers.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "plugins/srb2/definitions/keys.h"
#include "plugins/srb2/definitions/stock_table.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

using Constant = std::pair<std::string, std::int32_t>;

struct Constants {
    std::vector<Constant> all;
    /// By exact spelling and by capitals: a few names differ only in case.
    std::unordered_map<std::string, std::size_t> indices;
};

const Constants& constants() {
    static const auto table = [] {
        Constants made;
        for (const auto& row : stockTable("constants"))
            made.all.emplace_back(row[0].text, numberIn(row[1]));
        for (char letter = 'A'; letter <= 'Z'; ++letter)
            made.all.emplace_back(std::string(1, letter), letter - 'A');
        for (std::size_t index = 0; index < made.all.size(); ++index) {
            made.indices[made.all[index].first] = index;
            made.indices.emplace(toUpper(made.all[index].first), index);
        }
        return made;
    }();
    return table;
}

Names namesIn(const std::vector<CsvRow>& rows, std::size_t freeSlots, std::vector<std::string> names = {}) {
    for (const auto& row : rows)
        names.push_back(row.front().text);
    return {std::move(names), freeSlots};
}

Definitions readStock() {
    const auto types = stockTable("mobjinfo");
    const auto states = stockTable("states");
    Definitions stock{.typeNames = namesIn(types, 1024),
                      .stateNames = namesIn(states, 8192),
                      .spriteNames = namesIn(stockTable("sprites"), 1024),
                      .soundNames = namesIn(stockTable("sounds"), 1600),
                      .colourNames = namesIn(stockTable("colours"), 1024),
                      .actionNames = namesIn(stockTable("actions"), 1 << 20, {""})};
    for (const auto kind : {EntryKind::Type, EntryKind::State})
        for (const auto& row : kind == EntryKind::Type ? types : states) {
            const Entry entry{kind, numberIn(row[1])};
            for (std::size_t key = 0; key < keysOf(kind).size(); ++key) {
                const auto& cell = row[key + 2];
                const auto meaning = keysOf(kind)[key].meaning;
                valueIn(stock, entry, key) =
                    meaning == Meaning::Sprite   ? stock.spriteNames.find("SPR_" + cell.text).value()
                    : meaning == Meaning::Action ? stock.actionNames.find(cell.text).value()
                                                 : numberIn(cell);
            }
        }
    return stock;
}

template <class Info>
const Info& rowOrUnused(const std::vector<Info>& table, std::int32_t number) {
    static const Info unused;
    return number >= 0 && number < std::ssize(table) ? table[number] : unused;
}

} // namespace

std::vector<CsvRow> stockTable(std::string_view name) {
    Diagnostics unheard;
    return readCsv(FileId(fmt::format(":/srb2/tables/{}.csv", name)), DiskReader(), {"name"}, unheard)
        .value()
        .rows;
}

std::int32_t numberIn(const CsvCell& cell) {
    return static_cast<std::int32_t>(parseInteger(cell.text).value());
}

Names::Names(std::vector<std::string> stock, std::size_t freeSlots)
    : capacity_(static_cast<std::int32_t>(stock.size() + freeSlots)) {
    auto made = std::make_shared<Stock>(Stock{std::move(stock)});
    for (std::int32_t number = 0; const auto& name : made->names)
        made->numbers.emplace(toUpper(name), number++);
    stock_ = std::move(made);
}

const std::string& Names::name(std::int32_t number) const {
    static const std::string nameless;
    return number < 0 || number >= size() ? nameless
           : number < stockCount()        ? stock_->names[number]
                                          : added_[number - stockCount()].first;
}

std::optional<std::int32_t> Names::find(std::string_view name) const {
    const auto upper = toUpper(name);
    if (const auto added = addedNumbers_.find(upper); added != addedNumbers_.end())
        return added->second;
    if (!stock_)
        return std::nullopt;
    const auto found = stock_->numbers.find(upper);
    return found == stock_->numbers.end() ? std::nullopt : std::optional(found->second);
}

Span Names::declaration(std::int32_t number) const {
    return number >= stockCount() && number < size() ? added_[number - stockCount()].second : Span();
}

std::optional<std::int32_t> Names::add(std::string name, Span declaredAt) {
    const auto number = size();
    if (number >= capacity_)
        return std::nullopt;
    // The game searches the free slots first, except for sounds and sprites.
    if (!find(name) || !(name.starts_with("sfx_") || name.starts_with("SPR_")))
        addedNumbers_.emplace(toUpper(name), number);
    added_.emplace_back(std::move(name), declaredAt);
    return number;
}

const TypeInfo& Definitions::type(std::int32_t number) const {
    return rowOrUnused(types, number);
}

const StateInfo& Definitions::state(std::int32_t number) const {
    return rowOrUnused(states, number);
}

std::optional<std::int32_t> Definitions::typeOfThing(std::int32_t thingNumber) const {
    const auto* const end = types.data() + types.size();
    for (const auto* type = types.data(); thingNumber >= 0 && type != end; ++type)
        if (type->doomednum == thingNumber)
            return static_cast<std::int32_t>(type - types.data());
    return std::nullopt;
}

std::optional<std::int32_t> Definitions::constant(std::string_view name) const {
    const auto found = findConstant(*this, name);
    return found ? std::optional(found->second) : std::nullopt;
}

std::optional<Constant> findConstant(const Definitions& definitions, std::string_view name) {
    const auto& table = constants();
    for (const auto& spelling : {std::string(name), toUpper(name)})
        if (const auto found = table.indices.find(spelling); found != table.indices.end())
            return table.all[found->second];
    for (const auto* names : {&definitions.stateNames, &definitions.typeNames, &definitions.soundNames,
                              &definitions.spriteNames, &definitions.colourNames})
        if (const auto number = names->find(name))
            return Constant(names->name(*number), *number);
    return std::nullopt;
}

const ColourRamp* rampOf(const Definitions& definitions, std::int32_t colour) {
    static const auto stock = [] {
        std::vector<ColourRamp> ramps;
        for (const auto& row : stockTable("colours"))
            std::ranges::transform(splitList(row[1].text, ' '), ramps.emplace_back().begin(),
                                   [](const std::string& index) { return numberIn({index}); });
        return ramps;
    }();
    if (const auto own = definitions.ramps.find(colour); own != definitions.ramps.end())
        return &own->second;
    return colour > 0 && colour < std::ssize(stock) ? &stock[colour] : nullptr;
}

const Definitions& stockDefinitions() {
    static const auto stock = readStock();
    return stock;
}

std::vector<Constant> constantsStartingWith(std::string_view prefix) {
    std::vector<Constant> found;
    std::ranges::copy_if(constants().all, std::back_inserter(found),
                         [&](const Constant& constant) { return constant.first.starts_with(prefix); });
    return found;
}

} // namespace diorama::srb2
