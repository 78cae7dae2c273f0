#include "plugins/sm64/models/resting_models.h"

#include "plugins/sm64/checkout/index.h"

#include <algorithm>
#include <utility>

namespace diorama::sm64 {
namespace {

/// Each picture and mesh is written once, where it is first used, and after that as its number.
class ModelWriter {
public:
    explicit ModelWriter(CacheWriter& out) : out_(out) {}

    void add(const Model& model) {
        if (isNew(model.mesh.get(), meshes_))
            addMesh(*model.mesh);
        out_.add(model.offset);
        out_.add(model.scale);
        out_.add(std::array{model.isGround, model.facesCamera});
    }

private:
    using Numbers = std::map<const void*, std::size_t>;

    bool isNew(const void* shared, Numbers& numbers) {
        const auto [entry, isFirst] = numbers.try_emplace(shared, numbers.size());
        out_.addCount(entry->second);
        return isFirst;
    }

    void addMesh(const Mesh& mesh) {
        out_.addList(mesh.vertices);
        out_.add(mesh.bounds);
        out_.addCount(mesh.parts.size());
        for (const auto& [material, indices] : mesh.parts) {
            out_.addList(indices);
            out_.addText(material.name);
            out_.add(material.colour);
            out_.add(material.wrap);
            out_.add(std::array{material.unlit, material.isTranslucent, material.isDecal});
            if (isNew(material.texture.get(), images_)) {
                out_.add(std::array{material.texture->width, material.texture->height});
                out_.addList(material.texture->pixels);
            }
        }
    }

    CacheWriter& out_;
    Numbers meshes_{{nullptr, 0}};
    Numbers images_{{nullptr, 0}};
};

class ModelReader {
public:
    explicit ModelReader(CacheReader& in) : in_(in) {}

    Model take() {
        Model model{takeShared(meshes_, &ModelReader::takeMesh), in_.take<Vec3>(), in_.take<Vec3>()};
        model.isGround = in_.take<bool>();
        model.facesCamera = in_.take<bool>();
        return model;
    }

private:
    template <class Thing>
    std::shared_ptr<const Thing> takeShared(std::vector<std::shared_ptr<const Thing>>& known,
                                            Thing (ModelReader::*takeNew)()) {
        if (const auto number = in_.take<std::uint32_t>(); number < known.size())
            return known[number];
        return known.emplace_back(std::make_shared<const Thing>((this->*takeNew)()));
    }

    Image takeImage() { return {in_.take<int>(), in_.take<int>(), in_.takeList<std::uint32_t>()}; }

    Mesh takeMesh() {
        Mesh mesh{.vertices = in_.takeList<Vertex>(), .bounds = in_.take<Bounds>()};
        mesh.parts.resize(in_.takeCount());
        for (auto& [material, indices] : mesh.parts) {
            indices = in_.takeList<std::uint32_t>();
            material.name = in_.takeText();
            material.colour = in_.take<std::uint32_t>();
            material.wrap = in_.take<std::array<Wrap, 2>>();
            material.unlit = in_.take<bool>();
            material.isTranslucent = in_.take<bool>();
            material.isDecal = in_.take<bool>();
            material.texture = takeShared(images_, &ModelReader::takeImage);
        }
        return mesh;
    }

    CacheReader& in_;
    std::vector<SharedMesh> meshes_{nullptr};
    std::vector<SharedImage> images_{nullptr};
};

} // namespace

RestingModels::RestingModels(std::string checkout, const c::DefinitionIndex& index)
    : name_{"sm64-models-1", std::move(checkout)} {
    std::string paths;
    for (const auto& file : index.files())
        if (std::ranges::any_of(file.outline.definitions, isOnlyDrawn))
            paths += file.id.path() + file.stamp;
    modelFiles_ = std::hash<std::string>()(paths);
    load();
}

void RestingModels::load() {
    CacheReader in(name_);
    if (in.isEmpty() || in.take<std::uint64_t>() != modelFiles_)
        return;
    for (auto count = in.takeCount(); count > 0; --count) {
        const FileId file(in.takeText());
        if ((stamps_[file] = stampOf(file)) != in.takeText())
            return stamps_.clear();
    }
    ModelReader reader(in);
    for (auto count = in.takeCount(); count > 0; --count) {
        auto& models = models_[std::string(in.takeText())];
        models.resize(in.takeCount());
        for (auto& model : models)
            model = reader.take();
    }
}

const std::vector<Model>* RestingModels::find(const std::string& key) const {
    const auto found = models_.find(key);
    return found == models_.end() ? nullptr : &found->second;
}

void RestingModels::add(const std::string& key, std::vector<Model> models) {
    models_[key] = std::move(models);
    hasNews_ = true;
}

void RestingModels::store(const std::map<FileId, std::string>& sources) {
    if (!std::exchange(hasNews_, false))
        return;
    stamps_.insert(sources.begin(), sources.end());
    CacheWriter out;
    out.add(modelFiles_);
    out.addCount(stamps_.size());
    for (const auto& [file, stamp] : stamps_) {
        out.addText(file.path());
        out.addText(stamp);
    }
    ModelWriter writer(out);
    out.addCount(models_.size());
    for (const auto& [key, models] : models_) {
        out.addText(key);
        out.addCount(models.size());
        for (const auto& model : models)
            writer.add(model);
    }
    std::move(out).store(name_);
}

} // namespace diorama::sm64
