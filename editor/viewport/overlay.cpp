// Joins Dear ImGui to the viewport: its font, its colours and its input. What it shows is in
// overlay_content.cpp.
#include "editor/viewport/overlay.h"

#include "editor/look/theme.h"
#include "editor/viewport/overlay_content.h"
#include "editor/viewport/overlay_raster.h"

#include <QApplication>
#include <QClipboard>
#include <QDataStream>
#include <QFontMetrics>
#include <QMouseEvent>
#include <QRawFont>
#include <QWidget>

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cfloat>

namespace diorama::editor {
namespace {

/// The keys that edit text. Each is given to Dear ImGui under its own number.
constexpr std::array<std::pair<Qt::Key, ImGuiKey>, 16> editingKeys{{{Qt::Key_Tab, ImGuiKey_Tab},
                                                                    {Qt::Key_Backtab, ImGuiKey_Tab},
                                                                    {Qt::Key_Left, ImGuiKey_LeftArrow},
                                                                    {Qt::Key_Right, ImGuiKey_RightArrow},
                                                                    {Qt::Key_Home, ImGuiKey_Home},
                                                                    {Qt::Key_End, ImGuiKey_End},
                                                                    {Qt::Key_Delete, ImGuiKey_Delete},
                                                                    {Qt::Key_Backspace, ImGuiKey_Backspace},
                                                                    {Qt::Key_Return, ImGuiKey_Enter},
                                                                    {Qt::Key_Enter, ImGuiKey_KeyPadEnter},
                                                                    {Qt::Key_Escape, ImGuiKey_Escape},
                                                                    {Qt::Key_A, ImGuiKey_A},
                                                                    {Qt::Key_C, ImGuiKey_C},
                                                                    {Qt::Key_V, ImGuiKey_V},
                                                                    {Qt::Key_X, ImGuiKey_X},
                                                                    {Qt::Key_Z, ImGuiKey_Z}}};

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

void followTheme() {
    auto& style = ImGui::GetStyle();
    style.WindowRounding = 4;
    style.FrameRounding = 2;
    style.WindowPadding = {8, 6};
    style.FramePadding = {4, 1};
    style.ItemSpacing = {6, 2};
    style.WindowMinSize = {8, 8};
    style.ScrollbarSize = 10;
    style.IndentSpacing = 12;
    const auto paint = [&](std::initializer_list<ImGuiCol> parts, const ImVec4& colour) {
        for (const auto part : parts)
            style.Colors[part] = colour;
    };
    paint({ImGuiCol_WindowBg, ImGuiCol_PopupBg}, colourOf(theme().panel, 0.92F));
    paint({ImGuiCol_Text}, colourOf(theme().text));
    paint({ImGuiCol_TextDisabled}, colourOf(theme().faintText));
    paint({ImGuiCol_PlotHistogram, ImGuiCol_PlotLines, ImGuiCol_PlotLinesHovered}, colourOf(theme().accent));
    paint({ImGuiCol_Border, ImGuiCol_Separator}, colourOf(theme().line));
    paint({ImGuiCol_FrameBg}, colourOf(theme().field));
    paint({ImGuiCol_Header, ImGuiCol_Button}, colourOf(theme().raised));
    paint({ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive,
           ImGuiCol_TextSelectedBg},
          colourOf(theme().selected));
    paint({ImGuiCol_ScrollbarGrab, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive},
          colourOf(theme().quietIcon));
    paint({ImGuiCol_ScrollbarBg}, {});
}

void shareClipboard(ImGuiIO& io) {
    io.SetClipboardTextFn = [](void*, const char* text) { QGuiApplication::clipboard()->setText(text); };
    io.GetClipboardTextFn = [](void*) {
        static QByteArray text;
        text = QGuiApplication::clipboard()->text().toUtf8();
        return text.constData();
    };
}

bool isFunctionKey(const QEvent& event) {
    const int key = static_cast<const QKeyEvent&>(event).key();
    return key >= Qt::Key_F1 && key <= Qt::Key_F35;
}

} // namespace

Overlay::Overlay(OpenLevel& open, QWidget& view)
    : QObject(&view), open_(open), view_(view), context_(ImGui::CreateContext()),
      font_(trueTypeOf(QApplication::font())), content_(std::make_unique<OverlayContent>(open)) {
    ImGui::SetCurrentContext(context_);
    auto& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    // A paused run is not painted again and again.
    io.ConfigInputTextCursorBlink = false;
    for (const auto& [key, own] : editingKeys)
        io.KeyMap[own] = own;
    shareClipboard(io);
    if (!font_.isEmpty()) {
        ImFontConfig config;
        config.FontDataOwnedByAtlas = false;
        io.Fonts->AddFontFromMemoryTTF(
            font_.data(), static_cast<int>(font_.size()),
            static_cast<float>(QFontMetrics(QApplication::font()).height() * view.devicePixelRatioF()),
            &config);
        io.FontGlobalScale = static_cast<float>(1 / view.devicePixelRatioF());
    }
    io.Fonts->Build();
    clock_.start();
    view.installEventFilter(this);
    for (const auto change : {&Preview::modeChanged, &Preview::started})
        connect(&open.preview(), change, this, &Overlay::dropInput);
}

Overlay::~Overlay() {
    ImGui::DestroyContext(context_);
}

void Overlay::dropInput() {
    ImGui::SetCurrentContext(context_);
    ImGui::ClearActiveID();
    context_->WantTextInputNextFrame = 0;
    auto& io = ImGui::GetIO();
    io.WantTextInput = false;
    if (open_.preview().mode() == PlayMode::Stopped)
        std::ranges::fill(io.MouseDown, false);
}

QRectF Overlay::placeOf(const std::string& part) const {
    return content_->placeOf(part);
}

void Overlay::layOut() {
    ImGui::SetCurrentContext(context_);
    auto& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(view_.width()), static_cast<float>(view_.height())};
    io.DeltaTime = std::max(static_cast<float>(clock_.restart()) / 1000, 1e-5F);
    ImGui::NewFrame();
    const auto action = content_->layOut();
    ImGui::Render();
    if (action)
        action();
}

void Overlay::draw(QPainter& painter, bool gameHasKeys) {
    ImGui::SetCurrentContext(context_);
    const auto ratio = static_cast<float>(view_.devicePixelRatioF());
    ImGui::GetIO().DisplayFramebufferScale = {ratio, ratio};
    followTheme();
    content_->showKeys(gameHasKeys);
    // Windows take their sizes from the pass before, and a paused run is painted only once.
    const int passes = open_.preview().mode() == PlayMode::Playing ? 1 : 4;
    for (int pass = 0; pass < passes; ++pass)
        layOut();
    rasteriseOverlay(painter);
}

// This Dear ImGui has no queue of input, and would miss a click that falls between two paints. So each event
// gets a frame of its own.
bool Overlay::eventFilter(QObject*, QEvent* event) {
    const auto type = event->type();
    if (!open_.preview().moment() || (!event->isInputEvent() && type != QEvent::Leave))
        return false;
    ImGui::SetCurrentContext(context_);
    auto& io = ImGui::GetIO();
    switch (type) {
    case QEvent::MouseMove:
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseButtonRelease: return takeMouse(*static_cast<QMouseEvent*>(event));
    case QEvent::Leave: io.MousePos = {-FLT_MAX, -FLT_MAX}; return false;
    case QEvent::Wheel:
        if (!io.WantCaptureMouse)
            return false;
        io.MouseWheel += static_cast<float>(static_cast<QWheelEvent*>(event)->angleDelta().y()) / 120;
        layOut();
        break;
    case QEvent::ShortcutOverride:
    case QEvent::KeyPress:
        if (!io.WantTextInput || isFunctionKey(*event))
            return false;
        if (type == QEvent::KeyPress)
            takeKey(*static_cast<QKeyEvent*>(event));
        break;
    default: return false;
    }
    event->accept();
    view_.update();
    return true;
}

bool Overlay::takeMouse(const QMouseEvent& event) {
    auto& io = ImGui::GetIO();
    io.MousePos = {static_cast<float>(event.position().x()), static_cast<float>(event.position().y())};
    layOut();
    // Asked while the button is still as it was, so that a release goes to whoever had the press.
    const bool isOurs = io.WantCaptureMouse;
    if (event.type() != QEvent::MouseMove) {
        for (int index = 0; const auto button : {Qt::LeftButton, Qt::RightButton, Qt::MiddleButton})
            io.MouseDown[index++] = event.buttons().testFlag(button);
        layOut();
        layOut();
    }
    if (isOurs) {
        view_.setCursor(ImGui::GetMouseCursor() == ImGuiMouseCursor_TextInput ? Qt::IBeamCursor
                                                                              : Qt::ArrowCursor);
        view_.update();
    }
    return isOurs;
}

void Overlay::takeKey(const QKeyEvent& event) {
    auto& io = ImGui::GetIO();
    io.KeyCtrl = event.modifiers().testFlag(Qt::ControlModifier);
    io.KeyShift = event.modifiers().testFlag(Qt::ShiftModifier);
    for (const auto& [key, own] : editingKeys)
        io.KeysDown[own] = io.KeysDown[own] || event.key() == key;
    if (const auto text = event.text(); !text.isEmpty() && text.front().isPrint())
        io.AddInputCharactersUTF8(text.toUtf8().constData());
    layOut();
    std::ranges::fill(io.KeysDown, false);
    io.KeyCtrl = io.KeyShift = false;
    layOut();
    layOut();
}

} // namespace diorama::editor
