#pragma once

#include "editor/viewport/drags.h"
#include "editor/viewport/guides.h"

namespace diorama::editor {

/// What the left button does in the viewport: hovering, selecting, dragging and placing.
class Pointer {
public:
    Pointer(OpenLevel& open, const Camera& camera, const ViewOptions& options)
        : open_(open), camera_(camera), options_(options) {}

    void press(const QPointF& point, Qt::KeyboardModifiers modifiers);
    void move(const QPointF& point, Qt::KeyboardModifiers modifiers);
    void release(Qt::KeyboardModifiers modifiers);
    void doubleClick(const QPointF& point);
    void leave() { point_.reset(); }
    /// Holds the drag to this axis, or lets go of it again.
    void toggleAxis(int axis);
    /// Ends a drag, placing or linking. False if there was none.
    bool cancel();

    /// A ghost of the type follows the pointer, until a click places it.
    void startPlacing(std::string type) { placing_ = std::move(type); }
    /// The next object that is clicked becomes the target of this field of the selection.
    void startLinking(std::string field) { linking_ = std::move(field); }
    void startBox() { isAskedForBox_ = true; }
    /// Whether a click does something other than select.
    bool isPlacing() const { return placing_ || linking_ || isAskedForBox_ || paintsTiles(options_.tool); }
    /// While a pattern is being laid out, the wheel sets how many it has.
    void wheel(int steps);
    bool isDragging() const { return drag_ != nullptr; }
    /// Adds the type that is being placed. With Shift, placing goes on.
    void place(Qt::KeyboardModifiers modifiers);
    /// Leaves a selection that already has it as it is. False if nothing is there.
    bool selectUnder(const QPointF& point);

    std::optional<QPointF> point() const { return point_; }
    /// What is being placed, where it would land.
    std::vector<Item> ghosts() const;
    Qt::CursorShape cursor() const;
    QString hint() const;
    /// Selection marks, handles, labels, and whatever the drag shows.
    void paint(ScenePainter& painter, std::span<const Item> items) const;

private:
    /// What a press would take.
    struct Target {
        std::optional<ShapeGrip> grip;
        std::optional<PointGrip> point;
        std::optional<GizmoPart> part;
        std::optional<PlacementId> placement;
        std::optional<ObjectId> live;
        bool wasSelected = false;
        std::optional<GuideHit> guide;

        bool isObject() const { return placement || live; }
    };

    Target targetAt(const QPointF& point, std::span<const Item> items) const;
    std::vector<ShapeGrip> grips(std::span<const Item> items) const;
    std::vector<PointGrip> points(std::span<const Item> items) const;
    double gridFor(Qt::KeyboardModifiers modifiers) const;
    void beginDrag();
    void beginAtOnce(std::unique_ptr<Drag> drag);
    /// Of those under the pointer, the first that the field can lead to, or else the first.
    const Placement* linkTarget(std::span<const Item> items) const;
    void link();
    bool touchesRun() const { return options_.touchesRun && open_.preview().moment(); }
    bool carries(const Target& target) const;
    void paintLinking(ScenePainter& painter, std::span<const Item> items) const;
    void click(const Target& target);
    void selectTarget(const Target& target);
    void selectNextBeneath();
    void paintLabels(ScenePainter& painter, std::span<const Item* const> marked,
                     std::span<const Item> items) const;

    OpenLevel& open_;
    const Camera& camera_;
    const ViewOptions& options_;
    std::optional<QPointF> point_;
    Qt::KeyboardModifiers modifiers_;
    Qt::KeyboardModifiers pressModifiers_;
    std::optional<Target> pressed_;
    std::unique_ptr<Drag> drag_;
    DragState state_;
    std::optional<std::string> placing_;
    std::optional<std::string> linking_;
    bool isAskedForBox_ = false;
};

} // namespace diorama::editor
