#include "plugins/sm64/models/model_library.h"

#include "core/base/folders.h"
#include "core/base/text_file.h"
#include "plugins/sm64/checkout/index.h"
#include "plugins/sm64/models/geo_layout.h"
#include "plugins/sm64/models/resting_models.h"
#include "plugins/sm64/source/headers.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

/// Some tens of megabytes. Past this, every pose is forgotten.
constexpr std::size_t mostVerticesKept = 1'000'000;

std::vector<std::int16_t> channelsOf(const AnimationFrame& animation, std::size_t jointCount) {
    constexpr int onlyVertical = 0x08, onlyLateral = 0x10, fixedInPlace = 0x40;
    std::vector<std::int16_t> channels(jointCount == 0 ? 0 : 3 + 3 * jointCount);
    for (std::size_t channel = 0; channel < channels.size(); ++channel) {
        // A channel holds its last value once it runs out.
        const int length = animation.index(2 * channel);
        const int frame = std::clamp(animation.frame, 0, std::max(length - 1, 0));
        int value = static_cast<std::int16_t>(animation.value(animation.index(2 * channel + 1) + frame));
        if (channel < 3) {
            const bool moves = animation.flags & onlyVertical  ? channel == 1
                               : animation.flags & onlyLateral ? channel != 1
                                                               : !(animation.flags & fixedInPlace);
            value = moves ? static_cast<int>(static_cast<float>(value) * animation.scale) : 0;
        }
        channels[channel] = static_cast<std::int16_t>(value);
    }
    return channels;
}

std::function<int(std::size_t)> elementsOf(const ModelArray* array) {
    return [numbers = array ? numbersIn(array->value) : std::vector<std::int64_t>()](std::size_t index) {
        return index < numbers.size() ? static_cast<std::uint16_t>(numbers[index]) : 0;
    };
}

bool holdsGeoLayouts(std::string_view folder) {
    return std::ranges::any_of(entriesOf(folder),
                               [](FileId file) { return file.name().starts_with("geo."); });
}

} // namespace

struct ModelLibrary::Contents {
    Contents(ModelFiles source, RestingModels known) : files(std::move(source)), resting(std::move(known)) {}

    ModelFiles files;
    DisplayLists lists{files};
    Textures textures{files};
    /// By source and layer.
    std::map<std::pair<std::string, std::string>, GeoLayout> layouts;
    std::map<std::pair<const GeoLayout*, Stance>, std::vector<Model>> poses;
    std::size_t vertexCount = 0;
    RestingModels resting;

    const GeoLayout& layoutOf(const ModelLoad& model, FileId from) {
        const auto [entry, isNew] = layouts.try_emplace({model.source, model.layer});
        if (isNew && model.layer.empty())
            entry->second = readGeoLayout(model.source, from, files, lists);
        else if (isNew)
            entry->second.nodes[0] = {.list = lists.find(model.source, from),
                                      .layer = layerNamed(model.layer)};
        return entry->second;
    }

    std::optional<AnimationFrame> readFirstFrame(std::string_view name, std::size_t entry, FileId from) {
        constexpr std::size_t memberCount = 8;
        const auto* array = files.find(name, from);
        auto members = array ? splitAtCommas(array->value) : std::vector<Tokens>();
        // A table lists names, and an animation starts with its flags.
        if (entry < members.size() &&
            (members.size() < memberCount || (!members[0].empty() && members[0][0].kind == c::Tok::Amp) ||
             !firstNameIn(members[1]).empty())) {
            array = files.find(firstNameIn(members[entry]), array->file);
            members = array ? splitAtCommas(array->value) : std::vector<Tokens>();
        }
        if (members.size() < memberCount)
            return std::nullopt;
        return AnimationFrame{.flags = static_cast<std::int16_t>(numberIn(members[0])),
                              .frame = static_cast<int>(numberIn(members[2])),
                              .index = elementsOf(files.find(firstNameIn(members[7]), array->file)),
                              .value = elementsOf(files.find(firstNameIn(members[6]), array->file))};
    }
};

ModelLibrary::ModelLibrary(const Project& project, const Facts& facts, FileId script) : script_(script) {
    open_ = [root = facts.root, base = project.root, folder = std::string(script.folder()),
             defines = preprocessOptions(project).defines]() -> std::unique_ptr<Contents> {
        if (root.empty() && !holdsGeoLayouts(folder))
            return nullptr;
        auto index = root.empty() ? c::DefinitionIndex::of(FileId(folder), {"."}) : indexOfCheckout(root);
        const auto top = base.empty() ? folder + "/../.." : base;
        return std::make_unique<Contents>(ModelFiles(index, top, defines),
                                          RestingModels(top + '\n' + joinList(defines, "\n"), *index));
    };
}

ModelLibrary::~ModelLibrary() = default;

ModelLibrary::Contents* ModelLibrary::contents() const {
    if (!contents_)
        contents_ = script_ ? open_() : nullptr;
    return contents_->get();
}

std::vector<Model> ModelLibrary::posed(const ModelLoad& model, const AnimationFrame* animation,
                                       std::int32_t state) const {
    const std::scoped_lock lock(mutex_);
    auto* all = model.source.empty() ? nullptr : contents();
    if (!all)
        return {};
    const auto& layout = all->layoutOf(model, script_);
    // No switch has so many cases that this would show another.
    constexpr std::int32_t statePeriod = 5040;
    Stance stance{animation ? channelsOf(*animation, layout.jointCount) : std::vector<std::int16_t>(),
                  layout.hasStates ? std::max(state, 0) % statePeriod : 0};
    if (all->vertexCount > mostVerticesKept) {
        all->poses.clear();
        all->vertexCount = 0;
    }
    const auto [entry, isNew] = all->poses.try_emplace({&layout, std::move(stance)});
    if (isNew) {
        entry->second = modelsOf(layout, entry->first.second, all->textures);
        for (const auto& part : entry->second)
            all->vertexCount += part.mesh->vertices.size();
    }
    return entry->second;
}

std::vector<Model> ModelLibrary::atRest(const ModelLoad& model, std::string_view animations,
                                        std::size_t entry) const {
    const std::scoped_lock lock(mutex_);
    auto* all = model.source.empty() ? nullptr : contents();
    if (!all)
        return {};
    const auto key = fmt::format("{} {} {} {}\n{}\n{}", model.source, model.layer, animations, entry,
                                 all->files.nearestHolder(model.source, script_).path(),
                                 all->files.nearestHolder(animations, script_).path());
    if (const auto* known = all->resting.find(key))
        return *known;
    const bool isAnimated = !animations.empty() && all->layoutOf(model, script_).jointCount != 0;
    const auto frame = isAnimated ? all->readFirstFrame(animations, entry, script_) : std::nullopt;
    auto models = posed(model, frame ? &*frame : nullptr, 0);
    all->resting.add(key, models);
    return models;
}

void ModelLibrary::storeRestingModels() const {
    const std::scoped_lock lock(mutex_);
    if (contents_ && *contents_)
        (*contents_)->resting.store((*contents_)->files.stamps());
}

std::vector<FileId> ModelLibrary::missingPictures() const {
    const std::scoped_lock lock(mutex_);
    if (!contents_ || !*contents_)
        return {};
    const auto& missing = (*contents_)->textures.missing();
    return {missing.begin(), missing.end()};
}

} // namespace diorama::sm64
