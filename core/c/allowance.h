// A few lines of C can ask for any amount of work: macros, ranges, templates and default arguments all
// multiply. So whatever makes a node or reads a token again pays for it here.
#pragma once

#include "core/base/span.h"

#include <string>

namespace diorama::c {

/// What this thread may still spend on one job. The innermost pays; with none, all is free.
class Allowance {
public:
    struct Limits {
        std::size_t bytes = 400 << 20;
        /// A step is about one token read.
        std::size_t steps = 50'000'000;
    };
    /// Thrown by spending. Whoever made the allowance catches it.
    struct Exhausted {
        Span span;
        std::string reason;
    };

    /// While it lives, this thread's new allowances are smaller, so that tests meet their ends quickly.
    class Lowered {
    public:
        explicit Lowered(Limits lower);
        ~Lowered();
        Lowered(const Lowered&) = delete;
        Lowered& operator=(const Lowered&) = delete;

    private:
        Limits outer_;
    };

    explicit Allowance(Span start);
    ~Allowance();
    Allowance(const Allowance&) = delete;
    Allowance& operator=(const Allowance&) = delete;

    /// Each source has steps of its own, but the memory of those before it is still in use.
    void beginSource(FileId source);

    /// One step, at a place that is to blame from now on.
    static void reach(Span place);
    /// It also guards the host's stack.
    static void spendSteps(std::size_t steps);
    static void spendBytes(std::size_t bytes);

private:
    Allowance* outer_;
    std::uintptr_t stackTop_;
    Span place_;
    Limits spent_{0, 0};
};

} // namespace diorama::c
