#include "editor/panels/tile_panel.h"

#include "core/level/tile_edits.h"
#include "editor/look/icons.h"
#include "editor/look/widgets.h"
#include "editor/model/qt_text.h"
#include "editor/viewport/painting.h"
#include "editor/viewport/terrain_painter.h"
#include "editor/window/commands.h"

#include <QComboBox>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollArea>

#include <glm/common.hpp>

namespace diorama::editor {
namespace {

std::set<int> tilesIn(const Brush& brush, const TileLayer& layer) {
    std::set<int> tiles;
    for (const auto& tile : brush.tiles.cells)
        if (tile.index >= 0 && tile.index < std::ssize(layer.surfaceOfTile))
            tiles.insert(tile.index);
    return tiles;
}

/// A click takes a tile, and a drag a block of them.
class Atlas : public QWidget {
public:
    Atlas(OpenLevel& open, Commands& commands) : open_(open), commands_(commands) {
        setObjectName("atlas");
        setAccessibleName("Tiles");
        setToolTip("Click a tile, or drag over several. The corner of each shows its collision.\nCtrl and "
                   "the wheel zoom.");
    }

    void followLayer() {
        const auto* layer = paintedLayer(open_);
        const int tiles = layer ? static_cast<int>(layer->surfaceOfTile.size()) : 0;
        setFixedSize(QSize(columns(), (tiles + columns() - 1) / columns()) * side_);
        update();
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        const auto* layer = paintedLayer(open_);
        if (!layer)
            return;
        QPainter painter(this);
        const int side = side_;
        const auto chosen = tilesIn(open_.toolbox().brush, *layer);
        QRegion chosenArea;
        for (int tile = 0; tile < std::ssize(layer->surfaceOfTile); ++tile) {
            const QRect cell(tile % columns() * side, tile / columns() * side, side, side);
            if (chosen.contains(tile))
                chosenArea += cell;
            if (cell.intersects(event->rect()))
                paintTile(painter, *layer, tile, cell);
        }
        for (const auto& rect : chosenArea) {
            painter.setPen(Qt::black);
            painter.drawRect(rect.adjusted(2, 2, -3, -3));
            painter.setPen(QPen(ink::selection, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
            painter.drawRect(rect.adjusted(1, 1, -1, -1));
        }
    }
    void wheelEvent(QWheelEvent* event) override {
        if (!(event->modifiers() & Qt::ControlModifier))
            return event->ignore();
        side_ = std::clamp(side_ + (event->angleDelta().y() > 0 ? 8 : -8), 8, 48);
        followLayer();
    }
    void mousePressEvent(QMouseEvent* event) override {
        start_ = cellAt(event->pos());
        mouseMoveEvent(event);
        if (!commands_["rectangleTool"]->isChecked() && !commands_["fillTool"]->isChecked())
            commands_["brushTool"]->trigger();
    }
    void mouseMoveEvent(QMouseEvent* event) override {
        const auto* layer = paintedLayer(open_);
        if (!layer)
            return;
        const auto low = glm::min(start_, cellAt(event->pos()));
        const auto size = glm::max(start_, cellAt(event->pos())) - low + 1;
        auto toolbox = open_.toolbox();
        auto& brush = toolbox.brush.tiles = {size.x, size.y};
        for (const auto& cell : cellsWithin(brush, {}, size)) {
            const int tile = (low.y + cell.y) * columns() + low.x + cell.x;
            brush.cells.push_back(
                {static_cast<std::int16_t>(tile < std::ssize(layer->surfaceOfTile) ? tile : -1)});
        }
        open_.setToolbox(std::move(toolbox));
    }

private:
    int columns() const {
        const auto* layer = paintedLayer(open_);
        return layer && layer->atlas.image ? std::max(layer->atlas.columns, 1) : 8;
    }
    Cell cellAt(const QPoint& point) const {
        return glm::clamp(Cell(point.x(), point.y()) / side_, Cell(),
                          Cell(columns() - 1, std::max(height() / side_ - 1, 0)));
    }
    void paintTile(QPainter& painter, const TileLayer& layer, int tile, const QRect& cell) const {
        const auto& terrain = *open_.terrain();
        painter.fillRect(cell, terrain.backdrop != 0 ? QColor(terrain.backdrop) : theme().canvas);
        painter.save();
        painter.translate(cell.topLeft());
        painter.scale(1.0 * cell.width() / layer.tiles.cellSize, 1.0 * cell.width() / layer.tiles.cellSize);
        drawTile(painter, layer, {static_cast<std::int16_t>(tile)}, {});
        painter.restore();
        if (const auto surface = layer.surfaceOfTile[tile]; surface != 0) {
            const QRect corner(cell.topLeft(), QSize(5, 5));
            painter.fillRect(corner, Qt::black);
            painter.fillRect(corner.adjusted(0, 0, -1, -1),
                             ink::of(terrain.collision.surfaces[surface - 1].kind));
        }
    }

    OpenLevel& open_;
    Commands& commands_;
    Cell start_{};
    int side_ = 16;
};

} // namespace

bool hasTilesToPaint(const OpenLevel& open) {
    return open.terrain() && std::ranges::any_of(open.terrain()->layers, [](const TileLayer& layer) {
               return !layer.surfaceOfTile.empty();
           });
}

TilePanel::TilePanel(OpenLevel& open, Commands& commands)
    : open_(open), layers_(new QComboBox), surfaces_(new QComboBox), atlas_(new Atlas(open, commands)) {
    setStyleProperty(this, "role", "panel");
    auto* tools = new QHBoxLayout;
    for (const auto* id :
         {"brushTool", "rectangleTool", "fillTool", "eraserTool", "flipBrushX", "flipBrushY"})
        tools->addWidget(makeActionButton(commands[id]));
    tools->insertStretch(4);
    auto* scroll = new QScrollArea;
    scroll->setWidget(atlas_);
    auto* form = new QGridLayout;
    for (const auto& [box, name] : {std::pair(layers_, "Layer"), {surfaces_, "Collision"}}) {
        box->setObjectName("tile " + QString(name).toLower());
        box->setAccessibleName(name);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        form->addWidget(makeLabel(name, "faint"), form->rowCount(), 0);
        form->addWidget(box, form->rowCount() - 1, 1);
    }
    form->setColumnStretch(1, 1);
    surfaces_->setPlaceholderText("—");
    surfaces_->setToolTip("Of the chosen tiles, wherever they are used");
    auto* column = makeColumn(this, 4, 4);
    column->addLayout(tools);
    column->addLayout(form);
    column->addWidget(scroll, 1);
    connect(layers_, &QComboBox::activated, this, [this] {
        auto toolbox = open_.toolbox();
        toolbox.brush.layer = layers_->currentData().toInt();
        open_.setToolbox(std::move(toolbox));
    });
    connect(surfaces_, &QComboBox::activated, this, &TilePanel::setSurface);
    for (const auto change : {&OpenLevel::filesChanged, &OpenLevel::toolboxChanged})
        connect(&open, change, this, &TilePanel::refresh);
    refresh();
}

void TilePanel::refresh() {
    if (!hasTilesToPaint(open_))
        return;
    const auto& terrain = *open_.terrain();
    layers_->clear();
    for (int index = 0; index < std::ssize(terrain.layers); ++index)
        if (!terrain.layers[index].surfaceOfTile.empty())
            layers_->addItem(toQt(terrain.layers[index].name), index);
    const auto* layer = paintedLayer(open_);
    if (!layer)
        return Q_EMIT layers_->activated(0);
    const auto& brush = open_.toolbox().brush;
    layers_->setCurrentIndex(layers_->findData(static_cast<int>(brush.layer)));
    surfaces_->clear();
    surfaces_->addItem("None");
    for (const auto& surface : terrain.collision.surfaces)
        surfaces_->addItem(sentence(surface.name));
    std::set<int> surfaces;
    for (const int tile : tilesIn(brush, *layer))
        surfaces.insert(layer->surfaceOfTile[tile]);
    surfaces_->setCurrentIndex(surfaces.size() == 1 ? *surfaces.begin() : -1);
    surfaces_->setEnabled(!surfaces.empty());
    static_cast<Atlas*>(atlas_)->followLayer();
}

void TilePanel::setSurface(int surface) {
    const auto& brush = open_.toolbox().brush;
    Edit edit;
    for (const int tile : tilesIn(brush, *paintedLayer(open_)))
        edit.tileSurfaces.push_back({brush.layer, tile, static_cast<std::uint16_t>(surface)});
    open_.apply("Set the collision of " + counted(edit.tileSurfaces.size(), "tile"), edit);
    refresh();
}

} // namespace diorama::editor
