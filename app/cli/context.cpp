#include "app/cli/context.h"

#include "core/base/system/terminal.h"
#include "core/base/text_file.h"

#include <iostream>

namespace diorama::cli {

OpenRequest Context::request() const {
    return {arguments.files,   arguments.engine, arguments.includePaths,
            arguments.defines, arguments.root,   arguments.map};
}

std::unique_ptr<Workspace> Context::open(Reach reach) {
    return Workspace::open(request(), engines, reach, diagnostics);
}

bool Context::print(std::string_view text) {
    return static_cast<bool>(out_ << text);
}

bool Context::flush() {
    return static_cast<bool>(out_.flush());
}

void Context::printAside(std::string_view text) {
    out_.flush();
    err_ << text;
}

void Context::remark(std::string_view text) {
    report();
    err_ << text << '\n';
}

Progress Context::progress() {
    if (&err_ != &std::cerr || !isErrorStreamTerminal())
        return {};
    return {[this](std::string_view what, std::size_t done, std::size_t total) {
        auto line = fmt::format("{}: {}%", what, done * 100 / std::max<std::size_t>(total, 1));
        if (line == progressLine_)
            return;
        endProgress();
        err_ << line << std::flush;
        progressLine_ = std::move(line);
    }};
}

void Context::endProgress() {
    if (!progressLine_.empty())
        err_ << '\r' << std::string(progressLine_.size(), ' ') << '\r';
    progressLine_.clear();
}

void Context::report() {
    if (diagnostics.all().empty())
        return;
    out_.flush();
    const Documents files;
    for (const auto& diagnostic : diagnostics.all())
        if (reported_.emplace(diagnostic.span, diagnostic.message).second)
            err_ << describe(diagnostic, files);
    failed_ = failed_ || diagnostics.hasErrors();
    diagnostics = {};
}

void Context::forgetReports() {
    reported_.clear();
    failed_ = false;
}

int Context::finish() {
    report();
    return failed_ ? exitBadInput : exitSuccess;
}

int Context::usageError(std::string_view message) {
    diagnostics.error({}, "{}", message);
    report();
    return exitBadUsage;
}

int Context::unknownField(std::string_view name, std::span<const std::string> known) {
    return usageError(fmt::format("there is no field '{}'; the fields are {}", name, joinList(known)));
}

} // namespace diorama::cli
