#include "editor/viewport/overlay_content.h"

#include "core/level/values.h"
#include "editor/look/theme.h"
#include "editor/model/qt_text.h"
#include "editor/play/captions.h"

#include <QSettings>

#include <algorithm>
#include <cmath>
#include <utility>

namespace diorama::editor {
namespace {

constexpr float margin = 8;
/// In heights of the font.
constexpr float narrowWidth = 15.5F;
constexpr float wideWidth = 19;
constexpr ImGuiWindowFlags fixedWindow = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                         ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                                         ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoNav |
                                         ImGuiWindowFlags_NoFocusOnAppearing;

QRectF rectOf(const ImVec2& corner, const ImVec2& size) {
    return {corner.x, corner.y, size.x, size.y};
}

std::pair<const char*, QColor> stateOf(const Preview& preview, const Moment& moment) {
    if (moment.state != Stop::EndOfFrame)
        return moment.state == Stop::Fault ? std::pair("Fault", theme().error)
                                           : std::pair("Ended", theme().warning);
    if (preview.mode() != PlayMode::Playing)
        return {"Paused", theme().warning};
    return {preview.isReplaying()    ? "Replaying"
            : preview.isSimulating() ? "Simulating"
                                     : "Playing",
            theme().playing};
}

float widthOf(const LegendEntry& entry) {
    const auto& style = ImGui::GetStyle();
    return ImGui::CalcTextSize(entry.key.c_str()).x + ImGui::CalcTextSize(entry.meaning.c_str()).x +
           2 * style.FramePadding.x + 4 * style.ItemSpacing.x;
}

/// The indices that begin a line, but for the first, with the fewest lines and those as even as they can be.
std::vector<std::size_t> lineBreaks(std::span<const LegendEntry> legend, float room) {
    const auto breaksWithin = [&](float width) {
        std::vector<std::size_t> breaks;
        float used = 0;
        for (std::size_t index = 0; index < legend.size(); used += widthOf(legend[index++])) {
            if (index > 0 && used + widthOf(legend[index]) > width) {
                breaks.push_back(index);
                used = 0;
            }
        }
        return breaks;
    };
    constexpr float step = 16;
    const auto fewest = breaksWithin(room).size();
    while (fewest > 0 && room > step && breaksWithin(room - step).size() == fewest)
        room -= step;
    return breaksWithin(room);
}

} // namespace

OverlayContent::OverlayContent(OpenLevel& open) : open_(open) {
    open.preview().plot({});
}

void OverlayContent::showKeys(bool gameHasKeys) {
    if (std::exchange(gameHasKeys_, gameHasKeys) || !gameHasKeys)
        return;
    legend_ = padLegend(open_.description());
    legend_.push_back({"Esc", "Free the keys"});
}

QRectF OverlayContent::placeOf(const std::string& part) const {
    const auto found = places_.find(part);
    return found == places_.end() ? QRectF() : found->second;
}

void OverlayContent::name(std::string part) {
    if (ImGui::IsItemVisible())
        places_[std::move(part)] = rectOf(ImGui::GetItemRectMin(), ImGui::GetItemRectSize());
}

std::function<void()> OverlayContent::layOut() {
    places_.clear();
    const auto moment = open_.preview().moment();
    if (!moment)
        return {};
    const float keysHeight = layOutKeys();
    const auto view = ImGui::GetIO().DisplaySize;
    const bool isWide =
        std::ranges::any_of(openSections_, [](const auto& section) { return section.second; });
    const float width =
        std::min(ImGui::GetFontSize() * (isWide ? wideWidth : narrowWidth), view.x - 2 * margin);
    ImGui::SetNextWindowPos({margin, margin});
    ImGui::SetNextWindowSizeConstraints({width, 0},
                                        {width, std::max(view.y - keysHeight - 3 * margin, 48.0F)});
    ImGui::Begin("run", nullptr, fixedWindow);
    layOutStatus(*moment);
    const auto& frame = moment->frame;
    const auto object = std::ranges::find(frame.objects, moment->watched, &LiveObject::id);
    const bool hasObject = object != frame.objects.end();
    if (beginSection("Fields", hasObject
                                   ? captionOf(open_, Identity{object->id, {}, object->type}).toStdString()
                                   : "")) {
        if (hasObject)
            layOutFields(*moment, *object);
        else
            ImGui::TextWrapped("What is selected does not exist in this frame.");
    }
    const auto pool = poolBudget(frame);
    if (beginSection("Pool", pool.limit == 0 ? std::to_string(pool.used)
                                             : fmt::format("{} / {}", pool.used, pool.limit)))
        layOutPool(*moment);
    const auto isOverrun = [](const BudgetPeak& peak) { return peak.isOverrun(); };
    if (beginSection("Budgets",
                     std::ranges::any_of(moment->hindsight->peaks.budgets, isOverrun) ? "overrun" : ""))
        layOutBudgets(*moment);
    if (beginSection("Contacts"))
        layOutEvents(*moment, true);
    if (beginSection("Log"))
        layOutEvents(*moment, false);
    places_["run"] = rectOf(ImGui::GetWindowPos(), ImGui::GetWindowSize());
    ImGui::End();
    return std::exchange(action_, {});
}

bool OverlayContent::beginSection(const std::string& name, const std::string& summary) {
    const auto setting = "overlay/" + toQt(name);
    auto found = openSections_.find(name);
    if (found == openSections_.end())
        found = openSections_.emplace(name, QSettings().value(setting).toBool()).first;
    ImGui::SetNextItemOpen(found->second);
    const float end = ImGui::GetContentRegionMax().x;
    const bool isOpen = ImGui::CollapsingHeader(name.c_str());
    this->name(name);
    if (std::exchange(found->second, isOpen) != isOpen)
        QSettings().setValue(setting, isOpen);
    if (!summary.empty()) {
        const float titleEnd = ImGui::CalcTextSize(name.c_str()).x + 3 * ImGui::GetFontSize();
        ImGui::SameLine(std::max(end - ImGui::CalcTextSize(summary.c_str()).x, titleEnd));
        ImGui::TextDisabled("%s", summary.c_str());
    }
    return isOpen;
}

void OverlayContent::layOutStatus(const Moment& moment) {
    const auto& preview = open_.preview();
    const auto [state, colour] = stateOf(preview, moment);
    ImGui::PushTextWrapPos();
    ImGui::TextColored(colourOf(colour), "%s", state);
    ImGui::SameLine();
    ImGui::TextUnformatted((moment.number == moment.length
                                ? fmt::format("frame {}", moment.number)
                                : fmt::format("{} of {}", moment.number, moment.length))
                               .c_str());
    if (preview.speed() != 1) {
        ImGui::SameLine();
        ImGui::TextDisabled("%s", speedText(preview.speed()).toUtf8().constData());
    }
    if (preview.analysis().scriptsFailed)
        ImGui::TextColored(colourOf(theme().warning), "Stale: the last good scripts");
    for (const auto& line : moment.frame.status) {
        ImGui::TextDisabled("%s", line.name.c_str());
        ImGui::SameLine();
        const auto text = formatValue(line.value);
        ImGui::TextUnformatted(text.c_str());
        name("status " + line.name);
    }
    ImGui::PopTextWrapPos();
}

float OverlayContent::layOutKeys() {
    const auto& preview = open_.preview();
    const auto& moment = *preview.moment();
    const auto view = ImGui::GetIO().DisplaySize;
    const auto& style = ImGui::GetStyle();
    ImGui::SetNextWindowPos({view.x / 2, view.y - margin}, ImGuiCond_Always, {0.5F, 1});
    ImGui::Begin("keys", nullptr, fixedWindow | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar);
    const auto differs = [](const Trail& trail) { return !trail.former.empty(); };
    if (std::ranges::any_of(moment.hindsight->trails, differs)) {
        ImGui::TextUnformatted("Dashed: before the edit. Solid: now.");
        name("comparison");
    } else if (moment.hindsight->compares) {
        ImGui::TextDisabled("The edit changes no path near this frame");
    } else if (preview.isSimulating()) {
        ImGui::TextDisabled("Drag the player to see what the objects make of it");
    } else if (moment.number < moment.length) {
        ImGui::TextDisabled(preview.isReplaying() ? "The recorded input is playing"
                                                  : "Playing on from here replaces what follows");
    } else if (!gameHasKeys_) {
        ImGui::TextDisabled("Click in the level to give the game the keys");
    } else {
        const auto breaks = lineBreaks(legend_, view.x - 2 * (margin + style.WindowPadding.x));
        for (std::size_t index = 0; index < legend_.size(); ++index) {
            if (index > 0 && std::ranges::count(breaks, index) == 0)
                ImGui::SameLine(0, 3 * style.ItemSpacing.x);
            ImGui::PushStyleColor(ImGuiCol_Button, colourOf(theme().faintText, 0.35F));
            ImGui::SmallButton(legend_[index].key.c_str());
            ImGui::PopStyleColor();
            name("key " + legend_[index].key);
            ImGui::SameLine();
            ImGui::TextUnformatted(legend_[index].meaning.c_str());
        }
    }
    places_["keys"] = rectOf(ImGui::GetWindowPos(), ImGui::GetWindowSize());
    const float height = ImGui::GetWindowHeight();
    ImGui::End();
    return height;
}

} // namespace diorama::editor
