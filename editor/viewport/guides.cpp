#include "editor/viewport/guides.h"

#include "editor/look/theme.h"
#include "editor/model/level_index.h"
#include "editor/model/qt_text.h"
#include "editor/viewport/frustum.h"
#include "editor/viewport/solids.h"

namespace diorama::editor {
namespace {

/// Of the plan that was drawn last: there is one viewport, and a plan seldom changes.
const SharedMesh& planMesh(const std::shared_ptr<const Terrain>& terrain) {
    static std::weak_ptr<const Terrain> drawn;
    static SharedMesh mesh;
    if (drawn.lock() == terrain)
        return mesh;
    Mesh lines;
    lines.parts.resize(1);
    // Walls last, so that they win where lines coincide.
    for (const auto kind :
         {PlanLineKind::Boundary, PlanLineKind::Step, PlanLineKind::Special, PlanLineKind::Wall}) {
        for (const auto& line : terrain->plan) {
            if (line.kind != kind)
                continue;
            for (const auto& end : {line.from, line.to}) {
                lines.parts[0].indices.push_back(static_cast<std::uint32_t>(lines.vertices.size()));
                lines.vertices.push_back({.position = end, .colour = ink::of(kind).rgba()});
            }
        }
    }
    drawn = terrain;
    return mesh = std::make_shared<const Mesh>(std::move(lines));
}

void addArrow(DrawList& list, const Arrow& arrow, double headLength, const Camera& camera,
              const QColor& colour, Finish finish) {
    const auto shaft = arrow.to - arrow.from;
    const auto across = glm::cross(shaft, camera.forward());
    addLine(list, arrow.from, arrow.to, colour, finish);
    if (glm::length(across) < 1e-6)
        return;
    const double length = std::min(headLength, glm::length(shaft) / 3);
    for (const double side : {-0.4, 0.4})
        addLine(list, arrow.to, arrow.to + (glm::normalize(across) * side - glm::normalize(shaft)) * length,
                colour, finish);
}

bool isAny(const Selection& ids, const std::function<bool(PlacementId)>& holds) {
    return std::ranges::any_of(ids, holds);
}

/// The links whose ends are both showing.
std::vector<std::pair<const Link*, Arrow>> shownLinks(const OpenLevel& open, const BoxTest& test) {
    std::vector<std::pair<const Link*, Arrow>> links;
    for (const auto* link : open.index().linksNear(test)) {
        const auto* from = open.find(link->from);
        const auto* to = open.find(link->to);
        if (from && to && open.isShown(*from) && open.isShown(*to))
            links.emplace_back(link, Arrow{from->position, to->position});
    }
    return links;
}

std::vector<const Path*> shownPaths(const OpenLevel& open, const BoxTest& test) {
    const auto isShown = [&](PlacementId id) { return open.find(id) && open.isShown(*open.find(id)); };
    auto paths = open.index().pathsNear(test);
    std::erase_if(paths,
                  [&](const Path* path) { return !path->users.empty() && !isAny(path->users, isShown); });
    return paths;
}

bool passesNear(std::span<const Vec3> line, const Camera& camera, const QPointF& point) {
    constexpr double reach = 5;
    for (std::size_t at = 1; at < line.size(); ++at) {
        const auto from = camera.toView(line[at - 1]);
        const auto along = camera.toView(line[at]) - from;
        const double share =
            QPointF::dotProduct(point - from, along) / std::max(QPointF::dotProduct(along, along), 1e-9);
        if (camera.zoomAt(line[at - 1]) != 0 && camera.zoomAt(line[at]) != 0 &&
            QLineF(from + along * std::clamp(share, 0.0, 1.0), point).length() <= reach)
            return true;
    }
    return false;
}

} // namespace

const Path* pathAt(const OpenLevel& open, const Camera& camera, const QPointF& point) {
    for (const auto* path : shownPaths(open, showsAt(camera, point)))
        if (passesNear(path->points, camera, point))
            return path;
    return nullptr;
}

std::optional<GuideHit> guideAt(const OpenLevel& open, const Camera& camera, const QPointF& point) {
    const auto titleOf = [&](PlacementId id) { return open.titleOf(open.find(id)->type); };
    for (const auto& [link, arrow] : shownLinks(open, showsAt(camera, point)))
        if (!open.preview().moment() && !open.isLocked(link->from) &&
            passesNear(std::array{arrow.from, arrow.to}, camera, point))
            return GuideHit{{arrow.from, arrow.to},
                            QString("%1 → %2  %3")
                                .arg(titleOf(link->from), titleOf(link->to), toQt(link->label))
                                .trimmed(),
                            link->field.empty() ? Selection{link->from, link->to} : Selection{link->from},
                            link->field};
    const auto* path = pathAt(open, camera, point);
    auto users = path ? path->users : Selection();
    std::erase_if(users, [&](PlacementId id) { return open.isHidden(id) || open.isLocked(id); });
    return users.empty() ? std::nullopt : std::optional(GuideHit{path->points, "Path", std::move(users)});
}

void addGuides(DrawList& list, const OpenLevel& open, const Camera& camera, const ViewOptions& options) {
    if (camera.isPlan() && open.terrain())
        list.add(planMesh(open.terrain()), Finish::Overlay);
    const double headLength = open.description().personHeight / 3;
    for (const auto id : open.selection())
        if (const auto force = open.survey().forces.find(id); force != open.survey().forces.end())
            for (const auto& arrow : force->second)
                addArrow(list, arrow, headLength, camera, ink::force, Finish::Lines);
    if (!options.showsShapes)
        return;
    const auto isInView = showsInView(camera);
    for (const auto* path : shownPaths(open, isInView))
        for (std::size_t at = 1; at < path->points.size(); ++at)
            addLine(list, path->points[at - 1], path->points[at], ink::path);
    if (!open.preview().moment())
        for (const auto& [link, arrow] : shownLinks(open, isInView))
            addArrow(list, arrow, headLength, camera, ink::link, Finish::Overlay);
}

void paintGuides(ScenePainter& painter, const OpenLevel& open, const ViewOptions& options) {
    const bool showsAll = painter.camera().isFlat() && options.showsShapes;
    if (open.selection().empty() && !showsAll)
        return;
    const auto isSelected = [&](PlacementId id) { return showsAll || open.isSelected(id); };
    const auto isInView = showsInView(painter.camera());
    for (const auto* path : open.index().pathsNear(isInView))
        if (isAny(path->users, isSelected))
            painter.polyline(path->points, ink::path);
    for (const auto& [link, arrow] : shownLinks(open, isInView)) {
        if (!isAny({link->from, link->to}, isSelected))
            continue;
        painter.arrow(arrow.from, arrow.to, ink::link);
        const auto middle = (arrow.from + arrow.to) / 2.0;
        if (!link->label.empty() && painter.sees({middle, middle}))
            painter.label(toQt(link->label), painter.camera().toView(middle), ink::link);
    }
}

} // namespace diorama::editor
