#include "editor/viewport/painting.h"

#include "core/level/tile_edits.h"
#include "editor/look/icons.h"
#include "editor/viewport/terrain_painter.h"

#include <glm/common.hpp>

#include <utility>

namespace diorama::editor {
namespace {

Cell cellAt(const Camera& camera, const QPointF& point, const Grid<Tile>& tiles) {
    constexpr double farthest = 1 << 16;
    return glm::clamp(glm::floor(Vec2(camera.toLevel(point)) / static_cast<double>(tiles.cellSize)),
                      -farthest, farthest);
}

Bounds boundsOf(const Cell& one, const Cell& other, int side) {
    return {Vec3(glm::min(one, other) * side, 0), Vec3((glm::max(one, other) + 1) * side, 0)};
}

const Grid<Tile>& tilesOf(const OpenLevel& open, Tool tool) {
    static const Grid<Tile> nothing{1, 1, 1, {Tile()}};
    return tool == Tool::Eraser ? nothing : open.toolbox().brush.tiles;
}

class Painting : public Drag {
public:
    Painting(OpenLevel& open, Tool tool, bool picks)
        : open_(open), terrain_(open.terrain()), layer_(open.toolbox().brush.layer), tool_(tool),
          picks_(picks) {
        if (!picks)
            open.beginGesture(tool == Tool::Eraser ? "Erase tiles"
                              : tool == Tool::Fill ? "Fill with tiles"
                                                   : "Paint tiles");
    }

    void update(const DragState& state) override {
        const auto former = std::exchange(now_, cellAt(state.camera, state.now, tiles()));
        start_ = cellAt(state.camera, state.start, tiles());
        if (picks_ || former == now_ || (former && tool_ == Tool::Fill))
            return;
        const auto& brush = tilesOf(open_, tool_);
        if (tool_ == Tool::Fill)
            cells_ = cellsJoinedTo(tiles(), start_);
        else if (tool_ == Tool::Rectangle)
            cells_ = cellsWithin(tiles(), start_, *now_);
        else
            for (const auto& cell : cellsAlong(former.value_or(start_), *now_))
                std::ranges::copy(cellsWithin(tiles(), cell, cell + Cell(brush.columns, brush.rows) - 1),
                                  std::back_inserter(cells_));
        open_.updateGesture(paintEdit(*terrain_, layer_, cells_, brush, start_));
    }
    void finish() override { picks_ ? takeBrush() : open_.commitGesture(); }
    void cancel() override { open_.cancelGesture(); }
    void paint(ScenePainter& painter, const DragState& state) const override {
        if (!now_ || !(picks_ || tool_ == Tool::Rectangle))
            return;
        const auto size = glm::abs(*now_ - start_) + 1;
        painter.box(painter.camera().toView(boundsOf(start_, *now_, tiles().cellSize)));
        painter.label(QString("%1 × %2").arg(size.x).arg(size.y), state.now - QPointF(0, 24));
    }
    QString hint() const override {
        return picks_ ? "Release to take these tiles as the brush" : "Esc cancels";
    }

private:
    const Grid<Tile>& tiles() const { return terrain_->layers[layer_].tiles; }

    void takeBrush() {
        const auto cells = cellsWithin(tiles(), start_, now_.value_or(start_));
        if (cells.empty())
            return;
        auto toolbox = open_.toolbox();
        const auto size = cells.back() - cells.front() + 1;
        toolbox.brush.tiles = {size.x, size.y};
        for (const auto& cell : cells)
            toolbox.brush.tiles.cells.push_back(tiles().at(cell.x, cell.y));
        open_.setToolbox(std::move(toolbox));
    }

    OpenLevel& open_;
    /// As the drag began.
    std::shared_ptr<const Terrain> terrain_;
    std::size_t layer_;
    Tool tool_;
    bool picks_;
    Cell start_{};
    std::optional<Cell> now_;
    std::vector<Cell> cells_;
};

} // namespace

const TileLayer* paintedLayer(const OpenLevel& open) {
    const auto& terrain = open.terrain();
    const auto index = open.toolbox().brush.layer;
    return terrain && index < terrain->layers.size() && !terrain->layers[index].surfaceOfTile.empty()
               ? &terrain->layers[index]
               : nullptr;
}

std::unique_ptr<Drag> startPainting(OpenLevel& open, Tool tool, bool picks) {
    return paintedLayer(open) ? std::make_unique<Painting>(open, tool, picks) : nullptr;
}

void paintBrush(ScenePainter& painter, const OpenLevel& open, const QPointF& point, Tool tool) {
    const auto* layer = paintedLayer(open);
    if (!layer)
        return;
    const auto& brush = tilesOf(open, tool);
    const auto corner = cellAt(painter.camera(), point, layer->tiles);
    const int side = layer->tiles.cellSize;
    std::vector<Sprite> sprites;
    for (const auto& cell : cellsWithin(brush, {}, {brush.columns, brush.rows}))
        if (const auto& tile = brush.at(cell.x, cell.y); tile.index >= 0)
            sprites.push_back(spriteOf(*layer, tile, (corner + cell) * side));
    painter.sprites(sprites, {}, 0.8);
    painter.box(
        painter.camera().toView(boundsOf(corner, corner + Cell(brush.columns, brush.rows) - 1, side)));
}

} // namespace diorama::editor
