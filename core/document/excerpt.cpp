#include "core/document/excerpt.h"

#include "core/excerpts.h"
#include "core/level/validate.h"

namespace diorama {

std::optional<Excerpt> Excerpt::open(const OpenRequest& request, Engines engines,
                                     std::span<const std::size_t> indices, Diagnostics& diagnostics) {
    Excerpt excerpt;
    Diagnostics found;
    const auto opened = openProject(request, engines, Reach::Named, excerpt.documents_, found);
    excerpt.reader_ = opened ? dynamic_cast<const Excerpts*>(opened->engine) : nullptr;
    if (!excerpt.reader_)
        return std::nullopt;
    auto level = excerpt.reader_->readExcerpt(opened->project, excerpt.documents_, indices, found);
    if (!level || level->placements.size() != indices.size())
        return std::nullopt;
    excerpt.engine_ = opened->engine;
    excerpt.level_ = std::move(*level);
    diagnostics.append(found);
    return excerpt;
}

std::optional<Documents> Excerpt::edited(const Edit& edit) && {
    Diagnostics found;
    if (!validate(level_, edit, found))
        return std::nullopt;
    const auto patches = engine_->patch(level_, edit, documents_, found);
    if (!found.all().empty() || !documents_.apply(patches, found) ||
        !reader_->staysReadable(level_, patches, documents_))
        return std::nullopt;
    // Saving can use its memory.
    level_ = {};
    return std::move(documents_);
}

} // namespace diorama
