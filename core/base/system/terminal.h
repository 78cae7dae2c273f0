#pragma once

namespace diorama {

/// While this lives, the standard streams carry UTF-8, and a line ends as it was written.
class PlainStreams {
public:
    PlainStreams();
    PlainStreams(const PlainStreams&) = delete;
    PlainStreams& operator=(const PlainStreams&) = delete;
    ~PlainStreams();
};

/// Whether a person is watching standard error, so that a line there can be rewritten.
bool isErrorStreamTerminal();

} // namespace diorama
