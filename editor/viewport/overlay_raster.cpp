// QPainter cannot shade between a triangle's corners, which Dear ImGui's smooth edges need.
#include "editor/viewport/overlay_raster.h"

#include <QImage>
#include <QPainter>

#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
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

Corner cornerOf(const ImDrawVert& vertex, double scale, const QPoint& origin) {
    const auto channel = [&](int shift) { return vertex.col >> shift & 0xFF; };
    return {glm::dvec2(vertex.pos.x, vertex.pos.y) * scale - glm::dvec2(origin.x(), origin.y()),
            {vertex.uv.x, vertex.uv.y},
            {channel(IM_COL32_R_SHIFT), channel(IM_COL32_G_SHIFT), channel(IM_COL32_B_SHIFT),
             channel(IM_COL32_A_SHIFT)}};
}

double cross(const glm::dvec2& one, const glm::dvec2& other) {
    return one.x * other.y - one.y * other.x;
}

/// The first and the last column of a row at which no corner's share, `start + step * column`, is negative.
std::pair<int, int> insideOf(const glm::dvec3& start, const glm::dvec3& step, const QRect& box) {
    double first = box.left();
    double last = box.right();
    for (int corner = 0; corner < 3; ++corner) {
        if (step[corner] > 0)
            first = std::max(first, std::ceil(-start[corner] / step[corner]));
        else if (step[corner] < 0)
            last = std::min(last, std::floor(-start[corner] / step[corner]));
        else if (start[corner] < 0)
            return {1, 0};
    }
    return first <= last ? std::pair<int, int>(first, last) : std::pair(1, 0);
}

QRect pixelsOf(const ImDrawList& list, double scale) {
    glm::vec2 low(FLT_MAX), high(-FLT_MAX);
    for (const auto& vertex : list.VtxBuffer) {
        low = glm::min(low, {vertex.pos.x, vertex.pos.y});
        high = glm::max(high, {vertex.pos.x, vertex.pos.y});
    }
    return list.VtxBuffer.empty()
               ? QRect()
               : QRectF(QPointF(low.x, low.y) * scale, QPointF(high.x, high.y) * scale).toAlignedRect();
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
        const bool isFlat =
            a.colour == b.colour && a.colour == c.colour && a.inFont == b.inFont && a.inFont == c.inFont;
        const auto sharesAt = [&](double x, double y) {
            // A hair off its centre, so that no pixel lies on the edge between two triangles.
            const auto point = glm::dvec2(x + 0.50001, y + 0.500003) - corners[0].at;
            const double ofB = cross(point, corners[2].at - corners[0].at) / area;
            const double ofC = cross(corners[1].at - corners[0].at, point) / area;
            return glm::dvec3(1 - ofB - ofC, ofB, ofC);
        };
        for (int y = box.top(); area != 0 && y <= box.bottom(); ++y) {
            auto* line = reinterpret_cast<QRgb*>(image_.scanLine(y));
            const auto start = sharesAt(0, y);
            const auto step = sharesAt(1, y) - start;
            const auto [first, last] = insideOf(start, step, box);
            if (isFlat && first <= last)
                blendAll({line + first, line + last + 1}, a.colour, coverageAt(a.inFont));
            for (int x = first; !isFlat && x <= last; ++x) {
                const auto of = start + step * static_cast<double>(x);
                blend(line[x], a.colour * of.x + b.colour * of.y + c.colour * of.z,
                      coverageAt(a.inFont * of.x + b.inFont * of.y + c.inFont * of.z));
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

    /// A panel's pixels are mostly alike, so one sum does for a run of them.
    static void blendAll(std::span<QRgb> pixels, const glm::dvec4& colour, double coverage) {
        for (auto run = pixels.begin(); run != pixels.end();) {
            const auto end = std::find_if(run, pixels.end(), [&](QRgb pixel) { return pixel != *run; });
            blend(*run, colour, coverage);
            std::fill(run + 1, end, QRgb{*run});
            run = end;
        }
    }

    QImage& image_;
    unsigned char* font_ = nullptr;
    glm::ivec2 fontSize_{};
};

} // namespace

void rasteriseOverlay(QPainter& painter) {
    const auto& frame = *ImGui::GetDrawData();
    const double scale = frame.FramebufferScale.x;
    const QRect view({}, (QSizeF(frame.DisplaySize.x, frame.DisplaySize.y) * scale).toSize());
    for (const auto* list : std::span(frame.CmdLists, frame.CmdListsCount)) {
        const auto area = pixelsOf(*list, scale) & view;
        if (area.isEmpty())
            continue;
        QImage image(area.size(), QImage::Format_ARGB32_Premultiplied);
        image.fill(Qt::transparent);
        Canvas canvas(image);
        for (const auto& command : list->CmdBuffer) {
            const auto& clip = command.ClipRect;
            const auto pixels = QRectF(QPointF(clip.x, clip.y) * scale, QPointF(clip.z, clip.w) * scale)
                                    .toRect()
                                    .translated(-area.topLeft());
            const auto corner = [&](unsigned index) {
                return cornerOf(list->VtxBuffer.Data[list->IdxBuffer.Data[command.IdxOffset + index]], scale,
                                area.topLeft());
            };
            for (unsigned index = 0; index + 2 < command.ElemCount; index += 3)
                canvas.fill({corner(index), corner(index + 1), corner(index + 2)}, pixels);
        }
        image.setDevicePixelRatio(scale);
        painter.drawImage(QPointF(area.topLeft()) / scale, image);
    }
}

} // namespace diorama::editor
