#include "editor/viewport/terrain_painter.h"

#include "editor/look/icons.h"

#include <QPainter>

namespace diorama::editor {
namespace {

constexpr int piecePixels = 256;
constexpr double closestGridLines = 6;

/// So that colour is not the only difference.
Qt::BrushStyle patternOf(SurfaceKind kind) {
    return kind == SurfaceKind::Hazard     ? Qt::DiagCrossPattern
           : kind == SurfaceKind::Ladder   ? Qt::HorPattern
           : kind == SurfaceKind::Platform ? Qt::VerPattern
           : kind == SurfaceKind::Other    ? Qt::BDiagPattern
                                           : Qt::NoBrush;
}

template <class Cell>
void forCellsIn(const Grid<Cell>& grid, const QRect& area, auto visit) {
    const int side = grid.cellSize;
    for (int row = area.top() / side; row <= std::min(area.bottom() / side, grid.rows - 1); ++row)
        for (int column = area.left() / side; column <= std::min(area.right() / side, grid.columns - 1);
             ++column)
            visit(grid.at(column, row), QRect(column * side, row * side, side, side));
}

void paintCollision(QPainter& painter, const CollisionGrid& collision, const QRect& area) {
    painter.setPen(Qt::NoPen);
    forCellsIn(collision.grid, area, [&](std::uint16_t index, const QRect& cell) {
        if (index == 0)
            return;
        const auto& surface = collision.surfaces[index - 1];
        QPolygonF outline;
        for (const auto& corner : surface.outline)
            outline << cell.topLeft() + QPointF(corner.x, corner.y) * cell.width();
        auto colour = ink::of(surface.kind);
        colour.setAlpha(130);
        for (const auto& brush :
             {QBrush(colour), QBrush(QColor(255, 255, 255, 150), patternOf(surface.kind))}) {
            painter.setBrush(brush);
            painter.drawPolygon(outline);
        }
    });
}

void paintGrid(QPainter& painter, const Camera& camera, const QRectF& area, double step) {
    while (step * camera.zoom < closestGridLines)
        step *= 2;
    const auto origin = camera.toView(Vec3());
    const double gap = step * camera.zoom;
    const QColor colour(128, 128, 128, 80);
    for (double x = origin.x() + std::ceil((area.left() - origin.x()) / gap) * gap; x <= area.right();
         x += gap)
        painter.fillRect(QRectF(std::round(x), area.top(), 1, area.height()), colour);
    for (double y = origin.y() + std::ceil((area.top() - origin.y()) / gap) * gap; y <= area.bottom();
         y += gap)
        painter.fillRect(QRectF(area.left(), std::round(y), area.width(), 1), colour);
}

} // namespace

Sprite spriteOf(const TileLayer& layer, const Tile& tile, const Vec2& corner) {
    const auto& atlas = layer.atlas;
    const int side = layer.tiles.cellSize;
    const int columns = std::max(atlas.columns, 1);
    return {atlas.image,
            atlas.margin + tile.index % columns * (side + atlas.spacing),
            atlas.margin + tile.index / columns * (side + atlas.spacing),
            side,
            side,
            corner,
            tile.flipX,
            tile.flipY};
}

void drawTile(QPainter& painter, const TileLayer& layer, const Tile& tile, const QPoint& corner) {
    const int side = layer.tiles.cellSize;
    if (tile.index >= 0 && layer.atlas.image)
        drawSprite(painter, spriteOf(layer, tile, {}), corner);
    else if (tile.index >= 0)
        painter.fillRect(QRect(corner, QSize(side, side)),
                         QColor::fromHsv(tile.index * 47 % 360, 40, 90 + tile.index * 29 % 60));
}

void TerrainPainter::paint(QPainter& painter, const Camera& camera,
                           const std::shared_ptr<const Terrain>& terrain, const ViewOptions& options) {
    if (std::exchange(terrain_, terrain) != terrain)
        pieces_.clear();
    QRectF area({}, camera.size);
    if (terrain) {
        area &= camera.toView(terrain->bounds);
        painter.fillRect(area, terrain->backdrop != 0 ? QColor(terrain->backdrop) : QColor(40, 44, 56));
        paintPieces(painter, camera, Content::Tiles);
        if (options.showsCollision)
            paintPieces(painter, camera, Content::Collision);
    }
    if (options.showsGrid)
        paintGrid(painter, camera, area, options.gridSize);
}

void TerrainPainter::paintPieces(QPainter& painter, const Camera& camera, Content content) {
    // From far away a piece covers more of the level, so a huge map never needs many.
    const int halvings = std::max(static_cast<int>(std::floor(-std::log2(camera.zoom))), 0);
    const int side = piecePixels << halvings;
    const auto visible = camera.visible();
    const auto& bounds = terrain_->bounds;
    const auto index = [&](double coordinate) {
        return static_cast<int>(std::clamp(coordinate / side, 0.0, 65535.0));
    };
    for (int row = index(visible.low.y); row <= index(std::min(visible.high.y, bounds.high.y - 1)); ++row) {
        for (int column = index(visible.low.x); column <= index(std::min(visible.high.x, bounds.high.x - 1));
             ++column) {
            const auto key =
                quint64(side) << 33 | quint64(content) << 32 | quint64(row) << 16 | quint64(column);
            const QRect area(column * side, row * side, side, side);
            if (!pieces_.contains(key))
                pieces_.insert(key, new QImage(makePiece(content, area, double{piecePixels} / side)),
                               piecePixels * piecePixels * 4 / 1024);
            painter.drawImage(camera.transform().mapRect(QRectF(area)), *pieces_.object(key));
        }
    }
}

QImage TerrainPainter::makePiece(Content content, const QRect& area, double scale) const {
    QImage piece(piecePixels, piecePixels, QImage::Format_ARGB32_Premultiplied);
    piece.fill(Qt::transparent);
    QPainter painter(&piece);
    painter.scale(scale, scale);
    painter.translate(-area.topLeft());
    if (content == Content::Collision)
        paintCollision(painter, terrain_->collision, area);
    else
        for (const auto& layer : terrain_->layers)
            if (layer.visible)
                forCellsIn(layer.tiles, area, [&](const Tile& tile, const QRect& cell) {
                    drawTile(painter, layer, tile, cell.topLeft());
                });
    painter.end();
    return piece;
}

} // namespace diorama::editor
