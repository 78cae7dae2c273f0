#include "plugins/papermario/source/compile.h"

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

/// Names that come from the game's assets or its tables, and the numbers that they may be given.
struct Family {
    std::string_view prefix;
    std::int32_t first;
    std::int32_t count;
};
constexpr std::array<Family, 14> families{{{"ANIM_", 0x1000000, 0xFFFFFF},
                                           {"MSG_", 0x1000000, 0xFFFFFF},
                                           {"SOUND_", 0x10000, 0xFFFF},
                                           {"SONG_", 0x1000, 0xFFFF},
                                           {"EFFECT_", 0x1000, 0xFFFF},
                                           {"SHADING_", 0x1000, 0xFFFF},
                                           {"BTL_", 0x4000, 0x3FFF},
                                           {"MODEL_", 0, 1024},
                                           {"COLLIDER_", 0x1000, 0xFFF},
                                           {"ZONE_", 0x1000, 0xFFF},
                                           {"GF_", -130'000'000, 2048},
                                           {"GB_", -170'000'000, 512},
                                           {"AF_", -110'000'000, 256},
                                           {"AB_", -150'000'000, 16}}};

const Family* familyOf(std::string_view name) {
    const auto found =
        std::ranges::find_if(families, [&](const Family& family) { return name.starts_with(family.prefix); });
    return found == families.end() ? nullptr : &*found;
}

/// The names of those families that are used, and that no enum defines.
std::set<std::string> findUndefinedNames(const std::vector<FileId>& sources, const FileReader& files,
                                         const c::PreprocessOptions& options) {
    std::set<std::string> used;
    std::set<std::string> defined;
    for (const auto source : sources) {
        Diagnostics ignored;
        const auto stream = c::preprocess(source, files, options, ignored);
        bool inEnum = false;
        std::string_view before;
        for (const auto& token : stream.tokens) {
            inEnum = token.text == "enum" || (inEnum && token.text != "}" && token.text != ";");
            if (familyOf(token.text))
                (inEnum && (before == "{" || before == ",") ? defined : used).emplace(token.text);
            before = token.text;
        }
    }
    std::erase_if(used, [&](const std::string& name) { return defined.contains(name); });
    return used;
}

/// A number follows from its name, so that it lasts through edits.
NamedNumbers inventNumbers(const std::set<std::string>& names, const NamedNumbers& known) {
    NamedNumbers numbers;
    std::set<std::int32_t> taken;
    for (const auto& name : names) {
        if (const auto found = known.find(name); found != known.end()) {
            numbers.insert(*found);
            continue;
        }
        const auto& family = *familyOf(name);
        std::uint32_t hash = 0;
        for (const char letter : name)
            hash = hash * 31 + static_cast<std::uint8_t>(letter);
        for (std::int32_t tried = 0; tried < family.count; ++tried)
            if (const auto number = family.first + static_cast<std::int32_t>((hash + tried) % family.count);
                taken.insert(number).second) {
                numbers[name] = number;
                break;
            }
    }
    return numbers;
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
    for (std::size_t index = 0; index < global->seeds.size(); ++index)
        if (global->seeds[index].offset == address - global->address)
            return program->literals[global->literals.first - 1 + index].site;
    return global->span;
}

std::vector<FileId> sourcesOf(const Project& project) {
    auto sources = project.files;
    std::erase_if(sources, [](FileId file) {
        return file.extension() != ".c" || file.name().substr(0, file.name().size() - 2).ends_with(".inc");
    });
    return sources;
}

c::PreprocessOptions preprocessOptions(const Project& project) {
    c::PreprocessOptions options{
        .model = {
            .charIsSigned = false, .maxAlignment = 8, .longDoubleBytes = 8, .argumentsRightToLeft = false}};
    options.includePaths.emplace_back(builtInFolder);
    options.includePaths.insert(options.includePaths.end(), project.includePaths.begin(),
                                project.includePaths.end());
    if (!project.root.empty())
        for (const auto* folder : {"/include", "/src", "/ver/us/build/include"})
            options.includePaths.push_back(project.root + folder);
    options.includePaths.emplace_back(lastResort);
    options.defines = project.defines;
    if (std::ranges::none_of(project.defines, [](const auto& name) { return name.starts_with("VERSION_"); }))
        options.defines.emplace_back("VERSION_US");
    return options;
}

FileId SourceReader::find(std::string_view folder, std::string_view written) const {
    if ((folder == builtInFolder && isSharedHeader(written)) ||
        (folder == lastResort && isGeneratedHeader(written)))
        return FileId(":/papermario/include/common.h");
    return files_.find(folder, written);
}

std::optional<Compiled> compileSources(const Project& project, const FileReader& files,
                                       CompileRequest request, Diagnostics& diagnostics) {
    const SourceReader reader(files);
    const auto sources = sourcesOf(project);
    Compiled compiled;
    auto& options = request.options;
    options.preprocess = preprocessOptions(project);
    options.memory = memoryMap;
    options.requireFunctions = false;
    options.onDataAddress = [&](c::DataAddress use) {
        auto& entry = compiled.addresses[{use.holder, use.offset}];
        entry = std::move(use);
    };
    Diagnostics compiling;
    compiled.program = c::compile(sources, reader, options, compiling);
    if (!compiled.program && request.inventsNumbers && !options.stop.stop_requested())
        compiled.invented =
            inventNumbers(findUndefinedNames(sources, reader, options.preprocess), request.knownNumbers);
    if (!compiled.invented.empty()) {
        for (const auto& [name, number] : compiled.invented)
            options.preprocess.defines.push_back(fmt::format("{}=({})", name, number));
        compiling = {};
        compiled.addresses.clear();
        compiled.program = c::compile(sources, reader, options, compiling);
    }
    diagnostics.append(compiling);
    return compiled.program ? std::optional(std::move(compiled)) : std::nullopt;
}

} // namespace diorama::papermario
