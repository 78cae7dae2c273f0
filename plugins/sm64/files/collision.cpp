#include "plugins/sm64/files/collision.h"

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "plugins/sm64/source/facts.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace diorama::sm64 {
namespace {

constexpr int loadVertices = 0x40;
constexpr int stopTriangles = 0x41;
constexpr int endOfData = 0x42;
constexpr int loadObjects = 0x43;
constexpr int loadWater = 0x44;
constexpr int firstHighSurface = 0x65;
constexpr double largestCoordinate = 32767;

struct Element {
    std::optional<std::int64_t> value;
    const Command* command = nullptr;
};

class CollisionReader {
public:
    CollisionReader(const DataArray& array, const Facts& facts, Diagnostics& diagnostics)
        : array_(array), facts_(facts), diagnostics_(diagnostics) {
        for (const auto& command : array.commands) {
            if (const auto leading = leadingValue(command.name))
                elements_.push_back({*leading, &command});
            for (const auto& argument : command.arguments)
                elements_.push_back({argument.value, &command});
        }
    }

    Collision read() {
        while (!failed_ && expect("COL_END", true)) {
            const auto span = elements_[at_].command->span;
            const int code = next();
            if (code == endOfData)
                break;
            if (code == loadVertices)
                readVertices();
            else if (code == loadObjects)
                skipSpecialObjects();
            else if (code == loadWater)
                readWater();
            else if (code < loadVertices || code >= firstHighSurface)
                readTriangles(code);
            else if (code != stopTriangles)
                fail(span, fmt::format("0x{:X} is neither a surface type nor a collision command", code));
        }
        return std::move(collision_);
    }

private:
    void fail(Span span, const std::string& message) {
        if (!std::exchange(failed_, true))
            diagnostics_.error(span, "{}", message);
    }

    /// A wrong count shows as another macro than the data needs next. Bare numbers may stand for any.
    bool expect(std::string_view prefix, bool isHeading = false) {
        if (at_ == elements_.size()) {
            fail(array_.span, fmt::format("'{}' ends where {} should follow", array_.name, prefix));
            return false;
        }
        const auto& command = *elements_[at_].command;
        const bool startsCommand = at_ == 0 || elements_[at_ - 1].command != &command;
        const bool heads = leadingValue(command.name) || command.name.ends_with("_INIT");
        if (command.name.empty() ||
            (startsCommand && heads == isHeading && (heads || command.name.starts_with(prefix))))
            return !failed_;
        if (!startsCommand)
            fail(command.span, fmt::format("{} has more values than the game reads here", command.name));
        else if (isHeading)
            fail(command.span, fmt::format("this {} is one more than the count above it says", command.name));
        else
            fail(command.span,
                 fmt::format("the count above calls for another {} before this {}", prefix, command.name));
        return false;
    }

    int next() {
        if (at_ == elements_.size()) {
            fail(array_.span, fmt::format("'{}' ends before its COL_END", array_.name));
            return 0;
        }
        const auto& element = elements_[at_++];
        if (!element.value)
            fail(element.command->span, "a value here is not a number or a known constant");
        return static_cast<std::int16_t>(element.value.value_or(0));
    }

    /// The values that follow must belong to the command that `start` is in.
    void requireWithin(std::size_t start, std::string_view advice) {
        const auto* command = elements_[start].command;
        if (!command->name.empty() && elements_[at_ - 1].command != command)
            fail(command->span, std::string(advice));
    }

    void readVertices() {
        vertices_.clear();
        for (int count = next(); count > 0 && expect("COL_VERTEX"); --count)
            vertices_.push_back(Vec3{next(), next(), next()});
        collision_.vertexCount = std::max(collision_.vertexCount, vertices_.size());
    }

    void readTriangles(int surface) {
        for (int count = next(); count > 0 && expect("COL_TRI"); --count) {
            const auto start = at_;
            CollisionTriangle triangle{.surface = surface, .span = elements_[at_].command->span};
            for (auto& corner : triangle.corners)
                if (const int index = next(); index >= 0 && index < std::ssize(vertices_))
                    corner = vertices_[index];
                else
                    fail(triangle.span,
                         fmt::format("there is no vertex {}; there are {}", index, vertices_.size()));
            // HackerSM64 lets every triangle have a force.
            if (hasForce(surface) ||
                (at_ < elements_.size() && elements_[at_].command == elements_[start].command))
                next();
            requireWithin(start, "this surface type has a force, so its triangles need COL_TRI_SPECIAL");
            if (!failed_)
                collision_.triangles.push_back(triangle);
        }
    }

    void skipSpecialObjects() {
        for (int count = next(); count > 0 && expect("SPECIAL_OBJECT"); --count) {
            const auto start = at_;
            const auto* preset = findPreset(facts_.specialPresets, next());
            if (!preset)
                return fail(elements_[start].command->span, "there is no such special object preset");
            for (int value = 0; value < 3 + preset->extraValues(); ++value)
                next();
            if (preset->extraValues() < 3)
                requireWithin(start, "this preset needs more values; use the macro that takes them");
        }
    }

    void readWater() {
        for (int count = next(); count > 0 && expect("COL_WATER_BOX"); --count) {
            const std::array values{next(), next(), next(), next(), next(), next()};
            const auto [id, x1, z1, x2, z2, y] = values;
            collision_.water.push_back({id, {{x1, y, z1}, {x2, y, z2}}});
        }
    }

    const DataArray& array_;
    const Facts& facts_;
    Diagnostics& diagnostics_;
    std::vector<Element> elements_;
    std::size_t at_ = 0;
    bool failed_ = false;
    std::vector<Vec3> vertices_;
    Collision collision_;
};

/// "Very slippery.001" is SURFACE_VERY_SLIPPERY. A name that is no surface's is ordinary ground.
int surfaceNamed(const std::string& material, FileId file, Diagnostics& diagnostics) {
    auto name = toUpper(material.substr(0, material.find('.')));
    std::ranges::replace_if(name, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
    const bool isExplicit = name.starts_with("SURFACE_");
    if (name == "LAVA")
        name = "BURNING";
    const auto value = findConstant(isExplicit ? name : "SURFACE_" + name);
    if (!value && isExplicit)
        diagnostics.warning({file}, "the material '{}' names no surface type, so it is SURFACE_DEFAULT",
                            material);
    return static_cast<int>(value.value_or(0));
}

} // namespace

Vec3 CollisionTriangle::normal() const {
    const auto cross = glm::cross(corners[1] - corners[0], corners[2] - corners[1]);
    return cross == Vec3() ? cross : glm::normalize(cross);
}

bool hasForce(int surface) {
    constexpr std::array withForce{0x04, 0x0E, 0x24, 0x25, 0x27, 0x2C, 0x2D};
    return std::ranges::find(withForce, surface) != withForce.end();
}

Collision readCollision(const DataArray& array, const Facts& facts, Diagnostics& diagnostics) {
    return CollisionReader(array, facts, diagnostics).read();
}

std::vector<CollisionTriangle> trianglesOf(const Mesh& mesh, FileId file, Diagnostics& diagnostics) {
    std::vector<CollisionTriangle> triangles;
    for (const auto& part : mesh.parts) {
        const int surface = surfaceNamed(part.material.name, file, diagnostics);
        for (std::size_t first = 0; first + 2 < part.indices.size(); first += 3) {
            CollisionTriangle triangle{.surface = surface, .span = {file}};
            for (int at = 0; at < 9; ++at) {
                const double value = std::round(mesh.vertices[part.indices[first + at / 3]].position[at % 3]);
                if (!(std::abs(value) <= largestCoordinate)) {
                    diagnostics.error({file},
                                      "a vertex lies at {}, but collision reaches only {}; import the mesh "
                                      "at a smaller scale",
                                      value, largestCoordinate);
                    return {};
                }
                triangle.corners[at / 3][at % 3] = value;
            }
            if (triangle.normal() != Vec3())
                triangles.push_back(triangle);
        }
    }
    // Counts and indices are 16 bits wide.
    constexpr std::size_t mostTriangles = 32767 / 3;
    if (triangles.size() <= mostTriangles)
        return triangles;
    diagnostics.error(
        {file}, "{} triangles are too many for collision, of which the game holds 2300; use a simpler mesh",
        triangles.size());
    return {};
}

std::string triangleCommands(const std::vector<CollisionTriangle>& triangles, std::string_view separator) {
    std::map<std::array<int, 3>, std::size_t> indices;
    std::vector<std::string> vertices;
    std::vector<std::pair<int, std::vector<std::string>>> groups;
    for (const auto& triangle : triangles) {
        std::vector<std::string> values;
        for (const glm::ivec3 corner : triangle.corners) {
            const auto [entry, isNew] = indices.try_emplace({corner.x, corner.y, corner.z}, vertices.size());
            if (isNew)
                vertices.push_back(fmt::format("COL_VERTEX({}, {}, {})", corner.x, corner.y, corner.z));
            values.push_back(std::to_string(entry->second));
        }
        if (groups.empty() || groups.back().first != triangle.surface)
            groups.push_back({triangle.surface, {}});
        groups.back().second.push_back(hasForce(triangle.surface)
                                           ? fmt::format("COL_TRI_SPECIAL({}, 0)", joinList(values))
                                           : fmt::format("COL_TRI({})", joinList(values)));
    }
    std::vector<std::string> commands{"COL_INIT()", fmt::format("COL_VERTEX_INIT({})", vertices.size())};
    commands.insert(commands.end(), vertices.begin(), vertices.end());
    for (const auto& [surface, group] : groups) {
        commands.push_back(
            fmt::format("COL_TRI_INIT({}, {})", constantName("SURFACE_", surface), group.size()));
        commands.insert(commands.end(), group.begin(), group.end());
    }
    commands.emplace_back("COL_TRI_STOP()");
    return joinList(commands, separator);
}

} // namespace diorama::sm64
