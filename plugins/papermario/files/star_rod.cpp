// Star Rod's map file. Colliders and models are listed flat, each with a hexadecimal id that the trees use.
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/base/words.h"
#include "plugins/papermario/files/ground.h"

#include <glm/mat4x4.hpp>
#include <tinyxml2.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace diorama::papermario {
namespace {

using Element = tinyxml2::XMLElement;

constexpr std::int32_t noModel = -1;
/// tinyxml2 takes about 100 bytes for each, and compares every attribute with all those before it.
constexpr std::size_t mostElementsAndAttributes = 3'000'000, mostAttributesInOne = 100;
constexpr std::size_t longestNumbers = 1024;
constexpr double farthestCorner = 1'000'000'000;

/// Ends the reading of the file.
struct Slip {
    int line = 0;
    std::string message;
};

std::vector<const Element*> childrenOf(const Element* parent, const char* name) {
    std::vector<const Element*> children;
    for (auto* child = parent ? parent->FirstChildElement(name) : nullptr; child;
         child = child->NextSiblingElement(name))
        children.push_back(child);
    return children;
}

std::string textOf(const Element* element, const char* attribute) {
    const auto* text = element ? element->Attribute(attribute) : nullptr;
    return text ? text : "";
}

std::vector<double> numbersOf(const Element& element, const char* attribute, std::size_t count) {
    std::vector<double> numbers;
    const auto text = textOf(&element, attribute);
    const auto words = splitList(text.size() > longestNumbers ? "" : text, ',');
    for (const auto& word : words)
        if (const auto number = parseReal(word))
            numbers.push_back(*number);
    if (numbers.size() != count || words.size() != count)
        throw Slip{element.GetLineNum(),
                   fmt::format("{} needs {} numbers in '{}'", element.Name(), count, attribute)};
    return numbers;
}

std::uint32_t hexOf(const Element& element, const char* attribute) {
    const auto text = textOf(&element, attribute);
    const auto number = text.empty() ? 0 : parseInteger("0x" + text);
    if (!number || *number > UINT32_MAX)
        throw Slip{
            element.GetLineNum(),
            fmt::format("'{}' must be a hexadecimal number of at most 8 digits, not '{}'", attribute, text)};
    return static_cast<std::uint32_t>(*number);
}

const Element& objectOf(const Element& owner) {
    if (const auto* object = owner.FirstChildElement("MapObject"))
        return *object;
    throw Slip{owner.GetLineNum(), fmt::format("this {} has no MapObject to give its id", owner.Name())};
}

std::vector<Collider::Face> facesIn(const Element* mesh) {
    std::vector<Collider::Face> faces;
    for (const auto* batch : childrenOf(mesh, "TriangleBatch")) {
        const auto vertices = childrenOf(batch->FirstChildElement("VertexTable"), "Vertex");
        for (const auto* triangle : childrenOf(batch->FirstChildElement("TriangleList"), "Triangle")) {
            auto& face = faces.emplace_back();
            face.isOneSided = !equalsIgnoringCase(textOf(triangle, "doubleSided"), "true");
            const auto indices = numbersOf(*triangle, "ijk", 3);
            for (std::size_t corner = 0; corner < 3; ++corner) {
                if (indices[corner] < 0 || indices[corner] != std::floor(indices[corner]) ||
                    indices[corner] >= static_cast<double>(vertices.size()))
                    throw Slip{triangle->GetLineNum(),
                               fmt::format("this triangle needs vertex {}, but its batch has {}",
                                           indices[corner], vertices.size())};
                const auto xyz = numbersOf(*vertices[static_cast<std::size_t>(indices[corner])], "xyz", 3);
                face.corners[corner] = {xyz[0], xyz[1], xyz[2]};
            }
        }
    }
    return faces;
}

std::vector<Collider> collidersOf(const Element& map, std::optional<Slip>& firstWarning) {
    const auto elements = childrenOf(map.FirstChildElement("Colliders"), "Collider");
    std::vector<Collider> colliders(elements.size());
    for (const auto* element : elements) {
        const auto& object = objectOf(*element);
        const auto id = hexOf(object, "id");
        if (id >= colliders.size() || !colliders[id].name.empty())
            throw Slip{object.GetLineNum(), fmt::format("the ids of the {} must count from 0, each once",
                                                        counted(std::ssize(colliders), "collider"))};
        if (const auto surface = hexOf(*element, "surface"); surface > 0xFF && !firstWarning)
            firstWarning = {
                element->GetLineNum(),
                fmt::format("a surface type has 8 bits, so {:X} is read as {:X}", surface, surface & 0xFF)};
        colliders[id] = {textOf(&object, "name"),
                         (hexOf(*element, "flags") & ~0xFFu) | (hexOf(*element, "surface") & 0xFF),
                         facesIn(element->FirstChildElement("HitMesh"))};
    }
    return colliders;
}

/// The textures are the game's, so each gets a pale colour of its own.
Material materialFor(const std::string& texture) {
    std::uint32_t hash = 7;
    for (const char letter : texture)
        hash = hash * 2654435761u + static_cast<std::uint8_t>(letter);
    return {texture, 0xFF98A088 + (hash >> 5 & 0x3F3F3F)};
}

void addModels(const Element* parent, const MapModel& outer,
               const std::map<std::uint32_t, const Element*>& models, std::set<std::uint32_t>& placed,
               std::vector<MapModel>& scenery) {
    for (const auto* node : childrenOf(parent, "Node")) {
        const auto found = models.find(hexOf(*node, "id"));
        if (found == models.end())
            continue;
        if (!placed.insert(found->first).second)
            throw Slip{node->GetLineNum(), fmt::format("the model {:X} is in the tree twice", found->first)};
        glm::dmat4 own(1);
        if (const auto* matrix = found->second->FirstChildElement("TransformMatrix")) {
            const auto rows = numbersOf(*matrix, "m", 16);
            for (int at = 0; at < 16; ++at)
                own[at % 4][at / 4] = rows[static_cast<std::size_t>(at)];
        }
        MapModel model{static_cast<std::int32_t>(found->first), textOf(&objectOf(*found->second), "name"),
                       nullptr, outer.place * own, outer.groups};
        if (outer.id != noModel)
            model.groups.push_back(outer.id);
        auto mesh = std::make_shared<Mesh>();
        const auto* shape = found->second->FirstChildElement("ShapeMesh");
        const auto material = materialFor(textOf(shape, "texture"));
        for (auto face : facesIn(shape ? shape->FirstChildElement("DisplayList") : nullptr)) {
            for (auto& corner : face.corners)
                corner = model.place * glm::dvec4(corner, 1);
            for (const auto& corner : face.corners)
                if (!(glm::length(corner) < farthestCorner))
                    throw Slip{found->second->GetLineNum(),
                               fmt::format("this model reaches past {}", farthestCorner)};
            addTriangle(*mesh, face.corners, material);
        }
        model.mesh = mesh->parts.empty() ? nullptr : mesh;
        scenery.push_back(model);
        addModels(node, model, models, placed, scenery);
    }
}

/// Goes through the tags as tinyxml2 will, but only counts.
void requireModestSize(std::string_view text) {
    const auto lineAt = [&](std::size_t at) {
        return static_cast<int>(std::ranges::count(text.substr(0, at), '\n')) + 1;
    };
    std::size_t all = 0;
    for (auto at = text.find('<'); at != text.npos; at = text.find('<', at)) {
        const auto tag = text.substr(at);
        const std::string_view closer = tag.starts_with("<!--")        ? "-->"
                                        : tag.starts_with("<![CDATA[") ? "]]>"
                                        : tag.starts_with("<!")        ? ">"
                                        : tag.starts_with("<?")        ? "?>"
                                                                       : "";
        std::size_t attributes = 0;
        auto end = closer.empty() ? tag.find_first_of("\"'>") : tag.find(closer, 2);
        for (; closer.empty() && end != tag.npos && tag[end] != '>'; ++attributes)
            end = tag.find_first_of("\"'>", std::min(tag.find(tag[end], end + 1), tag.size()) + 1);
        if (attributes > mostAttributesInOne)
            throw Slip{lineAt(at),
                       fmt::format("this element has more than {} attributes", mostAttributesInOne)};
        if ((all += 1 + attributes) > mostElementsAndAttributes)
            throw Slip{lineAt(at), fmt::format("this file has more than {} tags and attributes",
                                               mostElementsAndAttributes)};
        at += std::min(end, tag.size());
    }
}

/// By tinyxml2's count, which is of line feeds.
Span lineOf(FileId file, std::string_view text, int line) {
    auto start = byteOrderMarkLength(text);
    for (; line > 1 && start < text.size(); --line)
        start = std::min(text.find('\n', start), text.size() - 1) + 1;
    const auto end = std::min(text.find_first_of("\r\n", start), text.size());
    return {file, static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end - start)};
}

} // namespace

void readStarRodMap(FileId file, const std::string& text, Ground& ground) {
    try {
        requireModestSize(text);
        tinyxml2::XMLDocument document;
        if (const auto error = document.Parse(text.data(), text.size()); error != tinyxml2::XML_SUCCESS)
            throw Slip{
                document.ErrorLineNum(),
                error == tinyxml2::XML_ELEMENT_DEPTH_EXCEEDED
                    ? fmt::format("elements nest {} deep here, which is too deep", TINYXML2_MAX_ELEMENT_DEPTH)
                    : "this is not well-formed XML; has the file been cut short?"};
        const auto* map = document.FirstChildElement("Map");
        if (!map)
            throw Slip{1, "this is not a Star Rod map file: it has no Map element"};
        std::optional<Slip> warning;
        std::ranges::move(collidersOf(*map, warning), std::back_inserter(ground.colliders));
        if (warning)
            ground.diagnostics.warning(lineOf(file, text, warning->line), "{}", warning->message);
        std::map<std::uint32_t, const Element*> models;
        for (const auto* model : childrenOf(map->FirstChildElement("Models"), "Model"))
            models[hexOf(objectOf(*model), "id")] = model;
        std::set<std::uint32_t> placed;
        addModels(map->FirstChildElement("ModelTree"), {noModel}, models, placed, ground.scenery);
    } catch (const Slip& slip) {
        ground.diagnostics.error(lineOf(file, text, slip.line), "{}", slip.message);
    }
}

} // namespace diorama::papermario
