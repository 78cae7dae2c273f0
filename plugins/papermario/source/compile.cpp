#include "plugins/papermario/source/compile.h"

#include "core/base/layered_readers.h"
#include "core/base/text.h"
#include "plugins/papermario/checkout/folders.h"
#include "plugins/papermario/checkout/reader.h"

#include <algorithm>

namespace diorama::papermario {
namespace {

constexpr std::string_view builtInFolder = ":/papermario/include";
/// Searched last, so that a generated header is used where it does exist.
constexpr std::string_view lastResort = ":/papermario/absent";

constexpr c::MemoryMap memoryMap{.base = 0x80000000,
                                 .reservedBytes = 0x40000,
                                 .globalBytes = 0x100000,
                                 .heapBytes = 0x54000,
                                 .stackBytes = 0x10000,
                                 .romBytes = 0x40000};

bool isSharedHeader(std::string_view written) {
    constexpr std::array names{"common.h",    "map.h",      "npc.h",           "entity.h", "evt.h",
                               "enums.h",     "macros.h",   "types.h",         "model.h",  "common_structs.h",
                               "functions.h", "effects.h",  "variables.h",     "sprite.h", "ultra64.h",
                               "camera.h",    "partners.h", "world/partners.h"};
    return std::ranges::find(names, written) != names.end() || written.starts_with("script_api/");
}

bool isGeneratedHeader(std::string_view written) {
    return written.ends_with(".h") &&
           std::ranges::any_of(std::array{"sprite/", "mapfs/", "message_ids.h", "item_enum.h", "ld_addrs.h"},
                               [&](const char* start) { return written.starts_with(start); });
}

/// Leads the game's shared headers to ours, and reads an absent generated header as empty.
class OwnHeaders : public ForwardingReader {
public:
    using ForwardingReader::ForwardingReader;

    FileId find(std::string_view folder, std::string_view written) const override {
        if ((folder == builtInFolder && isSharedHeader(written)) ||
            (folder == lastResort && isGeneratedHeader(written)))
            return FileId(":/papermario/include/common.h");
        return below().find(folder, written);
    }
};

c::PreprocessOptions preprocessOptions(const Project& project, bool isInCheckout) {
    c::PreprocessOptions options{.model = {.charIsSigned = false,
                                           .maxAlignment = 8,
                                           .longDoubleBytes = 8,
                                           .argumentsRightToLeft = false},
                                 .defines = project.defines};
    if (std::ranges::none_of(project.defines, [](const auto& name) { return name.starts_with("VERSION_"); }))
        options.defines.emplace_back("VERSION_US");
    if (isInCheckout) {
        addCheckoutOptions(project, options);
        return options;
    }
    options.includePaths.emplace_back(builtInFolder);
    options.includePaths.insert(options.includePaths.end(), project.includePaths.begin(),
                                project.includePaths.end());
    if (!project.root.empty())
        for (const auto* folder : {"/include", "/src", "/ver/us/build/include"})
            options.includePaths.push_back(project.root + folder);
    options.includePaths.emplace_back(lastResort);
    return options;
}

void compileInCheckout(const Project& project, const FileReader& files, CompileRequest& request,
                       Compiled& compiled, Diagnostics& diagnostics) {
    auto& options = request.options;
    linkWithCheckout(project, request.index, options);
    const CheckoutReader reader(files, project.root, options.preprocess, request.knownNumbers);
    Diagnostics compiling;
    compiled.program = c::compile(sourcesOf(project), reader, options, compiling);
    // Maps redefine these on purpose, to paste one file in twice.
    for (const auto& diagnostic : compiling.all())
        if (diagnostic.message != "'NAME_SUFFIX' redefined" &&
            diagnostic.message != "'NAME_PREFIX' redefined")
            compiled.slips.push_back(diagnostics.add(diagnostic));
    compiled.invented = reader.invented();
    compiled.index = request.index;
}

void compileAlone(const Project& project, const FileReader& files, CompileRequest& request,
                  Compiled& compiled, Diagnostics& diagnostics) {
    const OwnHeaders reader(files);
    const auto sources = sourcesOf(project);
    auto& options = request.options;
    Diagnostics compiling;
    compiled.program = c::compile(sources, reader, options, compiling);
    std::vector<c::TokenStream> streams;
    std::vector<c::Token> tokens;
    for (const auto source :
         compiled.program || options.stop.stop_requested() ? std::vector<FileId>() : sources) {
        Diagnostics ignored;
        const auto& stream = streams.emplace_back(c::preprocess(source, reader, options.preprocess, ignored));
        tokens.insert(tokens.end(), stream.tokens.begin(), stream.tokens.end());
    }
    compiled.invented = inventNumbers(findUndefinedNames(tokens, false), request.knownNumbers);
    if (!compiled.invented.empty()) {
        for (const auto& [name, number] : compiled.invented)
            options.preprocess.defines.push_back(fmt::format("{}=({})", name, number));
        compiling = {};
        compiled.addresses.clear();
        compiled.program = c::compile(sources, reader, options, compiling);
    }
    diagnostics.append(compiling);
}

} // namespace

const c::DataAddress* Compiled::pointerAt(c::Address address) const {
    const auto* global = program->globalAt(address);
    const auto found = global ? addresses.find({global->key, address - global->address}) : addresses.end();
    return found == addresses.end() ? nullptr : &found->second;
}

Span Compiled::spanAt(c::Address address) const {
    const auto* global = program->globalAt(address);
    if (!global)
        return {};
    // A checkout's opcodes are written with no number, but the count of arguments after each is.
    for (std::size_t index = 0; index < global->seeds.size(); ++index)
        if (const auto past = global->seeds[index].offset - (address - global->address);
            past == 0 || past == 4)
            return program->literals[global->literals.first - 1 + index].site;
    return global->span;
}

std::vector<FileId> sourcesOf(const Project& project) {
    auto sources = project.files;
    std::erase_if(sources, [](FileId file) {
        return file.extension() != ".c" || toLower(file.name()).ends_with(".inc.c");
    });
    return sources;
}

SourceAccess accessSources(const Project& project, const FileReader& files) {
    if (!isCheckout(project.root, files))
        return {preprocessOptions(project, false), std::make_shared<OwnHeaders>(files)};
    const auto reader =
        std::make_shared<CheckoutReader>(files, project.root, preprocessOptions(project, true));
    return {reader->options(), reader};
}

std::optional<Compiled> compileSources(const Project& project, const FileReader& files,
                                       CompileRequest request, Diagnostics& diagnostics) {
    const bool isInCheckout = isCheckout(project.root, files);
    Compiled compiled;
    auto& options = request.options;
    options.preprocess = preprocessOptions(project, isInCheckout);
    options.memory = memoryMap;
    options.requireFunctions = false;
    options.onDataAddress = [&](c::DataAddress use) {
        auto& entry = compiled.addresses[{use.holder, use.offset}];
        entry = std::move(use);
    };
    (isInCheckout ? compileInCheckout : compileAlone)(project, files, request, compiled, diagnostics);
    return compiled.program ? std::optional(std::move(compiled)) : std::nullopt;
}

} // namespace diorama::papermario
