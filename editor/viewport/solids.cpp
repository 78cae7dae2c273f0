#include "editor/viewport/solids.h"

#include "core/geometry/rotation.h"

namespace diorama::editor {
namespace {

constexpr int sides = 40;

Vec3 rim(int side, double radius, double y) {
    return turnAbout(unitAxis(1), 360.0 * side / sides) * Vec3(0, y, radius);
}

void addQuad(Mesh& mesh, const std::array<Vec3, 4>& corners) {
    addTriangle(mesh, {corners[0], corners[1], corners[2]}, {});
    addTriangle(mesh, {corners[0], corners[2], corners[3]}, {});
}

void addLine(Mesh& mesh, const Vec3& from, const Vec3& to) {
    mesh.parts.resize(1);
    for (const auto& end : {from, to}) {
        mesh.parts[0].indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
        mesh.vertices.push_back({end});
    }
}

/// Each face's corners, anticlockwise from outside.
std::vector<std::array<Vec3, 4>> boxFaces() {
    std::vector<std::array<Vec3, 4>> faces;
    for (int axis = 0; axis < 3; ++axis) {
        for (const double side : {-0.5, 0.5}) {
            const auto middle = unitAxis(axis) * side;
            const auto u = unitAxis((axis + 1) % 3) * side;
            const auto v = unitAxis((axis + 2) % 3) * 0.5;
            faces.push_back({middle - u - v, middle + u - v, middle + u + v, middle - u + v});
        }
    }
    return faces;
}

Mesh box() {
    Mesh mesh;
    for (const auto& face : boxFaces())
        addQuad(mesh, face);
    return mesh;
}

/// `profile` holds radius and height, from the bottom up.
Mesh lathed(const std::vector<Vec2>& profile) {
    Mesh mesh;
    for (std::size_t band = 0; band + 1 < profile.size(); ++band) {
        const auto low = profile[band];
        const auto high = profile[band + 1];
        for (int side = 0; side < sides; ++side)
            addQuad(mesh, {rim(side, low.x, low.y), rim(side + 1, low.x, low.y),
                           rim(side + 1, high.x, high.y), rim(side, high.x, high.y)});
    }
    return mesh;
}

Mesh sphere() {
    std::vector<Vec2> profile;
    for (int step = 0; step <= sides / 2; ++step)
        profile.emplace_back(rim(step, 0.5, 0).x, -rim(step, 0.5, 0).z);
    return lathed(profile);
}

Mesh outline(ShapeKind kind) {
    Mesh mesh;
    for (int side = 0; side < sides; ++side) {
        if (kind == ShapeKind::Cylinder) {
            for (const double y : {-0.5, 0.5})
                addLine(mesh, rim(side, 0.5, y), rim(side + 1, 0.5, y));
            if (side % (sides / 4) == 0)
                addLine(mesh, rim(side, 0.5, -0.5), rim(side, 0.5, 0.5));
        } else if (kind == ShapeKind::Sphere) {
            for (const auto& turn : {Matrix3(1), turnAbout(unitAxis(0), 90), turnAbout(unitAxis(2), 90)})
                addLine(mesh, turn * rim(side, 0.5, 0), turn * rim(side + 1, 0.5, 0));
        }
    }
    for (const auto& face : mesh.parts.empty() ? boxFaces() : decltype(boxFaces())())
        for (std::size_t corner = 0; corner < face.size(); ++corner)
            addLine(mesh, face[corner], face[(corner + 1) % face.size()]);
    return mesh;
}

SharedMesh share(Mesh mesh) {
    return std::make_shared<const Mesh>(std::move(mesh));
}

std::size_t indexOf(ShapeKind kind) {
    return kind == ShapeKind::Cylinder ? 1 : kind == ShapeKind::Sphere ? 2 : 0;
}

} // namespace

const SharedMesh& solidOf(ShapeKind kind) {
    static const std::array meshes{
        share(box()), share(lathed({{0, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {0, 0.5}})), share(sphere())};
    return meshes[indexOf(kind)];
}

const SharedMesh& outlineOf(ShapeKind kind) {
    static const std::array meshes{share(outline(ShapeKind::Box)), share(outline(ShapeKind::Cylinder)),
                                   share(outline(ShapeKind::Sphere))};
    return meshes[indexOf(kind)];
}

const SharedMesh& markerMesh() {
    static const auto marker = [] {
        auto mesh = box();
        const auto front = boxFaces().back();
        const auto base = [&](int corner) { return front[corner % 4] * Vec3(0.6, 0.6, 1); };
        for (int corner = 0; corner < 4; ++corner)
            addTriangle(mesh, {base(corner), base(corner + 1), Vec3(0, 0, 1.1)}, {"nose", 0xFF707070});
        return share(std::move(mesh));
    }();
    return marker;
}

void addLine(DrawList& list, const Vec3& from, const Vec3& to, const QColor& colour, Finish finish) {
    static const auto alongX = [] {
        Mesh mesh;
        addLine(mesh, {}, unitAxis(0));
        return share(std::move(mesh));
    }();
    list.add(alongX, finish, {glm::dvec4(to - from, 0), {}, {}, glm::dvec4(from, 1)}, colour);
}

const SharedMesh& gridMesh() {
    static const auto grid = [] {
        Mesh mesh;
        for (int line = -gridLines; line <= gridLines; ++line) {
            const double at = 0.5 * line / gridLines;
            addLine(mesh, {at, 0, -0.5}, {at, 0, 0.5});
            addLine(mesh, {-0.5, 0, at}, {0.5, 0, at});
        }
        return share(std::move(mesh));
    }();
    return grid;
}

} // namespace diorama::editor
