#include "editor/window/panels.h"

#include "editor/debug/debug_panel.h"
#include "editor/panels/history_panel.h"
#include "editor/panels/hitbox_panel.h"
#include "editor/panels/inspector.h"
#include "editor/panels/outliner.h"
#include "editor/panels/output_panel.h"
#include "editor/panels/reports.h"
#include "editor/panels/table_panel.h"
#include "editor/panels/tests_panel.h"
#include "editor/panels/tile_panel.h"
#include "editor/panels/type_palette.h"
#include "editor/play/events_panel.h"
#include "editor/play/timeline_panel.h"
#include "editor/script/script_panel.h"
#include "editor/script/state_panel.h"

namespace diorama::editor {
namespace {

template <class Widget>
QWidget* make(OpenLevel& open, Commands& commands) {
    if constexpr (std::is_constructible_v<Widget, OpenLevel&, Commands&>)
        return new Widget(open, commands);
    else
        return new Widget(open);
}

QString needsTiles(const OpenLevel& open) {
    return hasTilesToPaint(open) ? "" : "This level has no tiles to paint";
}

QString needsTables(const OpenLevel& open) {
    return open.level().tables.empty() ? "This level has no tables" : "";
}

} // namespace

std::span<const Panel> allPanels() {
    using enum DockPlace;
    static const std::vector<Panel> panels{
        {"Outliner", UpperLeft, "Ctrl+1", make<Outliner>, true},
        {"Palette", LowerLeft, "Ctrl+2", make<TypePalette>, true},
        {"Inspector", Right, "Ctrl+4", make<Inspector>, true},
        {"Scripts", Middle, "Ctrl+3", make<ScriptPanel>, true},
        {"History", UpperLeft, "", make<HistoryPanel>, true},
        {"Tiles", LowerLeft, "", make<TilePanel>, true, needsTiles},
        {"Hitbox", Right, "", make<HitboxPanel>, true},

        {"Problems", Bottom, "Ctrl+5", make<ProblemsPanel>},
        {"Events", Bottom, "Ctrl+6", make<EventsPanel>},
        {"Timeline", Strip, "Ctrl+8", make<TimelinePanel>, false, {}, 128},

        {"States", Bottom, "", make<StatePanel>, false, {}, 240},
        {"Debug", Bottom, "", make<DebugPanel>, false, {}, 240},

        {"Tables", Bottom, "Ctrl+7", make<TablePanel>, false, needsTables, 320},
        {"Output", Bottom, "", make<OutputPanel>},
        {"Tests", Bottom, "", make<TestsPanel>, false, {}, 200},
    };
    return panels;
}

} // namespace diorama::editor
