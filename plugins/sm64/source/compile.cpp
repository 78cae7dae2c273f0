#include "plugins/sm64/source/compile.h"

#include "plugins/sm64/source/facts.h"
#include "plugins/sm64/source/headers.h"
#include "plugins/sm64/source/respelt.h"
#include "plugins/sm64/source/tables.h"
#include "plugins/sm64/source/used_names.h"

#include <algorithm>
#include <unordered_map>

namespace diorama::sm64 {
namespace {

FileId preludeFor(const ScannedFile& scanned, Diagnostics& diagnostics) {
    const bool isLevel = scanned.has(ArrayKind::LevelScript);
    const auto behavior = std::ranges::find(scanned.arrays, ArrayKind::BehaviorScript, &DataArray::kind);
    if (behavior == scanned.arrays.end())
        return FileId(isLevel ? ":/sm64/include/diorama/level_script.h"
                              : ":/sm64/include/diorama/behavior.h");
    if (isLevel)
        diagnostics.error(behavior->span,
                          "'{}' needs a file apart from the level script: both have a CALL and a RETURN",
                          behavior->name);
    return FileId(":/sm64/include/diorama/behavior_script.h");
}

/// The game's shared scripts only load models, so for the preview an empty script does for each.
std::string standInsForSharedScripts(const ScannedFiles& scanned) {
    std::set<std::string> wanted;
    std::set<std::string> defined;
    for (const auto& file : scanned)
        for (const auto& array : file->arrays) {
            defined.insert(array.name);
            for (const auto& command : array.commands)
                if (command.name == "JUMP_LINK" &&
                    command.arguments[0].name.starts_with("script_func_global_"))
                    wanted.insert(command.arguments[0].name);
        }
    std::string text;
    for (const auto& name : wanted)
        if (!defined.contains(name))
            text += fmt::format("const LevelScript {}[] = {{ RETURN() }};\n", name);
    return text;
}

void linkArrays(Compiled& compiled) {
    std::unordered_map<std::string_view, const c::Global*> globals;
    for (const auto& global : compiled.program->globals)
        globals.emplace(global.key, &global);
    for (const auto& scanned : compiled.scanned)
        for (const auto& array : scanned->arrays) {
            const auto found =
                globals.find(array.isStatic ? scanned->file.path() + ":" + array.name : array.name);
            // The library's may have yielded to one of the user's.
            if (found != globals.end() && found->second->span == array.span)
                compiled.arrays.push_back(
                    {&array, found->second->address, found->second->size, scanned->file.isBuiltIn()});
        }
}

/// What an address in a script is for, as the command table names it. Empty outside scripts.
std::string_view roleOf(const c::DataAddress& use, const Compiled& compiled, bool& isInLevelScript) {
    const auto holder = std::ranges::find(compiled.program->globals, use.holder, &c::Global::key);
    const auto* array = compiled.arrayAt(holder->address);
    if (!array || !isScript(array->source->kind))
        return {};
    isInLevelScript = array->source->kind == ArrayKind::LevelScript;
    const auto& commands = array->source->commands;
    const auto after = std::ranges::upper_bound(commands, use.offset / 4, {}, &Command::offset);
    if (after == commands.begin())
        return {};
    const auto& command = *std::prev(after);
    if (const auto* form = findForm(array->source->kind, command.name))
        for (const auto& operand : form->operands)
            if (operand.isAddress && command.offset + operand.word == use.offset / 4)
                return operand.name;
    return {};
}

void reportUndefined(const Compiled& compiled, const c::CompileOptions& options, Diagnostics& diagnostics) {
    std::set<std::string_view> reported;
    for (const auto& [place, use] : compiled.addresses) {
        // In a checkout, what a behaviour lacks costs only its own objects.
        const auto isOwn = [&](const auto& file) {
            return file->file == use.span.file && file->has(ArrayKind::LevelScript);
        };
        if (use.isDefined || (options.checkout && std::ranges::none_of(compiled.scanned, isOwn)))
            continue;
        bool isInLevelScript = false;
        const auto role = roleOf(use, compiled, isInLevelScript);
        if (options.checkout && (role == "behavior" || !isInLevelScript))
            continue;
        const bool isFollowed = role == "behavior" || role == "script" || role == "collision" ||
                                role == "objects" || role == "rooms";
        if ((isInLevelScript && !isFollowed) || !reported.insert(use.target).second)
            continue;
        std::string hint;
        if (const auto known = options.undefinedHints.find(use.target); known != options.undefinedHints.end())
            hint = "; " + known->second;
        else if (isStockBehavior(use.target))
            hint = "; it is one of the game's own, so add its script and its functions to the level's files";
        diagnostics.error(use.span, "{}'{}' is not defined in any source file{}",
                          role == "behavior"   ? "the behaviour "
                          : role == "function" ? "the function "
                                               : "",
                          use.target, hint);
    }
}

} // namespace

const LinkedArray* Compiled::arrayAt(c::Address address) const {
    const auto found = std::ranges::find_if(
        arrays, [&](const LinkedArray& array) { return address - array.address < array.bytes; });
    return found == arrays.end() ? nullptr : &*found;
}

const Command* Compiled::commandAt(c::Address address) const {
    const auto* array = arrayAt(address);
    if (!array)
        return nullptr;
    const auto offset = (address - array->address) / (isScript(array->source->kind) ? 4 : 2);
    const auto& commands = array->source->commands;
    const auto found = std::ranges::lower_bound(commands, offset, {}, &Command::offset);
    return found != commands.end() && found->offset == offset ? &*found : nullptr;
}

std::optional<Compiled> compileSources(const Project& project, const FileReader& files,
                                       CompileRequest request, Diagnostics& diagnostics,
                                       const ScannedFiles& scanned) {
    auto& options = request.options;
    auto all = project.files;
    std::map<FileId, Bytes> made;
    for (auto& [file, text] : request.generated) {
        all.push_back(file);
        made[file] = std::make_shared<std::string>(std::move(text));
    }
    all.insert(all.end(), options.librarySources.begin(), options.librarySources.end());
    Compiled compiled{.scanned = scanFiles(all, project, SourceReader(files, made), scanned)};
    if (auto text = standInsForSharedScripts(compiled.scanned); request.requireDefinitions && !text.empty()) {
        all.emplace_back(":/sm64/generated/shared_scripts.c");
        made[all.back()] = std::make_shared<std::string>(std::move(text));
        compiled.scanned = scanFiles(all, project, SourceReader(files, made), compiled.scanned);
    }
    const auto facts = factsOf(project, files);
    const FileId constants(":/sm64/generated/checkout_constants.h");
    if (facts->isOfCheckout()) {
        made[constants] =
            std::make_shared<std::string>(checkoutNames(compiled.scanned, *facts, request.checkoutScripts));
        if (const FileId fields(project.root + "/include/object_fields.h"); files.read(fields))
            made[FileId(":/sm64/include/diorama/fields.h")] =
                std::make_shared<std::string>(fmt::format("#include \"{}\"\n", fields.path()));
    }
    made.merge(headersOfUsedNames(compiled.scanned, project));
    const SourceReader reader(files, std::move(made));

    const auto errorsBefore = diagnostics.errorCount();
    std::vector<FileId> sources;
    for (const auto& source : compiled.scanned) {
        // The compiler repeats the warnings, but has no better word for a wrong command.
        if (source->diagnostics.hasErrors() && !options.checkout)
            diagnostics.append(source->diagnostics);
        auto& prelude = options.preludes[source->file] = impliedHeaders(*source, project, reader);
        if (facts->isOfCheckout())
            prelude.insert(prelude.begin(), constants);
        if (options.checkout && source->has(ArrayKind::LevelScript))
            prelude.emplace_back(":/sm64/checkout/level_calls.h");
        prelude.insert(prelude.begin(), preludeFor(*source, diagnostics));
        if (std::ranges::find(options.librarySources, source->file) == options.librarySources.end())
            sources.push_back(source->file);
    }
    if (diagnostics.errorCount() != errorsBefore)
        return std::nullopt;

    auto preprocessing = preprocessOptions(project);
    preprocessing.prelude = options.preprocess.prelude;
    for (const auto& define : options.preprocess.defines)
        preprocessing.defines.push_back(define);
    options.preprocess = std::move(preprocessing);
    options.shareDeclarations = true;
    options.onDataAddress = [&](c::DataAddress use) {
        auto& entry = compiled.addresses[{use.holder, use.offset}];
        entry = std::move(use);
    };
    Diagnostics compiling;
    compiled.program = c::compile(sources, RespeltSources(reader), options, compiling);
    diagnostics.append(compiling);
    if (!compiled.program)
        return std::nullopt;
    for (const auto& file : request.checkoutScripts)
        if (std::ranges::count(compiled.scanned, file->file, &ScannedFile::file) == 0)
            compiled.scanned.push_back(file);
    linkArrays(compiled);
    if (request.requireDefinitions)
        reportUndefined(compiled, options, diagnostics);
    return diagnostics.errorCount() == errorsBefore ? std::optional(std::move(compiled)) : std::nullopt;
}

} // namespace diorama::sm64
