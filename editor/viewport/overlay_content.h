#pragma once

#include "core/play/hindsight.h"
#include "editor/model/open_level.h"
#include "editor/viewport/pad.h"

#include <QColor>
#include <QRectF>

#include <imgui.h>

#include <array>

namespace diorama::editor {

inline ImVec4 colourOf(const QColor& colour, float alpha = 1) {
    return {colour.redF(), colour.greenF(), colour.blueF(), alpha};
}

/// The overlay's two windows: the run with its sections, and the keys.
class OverlayContent {
public:
    explicit OverlayContent(OpenLevel& open);

    /// Within a frame of Dear ImGui's. Gives what the user asked for, to be done once that frame is over;
    /// it may be empty.
    std::function<void()> layOut();
    void showKeys(bool gameHasKeys);
    QRectF placeOf(const std::string& part) const;

private:
    // In overlay_content.cpp.
    /// Gives its height.
    float layOutKeys();
    void layOutStatus(const Moment& moment);
    bool beginSection(const std::string& name, const std::string& summary = {});
    /// The last item.
    void name(std::string part);

    // In overlay_sections.cpp.
    void layOutFields(const Moment& moment, const LiveObject& object);
    void layOutField(const Field& field, const LiveObject& object, float valueStart);
    void setField(const Field& field, const LiveObject& object, std::string_view text);
    void layOutPlot(const Plot& plot);
    void layOutPool(const Moment& moment);
    void layOutBudgets(const Moment& moment);
    void layOutEvents(const Moment& moment, bool ofContacts);

    OpenLevel& open_;
    bool gameHasKeys_ = false;
    std::vector<LegendEntry> legend_;
    std::map<std::string, bool> openSections_;
    std::array<char, 64> fieldFilter_{};
    std::vector<std::string> plotted_;
    /// The field that was given a value that it cannot take, and why not.
    std::pair<std::string, std::string> refusal_;
    std::map<std::string, QRectF> places_;
    std::function<void()> action_;
};

} // namespace diorama::editor
