#include "editor/debug/debugging.h"

#include "core/base/follow_lines.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "editor/model/qt_text.h"
#include "editor/script/present_span.h"
#include "editor/window/remembered.h"

#include <algorithm>
#include <utility>

namespace diorama::editor {
namespace {

std::vector<QString> linesOf(const std::string& text) {
    std::vector<QString> lines;
    for (const auto& span : lineSpans({}, text))
        lines.push_back(toQt(trim(std::string_view(text).substr(span.offset, span.length))));
    return lines;
}

/// The file may have changed while the level was closed. 0 if the line has gone.
std::uint32_t nearestLine(const std::vector<QString>& lines, std::int64_t near, const QString& text) {
    std::int64_t best = 0;
    for (std::int64_t line = 1; line <= std::ssize(lines); ++line)
        if (lines[line - 1] == text && (best == 0 || std::abs(line - near) < std::abs(best - near)))
            best = line;
    return static_cast<std::uint32_t>(best);
}

std::pair<std::string_view, std::uint32_t> orderOf(const Breakpoint& breakpoint) {
    return {breakpoint.file.path(), breakpoint.line};
}

} // namespace

Debugging& Debugging::of(OpenLevel& open) {
    auto* known = open.findChild<Debugging*>(QString(), Qt::FindDirectChildrenOnly);
    return known ? *known : *new Debugging(open);
}

Debugging::Debugging(OpenLevel& open) : QObject(&open), open_(open) {
    restore();
    connect(&open, &OpenLevel::filesChanged, this, &Debugging::followFiles);
    connect(&open, &OpenLevel::selectionChanged, this, &Debugging::followSelection);
    connect(&open.preview(), &Preview::debuggerChanged, this, &Debugging::followDebugger);
    connect(&open.preview(), &Preview::momentChanged, this, &Debugging::followDebugger);
    // Another run may give an object's number to another object.
    connect(&open.preview(), &Preview::started, this, [this] {
        if (std::erase_if(settings_.fieldBreaks,
                          [](const FieldBreak& each) { return !each.target.placement; }))
            publish();
    });
    publish();
}

void Debugging::restore() {
    watches_ = levelSetting(open_, "watches").toStringList();
    const auto stored = levelSetting(open_, "breakpoints").toStringList();
    for (qsizetype at = 0; at + 2 < stored.size(); at += 3) {
        const FileId file(stored[at].toStdString());
        const auto text = open_.files()->read(file);
        if (const auto line = text ? nearestLine(linesOf(*text), stored[at + 1].toInt(), stored[at + 2]) : 0)
            settings_.breakpoints.push_back({file, line, text});
    }
}

void Debugging::remember() const {
    QStringList stored;
    for (const auto& [file, line, text] : settings_.breakpoints)
        if (const auto lines = linesOf(*text); line <= lines.size())
            stored << toQt(file.path()) << QString::number(line) << lines[line - 1];
    for (const auto& [name, list] : {std::pair("breakpoints", stored), {"watches", watches_}})
        if (levelSetting(open_, name).toStringList() != list)
            setLevelSetting(open_, name, list);
}

void Debugging::publish() {
    auto& all = settings_.breakpoints;
    std::ranges::sort(all, {}, orderOf);
    all.erase(std::ranges::unique(all, {}, orderOf).begin(), all.end());
    settings_.only = isOnlySelected_ ? selected() : std::nullopt;
    open_.preview().debugger().configure(settings_);
    remember();
    Q_EMIT breakpointsChanged();
}

bool Debugging::hasBreakpoint(FileId file, std::uint32_t line) const {
    return std::ranges::any_of(breakpoints(),
                               [&](const auto& each) { return each.file == file && each.line == line; });
}

void Debugging::toggleBreakpoint(FileId file, std::uint32_t line) {
    const auto text = open_.files()->read(file);
    if (file.isBuiltIn() || !text)
        return Q_EMIT open_.noted("The engine's own code takes no breakpoints.");
    if (!std::erase_if(settings_.breakpoints,
                       [&](const auto& each) { return each.file == file && each.line == line; }))
        settings_.breakpoints.push_back({file, line, text});
    publish();
}

void Debugging::clearBreakpoints() {
    settings_ = {};
    publish();
}

void Debugging::followFiles() {
    bool hasChanged = false;
    for (auto& [file, line, text] : settings_.breakpoints) {
        auto present = open_.files()->read(file);
        if (!present || present == text)
            continue;
        line = followLine(*text, line, *present);
        text = std::move(present);
        hasChanged = true;
    }
    if (hasChanged)
        publish();
}

std::optional<DebugTarget> Debugging::selected() const {
    if (open_.liveSelection() && open_.preview().moment()) {
        // One placement may make many objects; but only a placement lasts from run to run.
        const auto& objects = open_.preview().moment()->frame.objects;
        const auto live = std::ranges::find(objects, *open_.liveSelection(), &LiveObject::id);
        if (live == objects.end() || !live->placement ||
            std::ranges::count(objects, live->placement, &LiveObject::placement) > 1)
            return DebugTarget{.object = open_.liveSelection()};
        return DebugTarget{.placement = live->placement};
    }
    if (open_.selection().size() == 1)
        return DebugTarget{.placement = open_.selection().front()};
    return std::nullopt;
}

std::optional<DebugTarget> Debugging::target() const {
    if (const auto chosen = selected(); chosen || !pause_ || !pause_->object)
        return chosen;
    return DebugTarget{.object = pause_->object->id};
}

void Debugging::followSelection() {
    if (isOnlySelected_)
        publish();
}

void Debugging::toggleFieldBreak(const FieldBreak& wanted) {
    if (!std::erase(settings_.fieldBreaks, wanted))
        settings_.fieldBreaks.push_back(wanted);
    publish();
}

void Debugging::setOnlySelected(bool isOnlySelected) {
    if (std::exchange(isOnlySelected_, isOnlySelected) != isOnlySelected)
        publish();
}

void Debugging::setWatches(QStringList watches) {
    watches_ = std::move(watches);
    publish();
}

void Debugging::followDebugger() {
    const auto& preview = open_.preview();
    auto pause = preview.mode() == PlayMode::Stopped ? nullptr : preview.debugger().pause();
    if (pause && pause->reason == Pause::Reason::Trap) {
        const auto& moment = preview.moment();
        if (!moment || moment->state != Stop::Fault || moment->number != pause->frame ||
            moment->files != pause->files)
            pause = nullptr;
    }
    if (pause == pause_)
        return;
    pause_ = std::move(pause);
    level_ = pause_ ? pause_->usersLevel() : 0;
    Q_EMIT pauseChanged();
    if (pause_)
        Q_EMIT stopped();
}

void Debugging::setLevel(std::size_t level) {
    if (pause_ && level < pause_->stack.size() && std::exchange(level_, level) != level)
        Q_EMIT pauseChanged();
}

Span Debugging::place() const {
    if (!pause_)
        return {};
    const bool isOwnPlace = pause_->span.file && level_ == pause_->usersLevel();
    const auto span = isOwnPlace || pause_->stack.empty() ? pause_->span : pause_->stack[level_].span;
    return presentSpan(span, *pause_->files, *open_.files());
}

QString Debugging::stepObstacle() const {
    const auto& preview = open_.preview();
    if (preview.mode() != PlayMode::Paused)
        return "Pause the game first, or stop at a breakpoint";
    const bool hasEnded = preview.moment() && preview.moment()->state != Stop::EndOfFrame;
    return hasEnded && !preview.debugger().isParked() ? "The run has ended" : "";
}

void Debugging::step(DebugStep step) {
    auto& preview = open_.preview();
    preview.debugger().aim(step);
    preview.setPaused(false);
}

} // namespace diorama::editor
