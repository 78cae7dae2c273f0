// QPainter cannot shade between a triangle's corners, which Dear ImGui's smooth edges need.
#include "editor/viewport/overlay_raster.h"

#include <QImage>
#include <QPainter>

#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <span>

namespace diorama::editor {
namespace {

struct Corner {
    /// In pixels.
    glm::dvec2 at;
    glm::dvec2 inFont;
    /// Red, green, blue and alpha, to 255.
    glm::dvec4 colour;
};

Corner cornerOf(const ImDrawVert& vertex, double scale) {
    const auto channel = [&](int shift) { return vertex.col >> shift & 0xFF; };
    return {glm::dvec2(vertex.pos.x, vertex.pos.y) * scale,
            {vertex.uv.x, vertex.uv.y},
            {channel(IM_COL32_R_SHIFT), channel(IM_COL32_G_SHIFT), channel(IM_COL32_B_SHIFT),
             channel(IM_COL32_A_SHIFT)}};
}

double cross(const glm::dvec2& one, const glm::dvec2& other) {
    return one.x * other.y - one.y * other.x;
}

class Canvas {
public:
    explicit Canvas(QImage& image) : image_(image) {
        ImGui::GetIO().Fonts->GetTexDataAsAlpha8(&font_, &fontSize_.x, &fontSize_.y);
    }

    void fill(const std::array<Corner, 3>& corners, const QRect& clip) {
        const auto& [a, b, c] = corners;
        const double area = cross(b.at - a.at, c.at - a.at);
        const auto low = glm::min(a.at, glm::min(b.at, c.at));
        const auto high = glm::max(a.at, glm::max(b.at, c.at));
        const auto box = QRectF(QPointF(low.x, low.y), QPointF(high.x, high.y))
                             .intersected(clip & image_.rect())
                             .toAlignedRect();
        for (int y = box.top(); area != 0 && y <= box.bottom(); ++y) {
            auto* line = reinterpret_cast<QRgb*>(image_.scanLine(y));
            for (int x = box.left(); x <= box.right(); ++x) {
                // A hair off its centre, so that no pixel lies on the edge between two triangles.
                const glm::dvec2 point(x + 0.50001, y + 0.500003);
                const double ofB = cross(point - a.at, c.at - a.at) / area;
                const double ofC = cross(b.at - a.at, point - a.at) / area;
                const double ofA = 1 - ofB - ofC;
                if (ofA >= 0 && ofB >= 0 && ofC >= 0)
                    blend(line[x], a.colour * ofA + b.colour * ofB + c.colour * ofC,
                          coverageAt(a.inFont * ofA + b.inFont * ofB + c.inFont * ofC));
            }
        }
    }

private:
    /// The font is drawn wider than it is shown, so neighbours are mixed across.
    double coverageAt(const glm::dvec2& inFont) const {
        const double across = inFont.x * fontSize_.x - 0.5;
        const int row = std::clamp(static_cast<int>(inFont.y * fontSize_.y), 0, fontSize_.y - 1);
        const int column = std::clamp(static_cast<int>(across), 0, fontSize_.x - 2);
        const auto* texel = font_ + std::ptrdiff_t{row} * fontSize_.x + column;
        return glm::mix<double>(texel[0], texel[1], std::clamp(across - column, 0.0, 1.0)) / 255;
    }

    static void blend(QRgb& pixel, const glm::dvec4& colour, double coverage) {
        const glm::dvec4 under(qRed(pixel), qGreen(pixel), qBlue(pixel), qAlpha(pixel));
        const glm::ivec4 mixed(
            glm::mix(under, glm::dvec4(colour.r, colour.g, colour.b, 255), colour.a / 255 * coverage) + 0.5);
        pixel = qRgba(mixed.r, mixed.g, mixed.b, mixed.a);
    }

    QImage& image_;
    unsigned char* font_ = nullptr;
    glm::ivec2 fontSize_{};
};

} // namespace

void rasteriseOverlay(QPainter& painter) {
    const auto& frame = *ImGui::GetDrawData();
    const double scale = frame.FramebufferScale.x;
    QImage image((QSizeF(frame.DisplaySize.x, frame.DisplaySize.y) * scale).toSize(),
                 QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    Canvas canvas(image);
    for (const auto* list : std::span(frame.CmdLists, frame.CmdListsCount)) {
        for (const auto& command : list->CmdBuffer) {
            const auto& clip = command.ClipRect;
            const auto pixels =
                QRectF(QPointF(clip.x, clip.y) * scale, QPointF(clip.z, clip.w) * scale).toRect();
            const auto corner = [&](unsigned index) {
                return cornerOf(list->VtxBuffer.Data[list->IdxBuffer.Data[command.IdxOffset + index]], scale);
            };
            for (unsigned index = 0; index + 2 < command.ElemCount; index += 3)
                canvas.fill({corner(index), corner(index + 1), corner(index + 2)}, pixels);
        }
    }
    image.setDevicePixelRatio(scale);
    painter.drawImage(0, 0, image);
}

} // namespace diorama::editor
