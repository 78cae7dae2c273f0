#include "editor/viewport/overlay.h"

#include "core/base/text_file.h"
#include "core/level/values.h"
#include "editor/look/theme.h"
#include "editor/model/qt_text.h"
#include "editor/viewport/pad.h"

#include <QApplication>
#include <QDataStream>
#include <QFontMetrics>
#include <QRawFont>

#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

namespace diorama::editor {
namespace {

constexpr float margin = 12;
constexpr ImGuiWindowFlags readOut = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoSavedSettings;

/// Qt tells no font's file, so this puts its outlines back together as one. Empty if it has none.
QByteArray trueTypeOf(const QFont& font) {
    const auto raw = QRawFont::fromFont(font);
    const std::array tags{"cmap", "glyf", "head", "hhea", "hmtx", "loca", "maxp"};
    constexpr quint32 tablesStart = 12 + 16 * tags.size();
    QByteArray directory, tables;
    QDataStream out(&directory, QIODevice::WriteOnly);
    out << quint32{0x10000} << quint16{tags.size()} << quint16{0} << quint32{0};
    for (const char* tag : tags) {
        const auto table = raw.fontTable(tag);
        if (table.isEmpty())
            return {};
        out.writeRawData(tag, 4);
        out << quint32{0} << static_cast<quint32>(tablesStart + tables.size())
            << static_cast<quint32>(table.size());
        tables += table + QByteArray(-table.size() & 3, '\0');
    }
    return directory + tables;
}

ImVec4 colourOf(const QColor& colour, float alpha = 1) {
    return {colour.redF(), colour.greenF(), colour.blueF(), alpha};
}

void followTheme() {
    auto& style = ImGui::GetStyle();
    style.WindowRounding = 4;
    style.FrameRounding = 2;
    style.WindowPadding = {8, 8};
    style.WindowMinSize = {8, 8};
    style.CellPadding = {6, 0};
    style.Colors[ImGuiCol_WindowBg] = colourOf(theme().panel, 0.88F);
    style.Colors[ImGuiCol_Text] = colourOf(theme().text);
    style.Colors[ImGuiCol_TextDisabled] = colourOf(theme().faintText);
    style.Colors[ImGuiCol_PlotHistogram] = colourOf(theme().accent);
    for (const auto part : {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_FrameBg})
        style.Colors[part] = colourOf(theme().line);
}

void drawStatus(const OpenLevel& open, const Moment& moment) {
    const bool isPlaying = open.preview().mode() == PlayMode::Playing;
    const auto [state, colour] = moment.state == Stop::Fault      ? std::pair("Fault", theme().error)
                                 : moment.state == Stop::Finished ? std::pair("Ended", theme().warning)
                                 : isPlaying                      ? std::pair("Playing", theme().playing)
                                                                  : std::pair("Paused", theme().warning);
    ImGui::TextColored(colourOf(colour), "%s", state);
    ImGui::SameLine();
    ImGui::Text("frame %u", moment.number);
    if (open.preview().analysis().scriptsFailed)
        ImGui::TextColored(colourOf(theme().warning), "Stale: the last good scripts");
    const auto& frame = moment.frame;
    ImGui::TextDisabled(frame.poolSize == 0 ? "Objects" : "Pool");
    ImGui::SameLine();
    if (frame.poolSize == 0) {
        ImGui::Text("%zu", frame.objects.size());
    } else {
        ImGui::Text("%zu / %zu", frame.objects.size(), frame.poolSize);
        ImGui::ProgressBar(static_cast<float>(frame.objects.size()) / static_cast<float>(frame.poolSize),
                           {ImGui::GetFontSize() * 14, 4}, "");
    }
    for (const auto& line : frame.status) {
        ImGui::TextDisabled("%s", line.name.c_str());
        ImGui::SameLine();
        ImGui::TextUnformatted(formatValue(line.value).c_str());
    }
}

void drawFields(const OpenLevel& open, const Moment& moment) {
    const auto object = std::ranges::find(moment.frame.objects, moment.watched, &LiveObject::id);
    if (object == moment.frame.objects.end())
        return;
    ImGui::TextUnformatted(open.titleOf(object->type).toUtf8().constData());
    ImGui::SameLine();
    ImGui::TextDisabled("#%u%s", object->id, object->active ? "" : ", culled");
    if (!object->state.empty())
        ImGui::TextColored(colourOf(theme().accent), "%s", object->state.c_str());
    // No narrower than a usual number, so that changing digits move nothing.
    float valueWidth = ImGui::CalcTextSize("-0000").x + 4;
    float nameWidth = 0;
    for (const auto& field : moment.watchedFields) {
        nameWidth = std::max(nameWidth, ImGui::CalcTextSize(field.name.c_str()).x);
        valueWidth = std::max(valueWidth, ImGui::CalcTextSize(shortText(field.value).toUtf8().constData()).x);
    }
    const auto view = ImGui::GetIO().DisplaySize;
    const int across = 2 * (nameWidth + valueWidth) < view.x / 3 ? 2 : 1;
    const auto rows = static_cast<std::size_t>(
        std::max((view.y - ImGui::GetCursorPosY()) / ImGui::GetFontSize() - 6, 1.0F));
    if (!ImGui::BeginTable("fields", 2 * across))
        return;
    for (int column = 0; column < 2 * across; ++column)
        ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed,
                                column % 2 == 0 ? nameWidth : valueWidth);
    for (const auto& field :
         std::span(moment.watchedFields).first(std::min(moment.watchedFields.size(), rows * across))) {
        if (field.value == Value())
            continue;
        ImGui::TableNextColumn();
        ImGui::TextDisabled("%s", field.name.c_str());
        ImGui::TableNextColumn();
        const auto text = shortText(field.value).toStdString();
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + valueWidth - ImGui::CalcTextSize(text.c_str()).x);
        ImGui::TextUnformatted(text.c_str());
    }
    ImGui::EndTable();
}

void drawKeys(const OpenLevel& open, bool hasInput) {
    auto legend = padLegend(open.description().buttons);
    legend.emplace_back("Esc frees the keys");
    ImGui::PushTextWrapPos(ImGui::GetIO().DisplaySize.x - 3 * margin);
    ImGui::TextDisabled("%s",
                        hasInput ? joinList(legend, " · ").c_str() : "Click here to give the game the keys");
    ImGui::PopTextWrapPos();
}

void layOut(const OpenLevel& open, bool hasInput) {
    const auto& moment = *open.preview().moment();
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({margin, margin});
    ImGui::Begin("run", nullptr, readOut);
    drawStatus(open, moment);
    if (!open.selection().empty() || open.liveSelection())
        drawFields(open, moment);
    ImGui::End();
    const auto size = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({size.x / 2, size.y - margin}, ImGuiCond_Always, {0.5F, 1});
    ImGui::Begin("keys", nullptr, readOut);
    drawKeys(open, hasInput);
    ImGui::End();
    ImGui::Render();
}

} // namespace

Overlay::Overlay(double pixelRatio)
    : context_(ImGui::CreateContext()), font_(trueTypeOf(QApplication::font())) {
    ImGui::SetCurrentContext(context_);
    auto& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    if (!font_.isEmpty()) {
        ImFontConfig config;
        config.FontDataOwnedByAtlas = false;
        io.Fonts->AddFontFromMemoryTTF(
            font_.data(), static_cast<int>(font_.size()),
            static_cast<float>(QFontMetrics(QApplication::font()).height() * pixelRatio), &config);
        io.FontGlobalScale = static_cast<float>(1 / pixelRatio);
    }
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Overlay::~Overlay() {
    ImGui::SetCurrentContext(context_);
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext(context_);
}

void Overlay::draw(const OpenLevel& open, const QSizeF& size, double pixelRatio, bool hasInput) {
    ImGui::SetCurrentContext(context_);
    auto& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(size.width()), static_cast<float>(size.height())};
    io.DisplayFramebufferScale = {static_cast<float>(pixelRatio), static_cast<float>(pixelRatio)};
    followTheme();
    ImGui_ImplOpenGL3_NewFrame();
    // Tables and windows take their sizes from the pass before, and a paused run is painted only once.
    constexpr int passesToSettle = 4;
    for (int pass = 0; pass < passesToSettle; ++pass)
        layOut(open, hasInput);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

} // namespace diorama::editor
