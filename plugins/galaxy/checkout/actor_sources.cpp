#include "plugins/galaxy/checkout/actor_sources.h"

#include "core/base/folders.h"
#include "core/c/checkout/checkout_options.h"
#include "plugins/galaxy/checkout/policy.h"
#include "plugins/galaxy/checkout/root.h"

#include <algorithm>

namespace diorama::galaxy {
namespace {

constexpr std::string_view generatedFolder = ":/galaxy/generated/";
constexpr std::string_view creatorPrefix = "Preview::create_", scenePrefix = "Preview::construct";

FileId generated(std::string_view name) {
    return FileId(fmt::format("{}{}", generatedFolder, name));
}

std::string wordFor(const Creator& creator) {
    auto word = creator.name;
    std::ranges::replace(word, ':', '_');
    return word;
}

std::string withoutTemplateArguments(std::string_view name) {
    const auto rest = name.substr(std::min(name.find("operator"), name.size()));
    std::string plain;
    int depth = 0;
    for (const char letter : name.substr(0, name.size() - rest.size())) {
        depth += letter == '<' ? 1 : 0;
        if (depth == 0)
            plain += letter;
        depth -= letter == '>' ? 1 : 0;
    }
    return plain.append(rest);
}

/// Gives each creator and each object of the scene a function of its own, so that only those that are used
/// are linked. Hundreds of sources read the same headers, so it also remembers those.
class WithFactories : public FileReader {
public:
    WithFactories(const FileReader& files, const Catalogue& catalogue, std::span<const Creator* const> wanted)
        : files_(files) {
        std::string creators = catalogue.creatorIncludes, entries = "class NameObj;\n";
        for (const auto& creator : catalogue.creators)
            creators += fmt::format(
                "namespace Preview {{ NameObj* create_{}(const char* name) {{ return {}{}(name); }} }}\n",
                wordFor(creator), creator.isClass ? "new ::" : "::", creator.name);
        for (const auto* creator : wanted)
            entries += fmt::format("namespace Preview {{ NameObj* create_{0}(const char*); }}\n"
                                   "extern \"C\" NameObj* previewCreate_{0}(const char* name) {{ return "
                                   "Preview::create_{0}(name); }}\n",
                                   wordFor(*creator));
        std::string scene = catalogue.sceneIncludes, declarations = "class NameObj;\n";
        std::set<std::string_view> types;
        for (const auto& [id, type, construction] : catalogue.sceneObjects) {
            declarations += fmt::format("namespace Preview {{ NameObj* construct_{}(); }}\n", id);
            scene += fmt::format("NameObj* Preview::construct_{}() {{ return {}; }}\n", id, construction);
            if (type.find(':') != std::string::npos || !types.insert(type).second)
                continue;
            declarations +=
                fmt::format("class {0}; namespace Preview {{ NameObj* construct({0}*); }}\n", type);
            scene += fmt::format("NameObj* Preview::construct({}*) {{ return construct_{}(); }}\n", type, id);
        }
        put("creators.cpp", std::move(creators));
        put("entries.cpp", std::move(entries));
        put("scene_objects.cpp", std::move(scene));
        put("scene_objects.hpp", std::move(declarations));
    }

    Bytes read(FileId file) const override {
        const auto [text, isNew] = texts_.try_emplace(file);
        return isNew ? text->second = files_.read(file) : text->second;
    }
    FileId find(std::string_view folder, std::string_view written) const override {
        const auto [file, isNew] = found_.try_emplace(fmt::format("{}\n{}", folder, written));
        return isNew ? file->second = files_.find(folder, written) : file->second;
    }

private:
    void put(std::string_view name, std::string text) {
        texts_[generated(name)] = std::make_shared<const std::string>(std::move(text));
    }

    const FileReader& files_;
    mutable std::map<FileId, Bytes> texts_;
    mutable std::unordered_map<std::string, FileId> found_;
};

/// The C library's headers are the preview's own, wherever it has one.
std::vector<std::string> includePathsOf(FileId root) {
    std::vector<std::string> paths{":/c/include", root.path() + "/include"};
    for (const auto library : entriesOf(root.path() + "/libs"))
        if (const FileId folder(library.path() + "/include"); isFolder(folder))
            paths.push_back(folder.path());
    return paths;
}

} // namespace

std::shared_ptr<ActorSources> ActorSources::open(FileId root, const FileReader& files,
                                                 const Progress& progress) {
    auto index = c::DefinitionIndex::of(root, {"src"}, progress);
    return index ? std::make_shared<ActorSources>(root, readCatalogue(root, files), std::move(index))
                 : nullptr;
}

ActorSources::ActorSources(FileId root, Catalogue catalogue, std::shared_ptr<const c::DefinitionIndex> index)
    : root_(root), catalogue_(std::move(catalogue)), index_(std::move(index)) {}

/// An actor's own source is tried wherever it is kept.
std::string_view ActorSources::leftOutPart(FileId source) const {
    if (std::ranges::binary_search(catalogue_.creators, stemOf(source), {}, &Creator::name))
        return {};
    return leftOutPartOf(std::string_view(source.path()).substr(root_.path().size() + 1));
}

std::vector<FileId> ActorSources::sourcesFor(std::string_view name) const {
    if (name.starts_with(creatorPrefix))
        return {generated("creators.cpp")};
    if (name.starts_with(scenePrefix))
        return {generated("scene_objects.cpp")};
    if (catalogue_.nerveSpaces.contains(name.substr(0, name.find(':'))) && name.ends_with("::sInstance") &&
        !barred_.contains(FileId(fmt::format("{}/{}", root_.path(), factorySource))))
        return {FileId(fmt::format("{}/{}", root_.path(), factorySource))};
    const auto plain = withoutTemplateArguments(name);
    auto sources = standInFor(name) ? std::vector<FileId>() : index_->sourcesDefining(plain);
    std::erase_if(sources, [&](FileId source) {
        return !c::isCppSource(source) || barred_.contains(source) || !leftOutPart(source).empty();
    });
    // The checkout may still have other overloads.
    if (const auto ours = replacementFor(plain))
        sources.insert(sources.begin(), ours);
    return sources;
}

std::shared_ptr<const c::Program> ActorSources::compile(const std::vector<FileId>& own,
                                                        std::span<const Creator* const> wanted,
                                                        c::CompileOptions options, const FileReader& files,
                                                        Diagnostics& diagnostics) const {
    auto& preprocess = options.preprocess;
    // The checkout's headers come before the built-in ones of the same names, and add to what the prelude
    // has.
    const auto builtIn = preprocess.includePaths.front();
    preprocess.includePaths.erase(preprocess.includePaths.begin());
    std::ranges::copy(includePathsOf(root_), std::back_inserter(preprocess.includePaths));
    preprocess.includePaths.push_back(builtIn);
    // Without its compiler's name, the checkout has empty functions in the place of assembly.
    preprocess.defines.insert(preprocess.defines.begin(), {"DIORAMA_CHECKOUT", "__MWERKS__", "NON_MATCHING"});
    const std::vector prelude{generated("scene_objects.hpp"), FileId(":/galaxy/checkout/prelude.hpp")};
    for (const auto source : own)
        options.preludes[source] = prelude;
    options.librarySources.push_back(generated("entries.cpp"));
    options.memory.globalBytes = options.memory.romBytes = 2 << 20;
    options.memory.heapBytes = 16 << 20;
    const auto findSources = [&](std::string_view name) {
        auto sources = sourcesFor(name);
        std::erase_if(sources, [&](FileId source) { return std::ranges::count(own, source) != 0; });
        return sources;
    };
    options.checkout = std::make_shared<c::CheckoutOptions>(
        c::CheckoutOptions{.findSources = findSources,
                           .prepare = [&](FileId, c::PreprocessOptions& each) { each.prelude = prelude; },
                           .toleratesOwnErrors = true,
                           .findNative = standInFor});
    return c::compile(own, WithFactories(files, catalogue_, wanted), options, diagnostics);
}

bool ActorSources::bar(FileId source, std::string reason) {
    return index_->find(source) && barred_.emplace(source, std::move(reason)).second;
}

std::optional<c::FunctionId> ActorSources::functionOf(const Creator& creator, const c::Program& program) {
    const auto function = program.findFunction("previewCreate_" + wordFor(creator));
    return function && program.functions[*function].length != 0 ? function : std::nullopt;
}

Span ActorSources::spanOf(const Creator& creator) const {
    const auto places =
        index_->placesOf(creator.isClass ? fmt::format("{0}::{0}", creator.name) : creator.name);
    return places.empty() ? creator.span : Span{places.front().file, places.front().definition->offset};
}

std::string ActorSources::explain(const c::Gap& gap) const {
    if (gap.error.file) {
        // The place in a generated factory would tell nobody anything.
        const auto place = gap.message.find(generatedFolder);
        return place == std::string::npos
                   ? gap.message
                   : "it cannot be constructed" + gap.message.substr(gap.message.find(": ", place));
    }
    for (const auto& place : index_->placesOf(gap.name)) {
        if (const auto barred = barred_.find(place.file); barred != barred_.end())
            return fmt::format("the static objects of {} cannot be constructed: {}", place.file.name(),
                               barred->second);
        if (const auto part = leftOutPart(place.file); !part.empty())
            return fmt::format("'{}' is part of {}, which the preview does not run", gap.name, part);
    }
    return fmt::format("the checkout has not written '{}'",
                       index_->placesOf(gap.name).empty() ? gap.name : gap.key);
}

const c::Gap* ActorSources::unfinishedPartOf(const Creator& creator, const c::Program& program) const {
    const auto prefix = creator.name + "::";
    for (const auto& gap : c::gapsOf(program))
        // Nothing is destroyed in play, and nothing is drawn.
        if (gap.name.starts_with(prefix) && gap.name[prefix.size()] != '~' && !gap.name.ends_with("::draw"))
            return &gap;
    return nullptr;
}

} // namespace diorama::galaxy
