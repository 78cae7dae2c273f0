// Star Rod's map file. Colliders and models are listed flat, each with a hexadecimal id that the trees use.
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "plugins/papermario/files/ground.h"

#include <glm/mat4x4.hpp>
#include <tinyxml2.h>

#include <algorithm>

namespace diorama::papermario {
namespace {

using Element = tinyxml2::XMLElement;

constexpr std::int32_t noModel = -1;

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
    const auto words = splitList(textOf(&element, attribute), ',');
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
    if (!number)
        throw Slip{element.GetLineNum(),
                   fmt::format("'{}' must be a hexadecimal number, not '{}'", attribute, text)};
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
                if (indices[corner] < 0 || indices[corner] >= static_cast<double>(vertices.size()))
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

std::vector<Collider> collidersOf(const Element& map) {
    const auto elements = childrenOf(map.FirstChildElement("Colliders"), "Collider");
    std::vector<Collider> colliders(elements.size());
    for (const auto* element : elements) {
        const auto& object = objectOf(*element);
        const auto id = hexOf(object, "id");
        if (id >= colliders.size() || !colliders[id].name.empty())
            throw Slip{
                object.GetLineNum(),
                fmt::format("the ids of the {} colliders must count from 0, each once", colliders.size())};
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
               const std::map<std::uint32_t, const Element*>& models, std::vector<MapModel>& scenery) {
    for (const auto* node : childrenOf(parent, "Node")) {
        const auto found = models.find(hexOf(*node, "id"));
        if (found == models.end())
            continue;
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
            addTriangle(*mesh, face.corners, material);
        }
        model.mesh = mesh->parts.empty() ? nullptr : mesh;
        scenery.push_back(model);
        addModels(node, model, models, scenery);
    }
}

} // namespace

void readStarRodMap(FileId file, const std::string& text, Ground& ground) {
    try {
        tinyxml2::XMLDocument document;
        if (document.Parse(text.data(), text.size()) != tinyxml2::XML_SUCCESS)
            throw Slip{document.ErrorLineNum(), "this is not well-formed XML; has the file been cut short?"};
        const auto* map = document.FirstChildElement("Map");
        if (!map)
            throw Slip{1, "this is not a Star Rod map file: it has no Map element"};
        std::ranges::move(collidersOf(*map), std::back_inserter(ground.colliders));
        std::map<std::uint32_t, const Element*> models;
        for (const auto* model : childrenOf(map->FirstChildElement("Models"), "Model"))
            models[hexOf(objectOf(*model), "id")] = model;
        addModels(map->FirstChildElement("ModelTree"), {noModel}, models, ground.scenery);
    } catch (const Slip& slip) {
        const auto lines = lineSpans(file, text);
        const auto index = static_cast<std::size_t>(slip.line - 1);
        ground.diagnostics.error(index < lines.size() ? lines[index] : Span{file}, "{}", slip.message);
    }
}

} // namespace diorama::papermario
