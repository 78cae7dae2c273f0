#pragma once

#include "editor/model/open_level.h"

#include <QElapsedTimer>
#include <QRectF>

struct ImGuiContext;
class QKeyEvent;
class QMouseEvent;
class QPainter;

namespace diorama::editor {

class OverlayContent;

/// The Dear ImGui panel over a run. It takes the view's events that are meant for it.
class Overlay : public QObject {
public:
    Overlay(OpenLevel& open, QWidget& view);
    ~Overlay() override;

    void draw(QPainter& painter, bool gameHasKeys);
    /// Where a part is in the view, by its name, as "Fields" or "field x". Empty if it does not show.
    QRectF placeOf(const std::string& part) const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool takeMouse(const QMouseEvent& event);
    void takeKey(const QKeyEvent& event);
    /// A field that is being typed in would keep the keys from the game.
    void dropInput();
    /// One frame of Dear ImGui's, with no drawing.
    void layOut();

    OpenLevel& open_;
    QWidget& view_;
    ImGuiContext* context_;
    QByteArray font_;
    QElapsedTimer clock_;
    std::unique_ptr<OverlayContent> content_;
};

} // namespace diorama::editor
