#include "core/c/own_units.h"

#include "core/c/checkout/checkout_options.h"
#include "core/c/checkout/checkout_units.h"
#include "core/c/cpp/parser.h"

#include <algorithm>

namespace diorama::c {
namespace {

/// A larger unit is not kept, because its old tree would take room from the next compilation.
constexpr std::size_t mostBytesKept = 32 << 20;

/// One source on its way. It is `fresh` while it is being read, and otherwise `parsed`.
struct Source {
    FileId file;
    bool isLibrary = false;
    Strictness strictness = Strictness::Strict;
    PreprocessOptions preprocessing;
    std::string key;
    std::shared_ptr<ParsedUnit> fresh;
    std::shared_ptr<const ParsedUnit> parsed;
};

class OwnParser {
public:
    OwnParser(const FileReader& files, SourceSet& record, const CompileOptions& options, Allowance& allowance,
              Diagnostics& diagnostics)
        : files_(files), record_(record), options_(options), allowance_(allowance),
          diagnostics_(diagnostics) {}

    void add(FileId file, bool isLibrary) {
        if (options_.stop.stop_requested() || std::ranges::count(sources_, file, &Source::file) != 0)
            return;
        const bool tolerates = !isLibrary && options_.checkout && options_.checkout->toleratesOwnErrors;
        auto& source = sources_.emplace_back(
            Source{file, isLibrary, tolerates ? Strictness::ErrorsAreWarnings : Strictness::Strict,
                   preprocessingFor(file, options_, false)});
        source.key = keyOf(file, source.strictness, source.preprocessing, options_);
        source.parsed = findRecentUnit(source.key, files_);
        if (!source.parsed)
            read(source);
        const auto& unit = source.fresh ? *source.fresh : *source.parsed;
        record_.units.push_back({file, source.preprocessing, unit.unit.tokens.files, isLibrary});
        if (unit.offers)
            shared_.add(unit.offers);
        // With nothing to wait for, one source's tokens are gone before the next has any.
        if (!options_.shareDeclarations)
            finishAll();
    }

    const std::vector<OwnUnit>& finishAll() {
        while (finished_.size() < sources_.size() && !options_.stop.stop_requested()) {
            auto& source = sources_[finished_.size()];
            finish(source);
            finished_.push_back({source.parsed, source.isLibrary});
        }
        return finished_;
    }

private:
    void read(Source& source) {
        allowance_.beginSource(source.file);
        source.parsed = nullptr;
        auto& fresh = *(source.fresh = std::make_shared<ParsedUnit>(options_.preprocess.model));
        auto& stream = fresh.unit.tokens;
        stream = preprocess(source.file, SourceSet::Recorder(fresh.files, files_), source.preprocessing,
                            fresh.diagnostics);
        for (const auto file : stream.files)
            if (const auto text = files_.read(file))
                fresh.textBytes += text->size();
        if (!options_.shareDeclarations)
            return;
        Allowance::spendBytes(stream.tokens.size() * sizeof(Token));
        if (!isCppSource(source.file))
            fresh.offers = std::make_shared<const Offers>(stream);
    }

    void finish(Source& source) {
        if (source.parsed && !shared_.stillGives(source.parsed->answers))
            read(source);
        allowance_.beginSource(source.file);
        if (source.parsed) {
            // So that what fits does not depend on what was kept.
            Allowance::spendBytes(source.parsed->unit.expressions.size() * sizeof(Expr));
            record_.addLookupsOf(source.parsed->files);
        } else {
            try {
                parse(*source.fresh, source);
            } catch (const Allowance::Exhausted&) {
                appendOnce(diagnostics_, source.fresh->diagnostics);
                throw;
            }
            std::vector<Token>().swap(source.fresh->unit.tokens.tokens);
            source.parsed = std::move(source.fresh);
            if (source.parsed->bytes() <= mostBytesKept && !source.parsed->diagnostics.hasErrors())
                rememberUnit(source.key, source.parsed);
        }
        appendOnce(diagnostics_, source.parsed->diagnostics);
    }

    void parse(ParsedUnit& parsed, const Source& source) const {
        auto& unit = parsed.unit;
        auto& types = *parsed.types;
        auto& found = parsed.diagnostics;
        if (parsed.offers)
            parsed.answers = shared_.declareIn(unit.tokens);
        if (source.strictness == Strictness::ErrorsAreWarnings) {
            parsed.failures =
                parseTolerantly(unit, types, options_.strictCallbacks, options_.factoryBases, found);
            const auto strict = std::exchange(found, {});
            for (auto diagnostic : strict.all()) {
                diagnostic.severity = Severity::Warning;
                found.add(std::move(diagnostic));
            }
            return;
        }
        // With a header missing, whatever the parser said would only follow from that.
        if (found.hasErrors())
            return;
        if (isCppSource(source.file))
            cpp::CppParser(unit, types, options_.factoryBases, found).parseUnit();
        else
            Parser(unit, types, options_.strictCallbacks, found).parseUnit();
    }

    const FileReader& files_;
    SourceSet& record_;
    const CompileOptions& options_;
    Allowance& allowance_;
    Diagnostics& diagnostics_;
    std::vector<Source> sources_;
    SharedDeclarations shared_;
    std::vector<OwnUnit> finished_;
};

} // namespace

std::vector<OwnUnit> parseOwnUnits(const std::vector<FileId>& sources, const FileReader& files,
                                   SourceSet& record, const CompileOptions& options, Allowance& allowance,
                                   Diagnostics& diagnostics) {
    OwnParser parser(files, record, options, allowance, diagnostics);
    for (const auto source : sources)
        parser.add(source, false);
    for (const auto source : options.librarySources)
        parser.add(source, true);
    return parser.finishAll();
}

void appendOnce(Diagnostics& all, const Diagnostics& more) {
    constexpr std::size_t mostOfEachKind = 500;
    for (const auto& diagnostic : more.all()) {
        const auto earlier =
            diagnostic.severity == Severity::Error ? all.errorCount() : all.all().size() - all.errorCount();
        if (earlier > mostOfEachKind || std::ranges::any_of(all.all(), [&](const Diagnostic& known) {
                return known.span == diagnostic.span && known.message == diagnostic.message;
            }))
            continue;
        all.add(earlier < mostOfEachKind
                    ? diagnostic
                    : Diagnostic{diagnostic.severity, diagnostic.span,
                                 "too many messages; the rest of this kind are not shown"});
    }
}

} // namespace diorama::c
