#pragma once

#include "core/play/replay.h"
#include "core/play/session.h"

namespace diorama {

/// Plays the replay's input, and reports each expectation that fails at its line, with its first bad frame.
/// A fault fails the replay too.
bool checkReplay(const Replay& replay, std::shared_ptr<const Runtime> runtime, Diagnostics& diagnostics);

/// That at `frame` each live object has these fields as it has them now.
std::vector<Expectation> expectPresentState(const Session& session, std::uint32_t frame,
                                            std::span<const std::string> fields);

} // namespace diorama
