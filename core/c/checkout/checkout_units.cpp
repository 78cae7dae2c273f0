#include "core/c/checkout/checkout_units.h"

#include "core/c/allowance.h"
#include "core/c/checkout/checkout_options.h"

namespace diorama::c {
namespace {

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

const ParsedUnit& CheckoutUnits::get(FileId source) {
    auto& parsed = units_[source];
    if (parsed)
        return *parsed;
    auto preprocessing = preprocessingFor(source, options_, true);
    const auto key = keyOf(source, Strictness::OfCheckout, preprocessing, options_);
    parsed = findRecentUnit(key, files_);
    if (parsed) {
        sources_.addLookupsOf(parsed->files);
    } else {
        parsed = parse(source, preprocessing);
        rememberUnit(key, parsed);
    }
    sources_.units.push_back({source, std::move(preprocessing), parsed->unit.tokens.files, true});
    return *parsed;
}

std::shared_ptr<const ParsedUnit> CheckoutUnits::parse(FileId source,
                                                       const PreprocessOptions& preprocessing) const {
    auto parsed = std::make_shared<ParsedUnit>(preprocessing.model);
    auto& unit = parsed->unit;
    Diagnostics diagnostics;
    try {
        const Allowance allowance({source});
        unit.tokens =
            preprocess(source, SourceSet::Recorder(parsed->files, files_), preprocessing, diagnostics);
        parsed->failures = parseTolerantly(unit, *parsed->types, options_.strictCallbacks, {}, diagnostics);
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
