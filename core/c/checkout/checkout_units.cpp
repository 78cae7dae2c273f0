#include "core/c/checkout/checkout_units.h"

#include "core/base/large_memory.h"
#include "core/c/allowance.h"
#include "core/c/checkout/checkout_options.h"
#include "core/c/checkout/gaps.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace diorama::c {
namespace {

FileId emptyHeader() {
    static const FileId file(":/c/absent/generated.h");
    return file;
}

/// Looking in the cache for less would cost more than it saves.
constexpr std::size_t leastOmittedBytes = 2048;

/// A tree is many small blocks. They will come from the memory that this takes and gives back.
void expectMuchMemory() {
    std::vector<char> room;
    reserveLarge(room, 12 << 20);
}

std::unordered_set<std::string_view> keysOf(const Program& program) {
    std::unordered_set<std::string_view> keys;
    for (const auto& function : program.functions)
        keys.insert(function.key);
    for (const auto& global : program.globals)
        keys.insert(global.key);
    for (const auto& gap : gapsOf(program))
        keys.insert(gap.key);
    return keys;
}

std::string keysOf(const Failures& failures) {
    std::string keys = failures.whole ? "all" : "";
    for (const auto& [key, error] : failures.byKey)
        keys += '\n' + key;
    return keys;
}

} // namespace

Bytes AbsentHeaders::read(FileId file) const {
    static const Bytes nothing = std::make_shared<const std::string>();
    return file == emptyHeader() ? nothing : files_.read(file);
}

FileId AbsentHeaders::find(std::string_view from, std::string_view written) const {
    if (from == folder && checkout_ && checkout_->mayBeAbsent && checkout_->mayBeAbsent(written))
        return emptyHeader();
    return files_.find(from, written);
}

PreprocessOptions preprocessingFor(FileId source, const CompileOptions& options, bool isOfCheckout) {
    auto own = options.preprocess;
    if (const auto more = options.preludes.find(source); more != options.preludes.end())
        own.prelude.insert(own.prelude.end(), more->second.begin(), more->second.end());
    if (isOfCheckout && options.checkout->prepare)
        options.checkout->prepare(source, own);
    own.prelude.insert(own.prelude.begin(), FileId(":/c/include/diorama_builtins.h"));
    if (isCppSource(source)) {
        own.defines.insert(own.defines.begin(), "__cplusplus=201703L");
        own.prelude.insert(own.prelude.begin() + 1, FileId(":/c/include/diorama_builtins.hpp"));
    }
    if (options.checkout)
        own.includePaths.emplace_back(AbsentHeaders::folder);
    return own;
}

const ParsedUnit& CheckoutUnits::get(FileId source) {
    auto& parsed = units_[source];
    if (parsed)
        return *parsed;
    auto preprocessing = preprocessingFor(source, options_, true);
    parsed = findRecentUnit(keyOf(source, Strictness::OfCheckout, preprocessing, options_), files_);
    if (parsed) {
        sources_.addLookupsOf(parsed->files);
    } else {
        const auto quick = parseWithOmissions(source, preprocessing);
        keep(source, preprocessing, quick ? quick : parseWhole(source, preprocessing));
    }
    sources_.units.push_back({source, std::move(preprocessing), parsed->unit.tokens.files, true});
    return *parsed;
}

bool CheckoutUnits::restoreWhatIsReached(const Program& program) {
    if (std::ranges::all_of(units_, [](const auto& entry) { return entry.second->omitted.empty(); }))
        return false;
    const auto reached = keysOf(program);
    bool hasRestored = false;
    for (const auto& [source, parsed] : units_) {
        if (std::ranges::none_of(parsed->omitted,
                                 [&](const auto& each) { return reached.contains(each.key); }))
            continue;
        auto omitted = parsed->omitted;
        const auto preprocessing = preprocessingFor(source, options_, true);
        keep(source, preprocessing, parseWhole(source, preprocessing));
        // Levels would otherwise take turns at omitting what the other needs.
        readWhole_[source] = {omissionsName(source, preprocessing), std::move(omitted)};
        hasRestored = true;
    }
    return hasRestored;
}

void CheckoutUnits::noteWhatIsNotReached(const Program& program) {
    if (readWhole_.empty())
        return;
    const auto reached = keysOf(program);
    for (auto& [source, read] : std::exchange(readWhole_, {})) {
        std::erase_if(read.omissible, [&](const Omissible& each) { return reached.contains(each.key); });
        std::size_t bytes = 0;
        for (const auto& each : read.omissible)
            bytes += each.inside.length;
        if (bytes < leastOmittedBytes && storedOmissions(read.name).files.empty())
            continue;
        const auto& unit = units_.at(source)->unit;
        storeOmissions(read.name,
                       {unit.tokens.files, digestOf(unit.tokens.files), keysOf(units_.at(source)->failures),
                        read.omissible, constantUsesInside(read.omissible, unit)});
    }
}

std::shared_ptr<ParsedUnit> CheckoutUnits::parse(FileId source, const PreprocessOptions& preprocessing,
                                                 std::vector<Omissible> omitted) const {
    expectMuchMemory();
    auto parsed = std::make_shared<ParsedUnit>(preprocessing.model);
    parsed->omitted = std::move(omitted);
    auto& unit = parsed->unit;
    Diagnostics diagnostics;
    try {
        const Allowance allowance({source});
        const SourceSet::Recorder recorder(parsed->files, files_);
        unit.tokens =
            preprocess(source, WithOmissions(recorder, parsed->omitted), preprocessing, diagnostics);
        parsed->failures = parseTolerantly(unit, *parsed->types, options_.strictCallbacks, {}, diagnostics);
    } catch (const Allowance::Exhausted& exhausted) {
        parsed->failures.whole = {Severity::Error, exhausted.span, exhausted.reason};
    }
    return parsed;
}

std::shared_ptr<ParsedUnit> CheckoutUnits::parseWithOmissions(FileId source,
                                                              const PreprocessOptions& preprocessing) {
    auto stored = storedOmissions(omissionsName(source, preprocessing));
    if (stored.definitions.empty() || digestOf(stored.files) != stored.digest)
        return nullptr;
    auto parsed = parse(source, preprocessing, std::move(stored.definitions));
    // A new header may hide one that has not changed.
    if (parsed->unit.tokens.files != stored.files || keysOf(parsed->failures) != stored.failures)
        return nullptr;
    std::ranges::copy(stored.constantUses, std::back_inserter(parsed->unit.spellings));
    return parsed;
}

std::shared_ptr<ParsedUnit> CheckoutUnits::parseWhole(FileId source, const PreprocessOptions& preprocessing) {
    auto parsed = parse(source, preprocessing, {});
    // What is being typed is not worth keeping.
    if (!options_.previous && !isCppSource(source) && !parsed->failures.whole)
        readWhole_[source] = {omissionsName(source, preprocessing), omissibleIn(parsed->unit, files_)};
    return parsed;
}

void CheckoutUnits::keep(FileId source, const PreprocessOptions& preprocessing,
                         const std::shared_ptr<ParsedUnit>& parsed) {
    auto& unit = parsed->unit;
    std::vector<Token>().swap(unit.tokens.tokens);
    for (const auto* symbol : unit.globals)
        if (symbol->isDefined && symbol->linkage == Linkage::External && !parsed->failures.whole)
            parsed->exported.emplace(symbol->key, symbol);
    rememberUnit(keyOf(source, Strictness::OfCheckout, preprocessing, options_), parsed);
    units_[source] = parsed;
}

std::uint64_t CheckoutUnits::digestOf(const std::vector<FileId>& files) {
    const std::hash<std::string> hash;
    std::string all;
    for (const auto file : files) {
        const auto [entry, isNew] = digests_.try_emplace(file);
        if (const auto bytes = isNew ? files_.read(file) : nullptr)
            entry->second = hash(*bytes);
        all += fmt::format("{:x} ", entry->second);
    }
    return hash(all);
}

} // namespace diorama::c
