#pragma once

#include "app/cli/arguments.h"
#include "core/base/progress.h"
#include "core/document/workspace.h"

#include <set>

namespace diorama::cli {

/// What a command works with.
class Context {
public:
    Context(const Arguments& given, Engines hosted, std::ostream& out, std::ostream& err)
        : arguments(given), engines(hosted), out_(out), err_(err) {}

    const Arguments& arguments;
    const Engines engines;
    /// What has not been reported yet.
    Diagnostics diagnostics;

    OpenRequest request() const;
    /// Null if the files cannot be read.
    std::unique_ptr<Workspace> open(Reach reach);

    /// False once the output has failed, when going on is pointless.
    bool print(std::string_view text);
    bool flush();
    /// To standard error as it is, after all that was printed.
    void printAside(std::string_view text);
    /// For the user, beside the results.
    void remark(std::string_view text);
    /// One line on standard error, rewritten as the work goes on, if that is a terminal.
    Progress progress();
    void endProgress();
    /// Prints and empties `diagnostics`, leaving out what was printed before.
    void report();
    /// For work that starts over: what was reported may be reported again, and no longer counts.
    void forgetReports();
    /// Reports, and gives the exit status that all the reports so far call for.
    int finish();
    int usageError(std::string_view message);
    int unknownField(std::string_view name, std::span<const std::string> known);

private:
    std::ostream& out_;
    std::ostream& err_;
    std::set<std::pair<Span, std::string>> reported_;
    bool failed_ = false;
    std::string progressLine_;
};

} // namespace diorama::cli
