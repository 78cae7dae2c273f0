// What a checkout can construct, from the text of its two factories. Compiling those as they are would bring
// in the whole game.
#pragma once

#include "core/base/span.h"

#include <map>
#include <set>
#include <vector>

namespace diorama::galaxy {

struct Creator {
    /// Its class, or else the function that makes it.
    std::string name;
    bool isClass = true;
    /// The names that placements have for it, in the table's order.
    std::vector<std::string> objects;
    /// Its first row in the table.
    Span span;
};

/// An object that a scene has one of, for the actors that ask for it.
struct SceneObject {
    std::string id;
    std::string type;
    /// Such as `new Holder("name")`.
    std::string construction;
};

struct Catalogue {
    /// By name. Areas and gravity are left out, since the preview has its own.
    std::vector<Creator> creators;
    /// From a placement's name to an index into `creators`.
    std::map<std::string, std::size_t, std::less<>> byObject;
    std::vector<SceneObject> sceneObjects;
    /// The `#include` lines of each factory.
    std::string creatorIncludes, sceneIncludes;
    /// The namespaces of nerves that the factory's own source defines.
    std::set<std::string, std::less<>> nerveSpaces;

    const Creator* creatorOf(std::string_view object) const;
};

Catalogue readCatalogue(FileId root, const FileReader& files);

} // namespace diorama::galaxy
