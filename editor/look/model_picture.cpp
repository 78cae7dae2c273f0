#include "editor/look/model_picture.h"

#include <QPainter>

#include <glm/geometric.hpp>

namespace diorama::editor {
namespace {

/// More would be smaller than a pixel.
constexpr std::size_t mostFacets = 4000;

struct Facet {
    double depth = 0;
    QPolygonF outline;
    QColor colour;
};

QColor colourOf(const Material& material, const Vertex& vertex, double light) {
    std::uint32_t texel = 0xFFFFFFFF;
    if (const auto& image = material.texture) {
        const auto within = [](float place, int size) {
            return std::isfinite(place)
                       ? std::min(static_cast<int>((place - std::floor(place)) * size), size - 1)
                       : 0;
        };
        texel = image->pixels[within(vertex.uv.y, image->height) * image->width +
                              within(vertex.uv.x, image->width)];
        // A cut-out's corners are clear, and its colour is in its middle.
        if (texel >> 31 == 0)
            texel = image->pixels[image->height / 2 * image->width + image->width / 2];
    }
    const auto channel = [&](int shift) {
        double value = 255 * light;
        for (const auto colour : {material.colour, vertex.colour, texel})
            value *= (colour >> shift & 0xFF) / 255.0;
        return static_cast<int>(value);
    };
    return {channel(16), channel(8), channel(0)};
}

void addFacets(std::vector<Facet>& facets, const Model& model, const Matrix3& view) {
    for (const auto& [material, indices] : model.mesh->parts) {
        const std::size_t stride = 3 * (indices.size() / 3 / mostFacets + 1);
        for (std::size_t at = 0; at + 2 < indices.size(); at += stride) {
            Triangle seen;
            for (std::size_t corner = 0; corner < 3; ++corner)
                seen[corner] =
                    view *
                    (Vec3(model.mesh->vertices[indices[at + corner]].position) * model.scale + model.offset);
            const auto normal = glm::cross(seen[1] - seen[0], seen[2] - seen[0]);
            if (normal.z <= 0)
                continue;
            const double light = 0.7 + 0.3 * glm::dot(glm::normalize(normal), Vec3(0.27, 0.68, 0.68));
            auto& facet =
                facets.emplace_back(Facet{seen[0].z + seen[1].z + seen[2].z,
                                          {},
                                          colourOf(material, model.mesh->vertices[indices[at]], light)});
            for (const auto& corner : seen)
                facet.outline << QPointF(corner.x, -corner.y);
        }
    }
}

/// The farthest first.
std::vector<Facet> facetsOf(std::span<const Model> models, const Matrix3& view) {
    std::vector<Facet> facets;
    for (const auto& model : models)
        addFacets(facets, model, view);
    std::ranges::sort(facets, {}, &Facet::depth);
    return facets;
}

void drawFacets(QPainter& painter, const std::vector<Facet>& facets) {
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& facet : facets) {
        // The outline closes the seams that smoothing leaves between facets.
        painter.setPen(QPen(facet.colour, 0.6 / painter.transform().m11()));
        painter.setBrush(facet.colour);
        painter.drawPolygon(facet.outline);
    }
}

} // namespace

void drawModelsFrom(QPainter& painter, std::span<const Model> models, const Matrix3& view) {
    drawFacets(painter, facetsOf(models, view));
}

void drawModels(QPainter& painter, std::span<const Model> models, const QRectF& area) {
    const auto facets = facetsOf(models, turnAbout(unitAxis(0), 22) * turnAbout(unitAxis(1), -28));
    QRectF drawn;
    for (const auto& facet : facets)
        drawn |= facet.outline.boundingRect();
    if (drawn.isEmpty())
        return;
    const double scale = (area.width() - 2) / std::max(drawn.width(), drawn.height());
    painter.translate(area.center());
    painter.scale(scale, scale);
    painter.translate(-drawn.center());
    drawFacets(painter, facets);
}

} // namespace diorama::editor
