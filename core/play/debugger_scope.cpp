#include "core/play/debugger_scope.h"

#include "core/play/debugger_tracker.h"

#include <exception>

namespace diorama {

void DebugScope::enter(Debugger& debugger, const Activity& activity) {
    auto* tracker = debugger.tracker();
    if (!tracker)
        return;
    tracker->enter(activity);
    tracker_ = tracker;
    exceptions_ = std::uncaught_exceptions();
    isWatched_ = tracker->isWatching();
}

void DebugScope::leave() {
    if (std::uncaught_exceptions() > exceptions_)
        tracker_->noteTrap();
    tracker_->leave();
}

std::uint32_t DebugScope::lineOf(Span span) const {
    return tracker_->lineOf(span.file, span.offset);
}

void DebugScope::reach(FileId file, std::uint32_t firstLine, std::uint32_t lastLine) const {
    tracker_->reach(file, firstLine, lastLine);
}

void DebugScope::reach(Span lines) const {
    if (const auto first = lineOf(lines); first != 0)
        reach(lines.file, first, tracker_->lineOf(lines.file, lines.end()));
}

void DebugScope::settle() const {
    tracker_->settle();
}

void DebugScope::noteReturn() const {
    tracker_->noteReturn();
}

void DebugScope::noteTrap() const {
    if (tracker_)
        tracker_->noteTrap();
}

std::optional<std::uint32_t> DebugScope::objectAt(std::uint32_t address) const {
    return tracker_ ? tracker_->objectAt(address) : std::nullopt;
}

} // namespace diorama
