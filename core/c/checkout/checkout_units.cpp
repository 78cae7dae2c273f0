#include "core/c/checkout/checkout_units.h"

#include "core/base/text_file.h"
#include "core/c/allowance.h"
#include "core/c/checkout/checkout_options.h"

#include <algorithm>
#include <list>

namespace diorama::c {
namespace {

constexpr std::size_t maxRememberedBytes = std::size_t{512} << 20;

/// The parsed units of this process, the last used first.
class RecentUnits {
public:
    std::shared_ptr<const CheckoutUnit> find(const std::string& key) {
        const std::scoped_lock lock(mutex_);
        const auto found = byKey_.find(key);
        if (found == byKey_.end())
            return nullptr;
        entries_.splice(entries_.begin(), entries_, found->second);
        return found->second->unit;
    }

    void remember(const std::string& key, std::shared_ptr<const CheckoutUnit> parsed) {
        const auto& unit = parsed->unit;
        // A symbol or a named type stands for the types and the macros that come with it.
        const auto bytes = unit.expressions.size() * sizeof(Expr) + unit.spellings.size() * sizeof(Spelling) +
                           (unit.symbols.size() + unit.namedTypes.size()) * 4 * sizeof(Symbol);
        const std::scoped_lock lock(mutex_);
        if (const auto old = byKey_.find(key); old != byKey_.end())
            forget(old->second);
        entries_.push_front({key, std::move(parsed), bytes});
        byKey_[key] = entries_.begin();
        for (bytes_ += bytes; bytes_ > maxRememberedBytes;)
            forget(std::prev(entries_.end()));
    }

private:
    struct Entry {
        std::string key;
        std::shared_ptr<const CheckoutUnit> unit;
        std::size_t bytes = 0;
    };

    void forget(std::list<Entry>::iterator entry) {
        bytes_ -= entry->bytes;
        byKey_.erase(entry->key);
        entries_.erase(entry);
    }

    std::mutex mutex_;
    std::list<Entry> entries_;
    std::unordered_map<std::string, std::list<Entry>::iterator> byKey_;
    std::size_t bytes_ = 0;
};

RecentUnits& recentUnits() {
    // Never destroyed, because freeing every tree would only slow the exit.
    static auto* const units = new RecentUnits;
    return *units;
}

std::string keyOf(FileId source, const PreprocessOptions& preprocessing, const CompileOptions& options) {
    const auto& model = preprocessing.model;
    auto key = fmt::format("{} {} {} {} {} {} {} {}\n{}\n\n{}\n\n{}\n", source.index(), model.intBytes,
                           model.charIsSigned, model.maxAlignment, model.longDoubleBytes,
                           model.argumentsRightToLeft, preprocessing.requireHeaders, options.strictCallbacks,
                           joinList(preprocessing.includePaths, "\n"), joinList(preprocessing.defines, "\n"),
                           joinList(options.factoryBases));
    for (const auto file : preprocessing.prelude)
        key += fmt::format(" {}", file.index());
    return key;
}

FileId emptyHeader() {
    static const FileId file(":/c/absent/generated.h");
    return file;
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

const CheckoutUnit& CheckoutUnits::get(FileId source) {
    auto& parsed = units_[source];
    if (parsed)
        return *parsed;
    auto preprocessing = preprocessingFor(source, options_, true);
    const auto key = keyOf(source, preprocessing, options_);
    parsed = recentUnits().find(key);
    if (parsed && parsed->files.isUnchangedIn(files_)) {
        sources_.addLookupsOf(parsed->files);
    } else {
        parsed = parse(source, preprocessing);
        recentUnits().remember(key, parsed);
    }
    sources_.units.push_back({source, std::move(preprocessing), parsed->unit.tokens.files, true});
    return *parsed;
}

std::shared_ptr<const CheckoutUnit> CheckoutUnits::parse(FileId source,
                                                         const PreprocessOptions& preprocessing) const {
    auto parsed = std::make_shared<CheckoutUnit>(preprocessing.model);
    auto& unit = parsed->unit;
    Diagnostics diagnostics;
    try {
        const Allowance allowance({source});
        unit.tokens =
            preprocess(source, SourceSet::Recorder(parsed->files, files_), preprocessing, diagnostics);
        parsed->failures = parseTolerantly(unit, parsed->types, options_.strictCallbacks, {}, diagnostics);
    } catch (const Allowance::Exhausted& exhausted) {
        parsed->failures.whole = {Severity::Error, exhausted.span, exhausted.reason};
    }
    std::vector<Token>().swap(unit.tokens.tokens);
    for (const auto* symbol : unit.globals)
        if (symbol->isDefined && symbol->linkage == Linkage::External && !parsed->failures.whole)
            parsed->exported.emplace(symbol->key, symbol);
    return parsed;
}

} // namespace diorama::c
