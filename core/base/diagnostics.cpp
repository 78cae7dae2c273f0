#include "core/base/diagnostics.h"

#include "core/base/layered_readers.h"
#include "core/base/limits.h"
#include "core/base/places.h"

namespace diorama {

Diagnostic& Diagnostics::add(Diagnostic diagnostic) {
    const bool isError = diagnostic.severity == Severity::Error;
    const auto before = isError ? errorCount_++ : all_.size() - std::min(errorCount_, limits::messages + 1);
    if (before < limits::messages)
        return all_.emplace_back(std::move(diagnostic));
    if (before == limits::messages)
        all_.push_back({diagnostic.severity, diagnostic.span,
                        fmt::format("there are more than {} {}; the rest are not listed", limits::messages,
                                    isError ? "errors" : "warnings")});
    thread_local Diagnostic unlisted;
    return unlisted = std::move(diagnostic);
}

void Diagnostics::append(const Diagnostics& other) {
    for (const auto& diagnostic : other.all_)
        add(diagnostic);
}

std::string describe(Span span, const FileReader& files) {
    if (!span.file)
        return "diorama";
    auto path = span.file.displayPath();
    const auto bytes = files.read(span.file);
    if (!bytes)
        return path;
    const auto place = placeIn(bytes, span.offset);
    return place ? fmt::format("{}:{}:{}", path, place->line, place->column)
                 : fmt::format("{}: byte 0x{:X}", path, span.offset);
}

std::string describe(const Diagnostic& diagnostic, const FileReader& files) {
    const auto* severity = diagnostic.severity == Severity::Error ? "error" : "warning";
    auto text = fmt::format("{}: {}: {}\n", describe(diagnostic.span, files), severity, diagnostic.message);
    for (const auto& note : diagnostic.notes)
        text += fmt::format("{}: note: {}\n", describe(note.span, files), note.message);
    return text;
}

std::string describe(const Diagnostics& diagnostics, const FileReader& files) {
    const RememberingReader once(files);
    std::string text;
    for (const auto& diagnostic : diagnostics.all())
        text += describe(diagnostic, once);
    return text;
}

} // namespace diorama
