// What is inside each of the overlay's sections.
#include "editor/viewport/overlay_content.h"

#include "core/level/values.h"
#include "editor/look/theme.h"
#include "editor/model/qt_text.h"
#include "editor/play/captions.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace diorama::editor {
namespace {

/// From this many on, fields get a box to search them.
constexpr std::size_t manyFields = 12;
constexpr std::size_t mostEventLines = 8;

std::optional<int> axisOf(std::string_view field) {
    const auto found = std::ranges::find(axisFields, field);
    return found == axisFields.end() ? std::nullopt : std::optional<int>(found - axisFields.begin());
}

/// The position first, where the engine's own fields do not have it by those names.
std::vector<Field> fieldsOf(const Moment& moment, const LiveObject& object, int dimensions) {
    std::vector<Field> fields;
    for (int axis = 0; axis < dimensions; ++axis)
        if (std::ranges::count(moment.watchedFields, axisFields[axis], &Field::name) == 0)
            fields.push_back({std::string(axisFields[axis]), static_cast<float>(object.position[axis])});
    for (const auto& field : moment.watchedFields)
        if (field.value != Value())
            fields.push_back(field);
    return fields;
}

void faintParagraph(const std::string& text) {
    ImGui::PushTextWrapPos();
    ImGui::TextDisabled("%s", text.c_str());
    ImGui::PopTextWrapPos();
}

/// A row that can be clicked. Its text is the user's, in which Dear ImGui must find no `##`.
bool clickableRow(int id, const std::string& text, bool isSelected = false, float width = 0) {
    ImGui::PushID(id);
    const auto corner = ImGui::GetCursorScreenPos();
    const bool isClicked = ImGui::Selectable("##row", isSelected, 0, {width, 0});
    const auto end = ImGui::GetItemRectMax();
    const ImVec4 clip(corner.x, corner.y, end.x, end.y);
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, corner, ImGui::GetColorU32(ImGuiCol_Text), text.c_str(),
                                        nullptr, 0, &clip);
    if (ImGui::IsItemHovered() && corner.x + ImGui::CalcTextSize(text.c_str()).x > end.x)
        ImGui::SetTooltip("%s", text.c_str());
    ImGui::PopID();
    return isClicked;
}

} // namespace

void OverlayContent::layOutFields(const Moment& moment, const LiveObject& object) {
    if (!object.state.empty()) {
        ImGui::PushTextWrapPos();
        ImGui::TextColored(colourOf(theme().accent), "%s", object.state.c_str());
        ImGui::PopTextWrapPos();
    }
    if (!object.active)
        faintParagraph("The engine skips it in this frame.");
    const auto fields = fieldsOf(moment, object, open_.description().dimensions);
    if (fields.size() >= manyFields) {
        ImGui::SetNextItemWidth(-FLT_MIN);
        ImGui::InputTextWithHint("##filter", "Find a field", fieldFilter_.data(), fieldFilter_.size());
        name("filter");
    }
    const auto filter = fields.size() >= manyFields ? QString::fromUtf8(fieldFilter_.data()) : QString();
    const auto& plots = moment.hindsight->plots;
    // A part of the id, so that a value being typed cannot land on another object.
    ImGui::PushID(static_cast<int>(object.id));
    for (const auto& field : fields) {
        if (!toQt(field.name).contains(filter, Qt::CaseInsensitive))
            continue;
        ImGui::PushID(field.name.c_str());
        layOutField(field, object, std::round(ImGui::GetContentRegionMax().x * 0.55F));
        if (const auto plot = std::ranges::find(plots, field.name, &Plot::field); plot != plots.end())
            layOutPlot(*plot);
        ImGui::PopID();
    }
    ImGui::PopID();
}

void OverlayContent::layOutField(const Field& field, const LiveObject& object, float valueStart) {
    const bool isPlotted = std::ranges::count(plotted_, field.name) != 0;
    const bool isNumber = numberOf(field.value).has_value();
    if (clickableRow(0, field.name, isPlotted, valueStart - ImGui::GetCursorPosX() - 4) && isNumber) {
        if (std::erase(plotted_, field.name) == 0)
            plotted_.push_back(field.name);
        open_.preview().plot(plotted_);
    }
    name("name " + field.name);
    if (ImGui::IsItemHovered() && isNumber)
        ImGui::SetTooltip("Click to %s %s", isPlotted ? "stop plotting" : "plot", field.name.c_str());

    std::array<char, 128> text{};
    typedText(field.value).copy(text.data(), text.size() - 1);
    ImGui::SameLine(valueStart);
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (ImGui::InputText("##value", text.data(), text.size(),
                         ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll))
        setField(field, object, text.data());
    name("field " + field.name);
    if (ImGui::IsItemActivated())
        refusal_ = {};
    if (refusal_.first == field.name) {
        ImGui::PushTextWrapPos();
        ImGui::TextColored(colourOf(theme().error), "%s", refusal_.second.c_str());
        ImGui::PopTextWrapPos();
        name("refusal");
    }
}

void OverlayContent::setField(const Field& field, const LiveObject& object, std::string_view text) {
    const FieldSchema schema{.name = field.name,
                             .kind = std::holds_alternative<std::int64_t>(field.value) ? FieldKind::Integer
                                     : numberOf(field.value)                           ? FieldKind::Real
                                                                                       : FieldKind::Text};
    const auto value = parseValue(text, schema, field.value);
    if (!value || *value == Value()) {
        refusal_ = {field.name, value ? "Type a value" : sentence(value.error()).toStdString()};
        return;
    }
    Poke poke{.kind = Poke::Kind::Set, .object = object.id, .name = field.name, .value = *value};
    const auto& own = open_.preview().moment()->watchedFields;
    if (const auto axis = axisOf(field.name);
        axis && std::ranges::count(own, field.name, &Field::name) == 0) {
        poke = {Poke::Kind::Move, object.id, object.position};
        poke.position[*axis] = numberOf(*value).value_or(0);
    }
    open_.preview().poke(std::move(poke));
}

void OverlayContent::layOutPlot(const Plot& plot) {
    std::vector<float> values;
    std::ranges::copy_if(plot.values, std::back_inserter(values),
                         [](float value) { return std::isfinite(value); });
    if (values.empty())
        return;
    const auto [low, high] = std::ranges::minmax(values);
    const float room = low == high ? std::max(1.0F, std::abs(low)) : 0;
    ImGui::PlotLines("##plot", values.data(), static_cast<int>(values.size()), 0, nullptr, low - room,
                     high + room, {ImGui::GetContentRegionAvail().x, 3 * ImGui::GetFontSize()});
    name("plot " + plot.field);
    faintParagraph(fmt::format("{:g} to {:g} in {} frames", low, high, values.size()));
}

void OverlayContent::layOutPool(const Moment& moment) {
    std::map<std::string_view, std::vector<const LiveObject*>> lists;
    for (const auto& object : moment.frame.objects)
        lists[object.list].push_back(&object);
    for (const auto& [list, objects] : lists) {
        const std::string title(list.empty() ? lists.size() == 1 ? "All objects" : "On no list" : list);
        const bool isOpen = ImGui::TreeNodeEx(title.c_str(),
                                              ImGuiTreeNodeFlags_SpanAvailWidth |
                                                  (lists.size() == 1 ? ImGuiTreeNodeFlags_DefaultOpen : 0),
                                              "%s (%zu)", title.c_str(), objects.size());
        name("list " + title);
        if (!isOpen)
            continue;
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(objects.size()));
        while (clipper.Step()) {
            for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
                const auto& object = *objects[index];
                const auto text = captionOf(open_, Identity{object.id, {}, object.type}).toStdString() +
                                  "  " + (object.active ? object.state : "(skipped)");
                if (clickableRow(static_cast<int>(object.id), text, object.id == moment.watched))
                    action_ = [this, id = object.id, placement = object.placement] {
                        open_.select(placement ? Selection{*placement} : Selection(), id);
                    };
                name(fmt::format("object {}", object.id));
            }
        }
        ImGui::TreePop();
    }
}

void OverlayContent::layOutBudgets(const Moment& moment) {
    const auto& peaks = moment.hindsight->peaks;
    auto budgets = moment.frame.budgets;
    budgets.insert(budgets.begin(), poolBudget(moment.frame));
    budgets.insert(budgets.end(), open_.level().budgets.begin(), open_.level().budgets.end());
    for (int row = 0; const auto& budget : budgets) {
        const bool isOverrun = budget.limit != 0 && budget.used > budget.limit;
        ImGui::PushTextWrapPos();
        ImGui::TextColored(colourOf(isOverrun ? theme().error : theme().text), "%s",
                           fmt::format("{}: {}{} {}", sentence(budget.name).toStdString(), budget.used,
                                       budget.limit == 0 ? "" : fmt::format(" / {}", budget.limit),
                                       budget.unit)
                               .c_str());
        ImGui::PopTextWrapPos();
        if (budget.limit != 0)
            ImGui::ProgressBar(static_cast<float>(budget.used) / static_cast<float>(budget.limit),
                               {-FLT_MIN, 4}, "");
        const auto peak = std::ranges::find_if(
            peaks.budgets, [&](const BudgetPeak& one) { return one.budget.name == budget.name; });
        if (peak == peaks.budgets.end())
            continue;
        ImGui::PushStyleColor(ImGuiCol_Text, colourOf(peak->isOverrun() ? theme().error : theme().faintText));
        const auto text = fmt::format("{} {} in frame {}", peak->isOverrun() ? "Overrun:" : "Peak",
                                      peak->budget.used, peak->frame);
        if (clickableRow(row++, text))
            action_ = [this, frame = peak->frame] { open_.preview().seek(frame); };
        ImGui::PopStyleColor();
        name(peak == peaks.budgets.begin() ? "pool peak" : "peak " + budget.name);
        if (const auto& spawner = peaks.spawner; spawner && peak == peaks.budgets.begin())
            faintParagraph(
                fmt::format("{} of them came from {}", spawner->descendants,
                            captionOf(open_, Identity{spawner->id, {}, spawner->type}).toStdString()));
    }
}

void OverlayContent::layOutEvents(const Moment& moment, bool ofContacts) {
    const auto& events = moment.hindsight->events;
    std::size_t lines = 0;
    ImGui::PushID(ofContacts ? "contacts" : "log");
    for (auto index = events.countUpTo(moment.number); index-- > 0 && lines < mostEventLines;) {
        const auto& logged = events[index];
        if ((logged.event.kind != Event::Kind::Note) != ofContacts)
            continue;
        const bool isFresh = moment.number - logged.frame < open_.description().framesPerSecond / 2;
        ImGui::PushStyleColor(ImGuiCol_Text, colourOf(isFresh ? theme().text : theme().faintText));
        if (clickableRow(static_cast<int>(lines),
                         fmt::format("{}  {}", logged.frame, captionOf(open_, moment, logged).toStdString())))
            action_ = [this, frame = logged.frame] { open_.preview().seek(frame); };
        ImGui::PopStyleColor();
        name(fmt::format("{} {}", ofContacts ? "contact" : "logged", lines++));
    }
    ImGui::PopID();
    if (lines == 0)
        faintParagraph(ofContacts ? "No contacts, hits or messages yet." : "No sounds or other calls yet.");
}

} // namespace diorama::editor
