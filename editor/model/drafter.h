#pragma once

#include "editor/model/open_level.h"

namespace diorama::editor {

/// Takes the steps of a drag. In a small level each one goes to the files. A large one takes too long to read
/// again, so there a step is shown as a `Draft`, and goes to the files once the pointer rests.
class Drafter {
public:
    static constexpr std::size_t mostFollowedAtOnce = 500;

    /// Begins a gesture, which is to change only the selection.
    Drafter(OpenLevel& open, const QString& name);

    // False if the step was refused.
    /// `editOf` only sets fields, of whichever level it is given.
    bool update(const std::function<Edit(const Level&)>& editOf);
    bool resize(const ShapeOwner& owner, const Shape& shape, const Handle& handle, double distance);

private:
    Draft unchanged() const;

    OpenLevel& open_;
    bool drafts_;
    /// Only the selection, as the gesture began.
    Level stored_;
    /// The same, were its fields to hold positions and angles in the level, and not relative to anything.
    Level posed_;
};

} // namespace diorama::editor
