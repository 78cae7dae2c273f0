#include "core/c/compiler.h"

#include "core/c/checkout/checkout_options.h"
#include "core/c/checkout/checkout_units.h"
#include "core/c/codegen/linker.h"
#include "core/c/own_units.h"

#include <set>

namespace diorama::c {
namespace {

std::shared_ptr<const Program> link(const std::vector<OwnUnit>& own, const std::shared_ptr<SourceSet>& record,
                                    CheckoutUnits* checkout, const CompileOptions& options,
                                    Diagnostics& diagnostics) {
    auto program = std::make_shared<Program>();
    program->model = options.preprocess.model;
    program->memory = options.memory;
    const auto debugInfo = std::make_shared<DebugInfo>(DebugInfo{.sources = record});
    program->debugInfo = debugInfo;
    Linker linker(*program, *debugInfo, options, checkout, diagnostics);
    for (const auto& [parsed, isLibrary] : own) {
        if (!parsed->failures.whole)
            linker.add(parsed->unit, isLibrary);
        linker.addFailures(parsed->failures);
    }
    if (checkout)
        for (const auto source : options.checkout->sources)
            linker.addFromCheckout(source);
    linker.link();

    if (checkout && checkout->restoreWhatIsReached(*program)) {
        diagnostics = {};
        return link(own, record, checkout, options, diagnostics);
    }
    if (checkout && !options.stop.stop_requested())
        checkout->noteWhatIsNotReached(*program);

    std::set<FileId> listed;
    for (const auto& unit : record->units)
        for (const auto file : unit.files)
            if (listed.insert(file).second)
                program->files.push_back(file);
    auto owners = std::make_shared<std::vector<std::shared_ptr<const void>>>();
    for (const auto& unit : own)
        owners->push_back(unit.parsed->types);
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
    const auto own = parseOwnUnits(sources, recorder, *record, options, allowance, diagnostics);
    if (diagnostics.hasErrors() || options.stop.stop_requested())
        return nullptr;

    allowance.beginSource(sources.empty() ? FileId() : sources.front());
    Diagnostics linking;
    CheckoutUnits units(options, recorder, *record);
    auto* checkout = options.checkout ? &units : nullptr;
    auto program = link(own, record, checkout, options, linking);
    if (!program && options.previous) {
        // Keeping the old addresses leaves gaps, which may be all that stood in the way.
        auto afresh = options;
        afresh.previous = nullptr;
        linking = {};
        program = link(own, record, checkout, afresh, linking);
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
