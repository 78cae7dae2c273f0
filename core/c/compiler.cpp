#include "core/c/compiler.h"

#include "core/c/codegen/linker.h"
#include "core/c/cpp/parser.h"
#include "core/c/syntax/shared_declarations.h"

#include <algorithm>

namespace diorama::c {
namespace {

template <class Item>
void addIfNew(std::vector<Item>& items, const Item& item) {
    if (std::ranges::find(items, item) == items.end())
        items.push_back(item);
}

/// A slip in a header is met once for each file that includes it.
void appendOnce(Diagnostics& all, const Diagnostics& more) {
    for (const auto& diagnostic : more.all())
        if (std::ranges::none_of(all.all(), [&](const Diagnostic& known) {
                return known.span == diagnostic.span && known.message == diagnostic.message;
            }))
            all.add(diagnostic);
}

struct ParsedUnits {
    std::shared_ptr<Types> types;
    std::deque<Unit> units;
    /// The user's come first.
    std::size_t userCount = 0;
    std::shared_ptr<SourceSet> sources = std::make_shared<SourceSet>();
};

ParsedUnits parse(const std::vector<FileId>& sources, const FileReader& files, const CompileOptions& options,
                  Diagnostics& diagnostics) {
    auto preprocessing = options.preprocess;
    preprocessing.prelude.insert(preprocessing.prelude.begin(), FileId(":/c/include/diorama_builtins.h"));
    std::vector<FileId> all;
    for (const auto source : sources)
        addIfNew(all, source);
    ParsedUnits parsed{std::make_shared<Types>(preprocessing.model), {}, all.size()};
    for (const auto source : options.librarySources)
        addIfNew(all, source);
    const SourceSet::Recorder recorder(*parsed.sources, files);
    std::vector<Diagnostics> found;
    std::vector<TokenStream*> streams;
    for (const auto source : all) {
        if (options.stop.stop_requested())
            break;
        auto own = preprocessing;
        if (isCppSource(source)) {
            own.defines.insert(own.defines.begin(), "__cplusplus=201703L");
            own.prelude.insert(own.prelude.begin() + 1, FileId(":/c/include/diorama_builtins.hpp"));
        }
        if (const auto more = options.preludes.find(source); more != options.preludes.end())
            own.prelude.insert(own.prelude.end(), more->second.begin(), more->second.end());
        auto& unit = parsed.units.emplace_back(Unit{preprocess(source, recorder, own, found.emplace_back())});
        parsed.sources->units.push_back(
            {source, std::move(own), unit.tokens.files, parsed.units.size() > parsed.userCount});
        if (!isCppSource(source))
            streams.push_back(&unit.tokens);
    }
    if (options.shareDeclarations)
        shareDeclarations(streams);
    for (std::size_t at = 0; at < found.size() && !options.stop.stop_requested(); ++at) {
        // With a header missing, whatever the parser said would only follow from that.
        const bool isReadable = !found[at].hasErrors();
        if (isReadable && isCppSource(all[at]))
            cpp::CppParser(parsed.units[at], *parsed.types, options.factoryBases, found[at]).parseUnit();
        else if (isReadable)
            Parser(parsed.units[at], *parsed.types, options.strictCallbacks, found[at]).parseUnit();
        appendOnce(diagnostics, found[at]);
    }
    return parsed;
}

std::shared_ptr<const Program> link(const ParsedUnits& parsed, const CompileOptions& options,
                                    Diagnostics& diagnostics) {
    auto program = std::make_shared<Program>();
    program->model = options.preprocess.model;
    program->memory = options.memory;
    program->storage = parsed.types;
    const auto debugInfo = std::make_shared<DebugInfo>(DebugInfo{.sources = parsed.sources});
    program->debugInfo = debugInfo;
    Linker linker(*program, *debugInfo, options, diagnostics);
    for (std::size_t at = 0; at < parsed.units.size(); ++at) {
        linker.add(parsed.units[at], at >= parsed.userCount);
        for (const auto file : parsed.units[at].tokens.files)
            addIfNew(program->files, file);
    }
    linker.link();
    return diagnostics.hasErrors() || options.stop.stop_requested() ? nullptr : program;
}

} // namespace

bool isCppSource(FileId file) {
    const auto extension = file.extension();
    return extension == ".cpp" || extension == ".cc" || extension == ".cxx";
}

std::shared_ptr<const Program> compile(const std::vector<FileId>& sources, const FileReader& files,
                                       const CompileOptions& options, Diagnostics& diagnostics) {
    Diagnostics parsing;
    const auto parsed = parse(sources, files, options, parsing);
    diagnostics.append(parsing);
    if (parsing.hasErrors() || options.stop.stop_requested())
        return nullptr;
    Diagnostics linking;
    auto program = link(parsed, options, linking);
    if (!program && options.previous) {
        // Keeping the old addresses leaves gaps, which may be all that stood in the way.
        auto afresh = options;
        afresh.previous = nullptr;
        linking = {};
        program = link(parsed, afresh, linking);
    }
    diagnostics.append(linking);
    return program;
}

} // namespace diorama::c
