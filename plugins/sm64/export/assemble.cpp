#include "plugins/sm64/export/assemble.h"

#include "core/c/syntax/type.h"
#include "exporters/symbols/symbols.h"
#include "plugins/sm64/checks/checks.h"
#include "plugins/sm64/files/read.h"
#include "plugins/sm64/runtime/load.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

/// False for what has no one order of bytes: a bit-field, or a union.
bool makeBigEndian(std::span<char> bytes, const c::Type& type) {
    if (std::ranges::all_of(bytes, [](char byte) { return byte == 0; }))
        return true;
    if (type.isScalar()) {
        std::ranges::reverse(bytes);
        return true;
    }
    bool isKnown = true;
    if (type.is(c::TypeKind::Array)) {
        const auto size = type.base->size();
        for (std::size_t at = 0; size != 0 && at + size <= bytes.size(); at += size)
            isKnown = makeBigEndian(bytes.subspan(at, size), *type.base) && isKnown;
        return isKnown;
    }
    for (const auto& member : type.record->members) {
        if (type.record->isUnion || member.bitWidth)
            return false;
        const bool isFlexible = member.type->is(c::TypeKind::Array) && !member.type->count;
        const auto rest = bytes.subspan(std::min<std::size_t>(member.offset, bytes.size()));
        isKnown = makeBigEndian(
                      isFlexible ? rest : rest.first(std::min<std::size_t>(member.type->size(), rest.size())),
                      *member.type) &&
                  isKnown;
    }
    return isKnown;
}

void putWord(std::string& bytes, std::size_t offset, std::uint32_t word) {
    for (std::size_t byte = 0; byte < 4; ++byte)
        bytes[offset + byte] = static_cast<char>(word >> (24 - 8 * byte));
}

} // namespace

std::optional<Compiled> compileForConsole(const Project& project, const FileReader& files,
                                          Diagnostics& diagnostics, const ScannedFiles& scanned) {
    CompileRequest request{.requireDefinitions = false};
    addRuntimeCalls(request.options);
    // The game has many that the preview lacks.
    request.options.requireFunctions = false;
    return compileSources(project, files, std::move(request), diagnostics, scanned);
}

std::vector<const c::Global*> tablesOf(const Compiled& compiled) {
    std::multimap<Span, const c::Global*> byName;
    for (const auto& global : compiled.program->globals)
        if (global.type && (global.type->isAggregate() || global.type->qualifiers.isConst))
            byName.emplace(global.span, &global);
    std::vector<const c::Global*> tables;
    for (const auto& file : compiled.scanned)
        for (const auto name : file->outerNames)
            if (const auto found = byName.lower_bound(name);
                !name.file.isBuiltIn() && found != byName.end() && found->first == name) {
                // The game's behaviour scripts have lone constants between them, which take up room.
                if (found->second->type->isAggregate() || file->has(ArrayKind::BehaviorScript))
                    tables.push_back(found->second);
                byName.erase(found);
            }
    return tables;
}

Blob blobOf(const c::Global& global, const Compiled& compiled, Diagnostics& diagnostics) {
    Blob blob{&global, global.initial};
    blob.bytes.resize(global.size);
    if (!makeBigEndian(blob.bytes, *global.type))
        diagnostics.error(global.span,
                          "'{}' has a union or a bit-field, whose bytes on the console cannot be written",
                          global.name);
    for (auto use = compiled.addresses.lower_bound({global.key, 0});
         use != compiled.addresses.end() && use->first.first == global.key; ++use) {
        blob.addresses.push_back(use->second);
        putWord(blob.bytes, use->second.offset, 0);
    }
    return blob;
}

std::string_view nameInKey(std::string_view key) {
    return key.starts_with('"') ? "a string" : key.substr(key.rfind(':') + 1);
}

std::optional<std::string> assembleProject(const Project& project, const AssembleOptions& options,
                                           const FileReader& files, Diagnostics& diagnostics) {
    const auto errorsBefore = diagnostics.errorCount();
    auto symbols = readSymbols(options.symbols, files, diagnostics);
    const auto compiled = compileForConsole(project, files, diagnostics);
    if (!compiled)
        return std::nullopt;
    const auto layout = layOut(compiled->scanned);
    if (isHackerProject(project, layout, files)) {
        diagnostics.error(layout.hackerCommand ? layout.hackerCommand->span : Span{project.files[0]},
                          "this is source for HackerSM64, whose bytes differ from the original game's and "
                          "depend on its configuration; export the C and build it there");
        return std::nullopt;
    }
    checkValues(layout, false, Severity::Warning, diagnostics);
    for (const auto& entry : layout.entries)
        checkValues(entry, false, diagnostics);
    std::vector<Blob> blobs;
    std::uint64_t next = options.base;
    for (const auto* global : tablesOf(*compiled)) {
        blobs.push_back(blobOf(*global, *compiled, diagnostics));
        symbols[global->key] = static_cast<std::uint32_t>(next);
        next += c::roundUp(global->size, 4);
    }
    if (blobs.empty())
        diagnostics.error({project.files[0]}, "there is no array or struct here to assemble");
    if (options.base % 4 != 0 || next > std::uint64_t{1} << 32)
        diagnostics.error({}, "the base 0x{:X} must be a multiple of 4, and leave room for the output",
                          options.base);
    std::string output;
    std::set<std::string> missing;
    for (auto& blob : blobs) {
        for (const auto& use : blob.addresses) {
            const auto name = nameInKey(use.target);
            auto found = symbols.find(use.target);
            if (found = found == symbols.end() ? symbols.find(name) : found; found != symbols.end())
                putWord(blob.bytes, use.offset, found->second + use.addend);
            else if (missing.insert(use.target).second)
                diagnostics.error(
                    use.span, "the address of '{}' is not known; add '{} = 0x...;' to the file of --symbols",
                    name, name);
        }
        output.resize(c::roundUp(output.size(), 4));
        output += blob.bytes;
    }
    output.resize(c::roundUp(output.size(), 4));
    return diagnostics.errorCount() == errorsBefore ? std::optional(std::move(output)) : std::nullopt;
}

} // namespace diorama::sm64
