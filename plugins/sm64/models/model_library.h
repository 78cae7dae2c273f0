#pragma once

#include "core/level/shape.h"
#include "plugins/sm64/source/facts.h"

#include <functional>
#include <mutex>

namespace diorama::sm64 {

/// An animation at one frame.
struct AnimationFrame {
    std::int16_t flags = 0;
    int frame = 0;
    /// For the first joint's offset.
    float scale = 1;
    /// Elements of its two arrays, or 0 past their ends.
    std::function<int(std::size_t)> index;
    std::function<int(std::size_t)> value;
};

/// The models that a level can name: its checkout's, or else those in its own folder. Each is read from the
/// disk when it is first asked for. Any thread may use it.
class ModelLibrary {
public:
    /// `script` is the file that names the models.
    ModelLibrary(const Project& project, const Facts& facts, FileId script);
    ~ModelLibrary();
    ModelLibrary(const ModelLibrary&) = delete;
    ModelLibrary& operator=(const ModelLibrary&) = delete;

    /// None if it is not found. `animation` may be null; `state` is `oAnimState`.
    std::vector<Model> posed(const ModelLoad& model, const AnimationFrame* animation,
                             std::int32_t state) const;
    /// At the start of an animation that the sources name: itself, or an entry of a table.
    std::vector<Model> atRest(const ModelLoad& model, std::string_view animations, std::size_t entry) const;
    /// Keeps what `atRest` has given in the cache, for the next time that the checkout is opened.
    void storeRestingModels() const;
    /// Of the models so far.
    std::vector<FileId> missingPictures() const;

private:
    struct Contents;

    /// With the mutex held.
    Contents* contents() const;

    std::function<std::unique_ptr<Contents>()> open_;
    FileId script_;
    mutable std::recursive_mutex mutex_;
    mutable std::optional<std::unique_ptr<Contents>> contents_;
};

} // namespace diorama::sm64
