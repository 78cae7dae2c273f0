#include "core/c/compiler.h"

#include "core/c/allowance.h"
#include "core/c/checkout/checkout_options.h"
#include "core/c/checkout/checkout_units.h"
#include "core/c/codegen/linker.h"
#include "core/c/cpp/parser.h"
#include "core/c/syntax/shared_declarations.h"

#include <algorithm>
#include <set>

namespace diorama::c {
namespace {

template <class Item>
void addIfNew(std::vector<Item>& items, const Item& item) {
    if (std::ranges::find(items, item) == items.end())
        items.push_back(item);
}

/// A slip in a header is met once for each file that includes it, and nobody reads a thousand messages.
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

struct ParsedUnits {
    std::shared_ptr<Types> types;
    std::deque<Unit> units;
    /// For each unit.
    std::deque<Failures> failures;
    /// The user's come first.
    std::size_t userCount = 0;
};

void parseOwn(Unit& unit, ParsedUnits& parsed, bool isUsers, const CompileOptions& options,
              Diagnostics& diagnostics) {
    auto& failures = parsed.failures.emplace_back();
    if (isUsers && options.checkout && options.checkout->toleratesOwnErrors) {
        failures =
            parseTolerantly(unit, *parsed.types, options.strictCallbacks, options.factoryBases, diagnostics);
        const auto strict = std::exchange(diagnostics, {});
        for (auto diagnostic : strict.all()) {
            diagnostic.severity = Severity::Warning;
            diagnostics.add(std::move(diagnostic));
        }
        return;
    }
    // With a header missing, whatever the parser said would only follow from that.
    if (diagnostics.hasErrors())
        return;
    if (isCppSource(unit.tokens.files.front()))
        cpp::CppParser(unit, *parsed.types, options.factoryBases, diagnostics).parseUnit();
    else
        Parser(unit, *parsed.types, options.strictCallbacks, diagnostics).parseUnit();
}

ParsedUnits parse(const std::vector<FileId>& sources, const FileReader& files, SourceSet& record,
                  const CompileOptions& options, Allowance& allowance, Diagnostics& diagnostics) {
    std::vector<FileId> all;
    for (const auto source : sources)
        addIfNew(all, source);
    ParsedUnits parsed{.types = std::make_shared<Types>(options.preprocess.model), .userCount = all.size()};
    for (const auto source : options.librarySources)
        addIfNew(all, source);
    std::vector<Diagnostics> found;
    std::vector<TokenStream*> streams;
    const auto parseWaiting = [&] {
        for (auto at = parsed.failures.size(); at < found.size() && !options.stop.stop_requested(); ++at) {
            allowance.beginSource(all[at]);
            try {
                parseOwn(parsed.units[at], parsed, at < parsed.userCount, options, found[at]);
            } catch (const Allowance::Exhausted&) {
                appendOnce(diagnostics, found[at]);
                throw;
            }
            appendOnce(diagnostics, std::exchange(found[at], {}));
            std::vector<Token>().swap(parsed.units[at].tokens.tokens);
        }
    };
    for (const auto source : all) {
        if (options.stop.stop_requested())
            break;
        allowance.beginSource(source);
        auto own = preprocessingFor(source, options, false);
        auto& unit = parsed.units.emplace_back(Unit{preprocess(source, files, own, found.emplace_back())});
        record.units.push_back(
            {source, std::move(own), unit.tokens.files, parsed.units.size() > parsed.userCount});
        if (!options.shareDeclarations) {
            parseWaiting();
            continue;
        }
        Allowance::spendBytes(unit.tokens.tokens.size() * sizeof(Token));
        if (!isCppSource(source))
            streams.push_back(&unit.tokens);
    }
    shareDeclarations(streams);
    parseWaiting();
    return parsed;
}

std::shared_ptr<const Program> link(const ParsedUnits& parsed, const std::shared_ptr<SourceSet>& record,
                                    CheckoutUnits* checkout, const CompileOptions& options,
                                    Diagnostics& diagnostics) {
    auto program = std::make_shared<Program>();
    program->model = options.preprocess.model;
    program->memory = options.memory;
    const auto debugInfo = std::make_shared<DebugInfo>(DebugInfo{.sources = record});
    program->debugInfo = debugInfo;
    Linker linker(*program, *debugInfo, options, checkout, diagnostics);
    for (std::size_t at = 0; at < parsed.units.size(); ++at) {
        if (!parsed.failures[at].whole)
            linker.add(parsed.units[at], at >= parsed.userCount);
        linker.addFailures(parsed.failures[at]);
    }
    if (checkout)
        for (const auto source : options.checkout->sources)
            linker.addFromCheckout(source);
    linker.link();

    std::set<FileId> listed;
    for (const auto& unit : record->units)
        for (const auto file : unit.files)
            if (listed.insert(file).second)
                program->files.push_back(file);
    auto owners = std::make_shared<std::vector<std::shared_ptr<const void>>>(1, parsed.types);
    if (checkout)
        for (const auto& [source, unit] : checkout->all())
            owners->push_back(unit);
    program->storage = std::move(owners);
    return diagnostics.hasErrors() || options.stop.stop_requested() ? nullptr : program;
}

std::shared_ptr<const Program> build(const std::vector<FileId>& sources, const FileReader& files,
                                     const CompileOptions& options, Diagnostics& diagnostics) {
    Allowance allowance({});
    const auto record = std::make_shared<SourceSet>();
    const AbsentHeaders completed(files, options.checkout.get());
    const SourceSet::Recorder recorder(*record, completed);
    const auto parsed = parse(sources, recorder, *record, options, allowance, diagnostics);
    if (diagnostics.hasErrors() || options.stop.stop_requested())
        return nullptr;

    allowance.beginSource(sources.empty() ? FileId() : sources.front());
    Diagnostics linking;
    CheckoutUnits units(options, recorder, *record);
    auto* checkout = options.checkout ? &units : nullptr;
    auto program = link(parsed, record, checkout, options, linking);
    if (!program && options.previous) {
        // Keeping the old addresses leaves gaps, which may be all that stood in the way.
        auto afresh = options;
        afresh.previous = nullptr;
        linking = {};
        program = link(parsed, record, checkout, afresh, linking);
    }
    appendOnce(diagnostics, linking);
    return program;
}

} // namespace

bool isCppSource(FileId file) {
    const auto extension = file.extension();
    return extension == ".cpp" || extension == ".cc" || extension == ".cxx";
}

std::shared_ptr<const Program> compile(const std::vector<FileId>& sources, const FileReader& files,
                                       const CompileOptions& options, Diagnostics& diagnostics) {
    Diagnostics found;
    std::shared_ptr<const Program> program;
    try {
        program = build(sources, files, options, found);
    } catch (const Allowance::Exhausted& exhausted) {
        found.error(exhausted.span, "{}", exhausted.reason);
    }
    diagnostics.append(found);
    return program;
}

} // namespace diorama::c
