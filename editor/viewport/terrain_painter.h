#pragma once

#include "core/geometry/tile_grid.h"
#include "core/level/shape.h"
#include "editor/viewport/camera.h"
#include "editor/viewport/view_options.h"

#include <QCache>
#include <QImage>

namespace diorama::editor {

Sprite spriteOf(const TileLayer& layer, const Tile& tile, const Vec2& corner);
/// A placeholder where the atlas has no image.
void drawTile(QPainter& painter, const TileLayer& layer, const Tile& tile, const QPoint& corner);

/// Draws tiles and collision from square pieces, each made when it first comes into view.
class TerrainPainter {
public:
    void paint(QPainter& painter, const Camera& camera, const std::shared_ptr<const Terrain>& terrain,
               const ViewOptions& options);

private:
    enum class Content : std::uint8_t { Tiles, Collision };

    void paintPieces(QPainter& painter, const Camera& camera, Content content);
    QImage makePiece(Content content, const QRect& area, double scale) const;

    std::shared_ptr<const Terrain> terrain_;
    /// Costs are kilobytes.
    QCache<quint64, QImage> pieces_{128 * 1024};
};

} // namespace diorama::editor
