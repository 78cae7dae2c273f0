#include "core/base/diagnostics.h"

namespace diorama {

Diagnostic& Diagnostics::add(Diagnostic diagnostic) {
    if (diagnostic.severity == Severity::Error)
        ++errorCount_;
    return all_.emplace_back(std::move(diagnostic));
}

void Diagnostics::append(const Diagnostics& other) {
    for (const auto& diagnostic : other.all_)
        add(diagnostic);
}

LineColumn lineColumnAt(std::string_view text, std::uint32_t offset) {
    auto before = text.substr(0, offset);
    if (before.starts_with("\xEF\xBB\xBF"))
        before.remove_prefix(3);
    LineColumn place;
    for (std::size_t at = 0; at < before.size(); ++at) {
        const bool loneReturn = before[at] == '\r' && before.substr(at + 1, 1) != "\n";
        if (before[at] == '\n' || loneReturn)
            place = {place.line + 1, 1};
        else if ((before[at] & 0xC0) != 0x80)
            ++place.column;
    }
    return place;
}

std::string describe(Span span, const FileReader& files) {
    if (!span.file)
        return "diorama";
    auto path = span.file.displayPath();
    const auto bytes = files.read(span.file);
    if (!bytes)
        return path;
    if (bytes->find('\0') != std::string::npos)
        return fmt::format("{}: byte 0x{:X}", path, span.offset);
    const auto place = lineColumnAt(*bytes, span.offset);
    return fmt::format("{}:{}:{}", path, place.line, place.column);
}

std::string describe(const Diagnostic& diagnostic, const FileReader& files) {
    const auto* severity = diagnostic.severity == Severity::Error ? "error" : "warning";
    auto text = fmt::format("{}: {}: {}\n", describe(diagnostic.span, files), severity, diagnostic.message);
    for (const auto& note : diagnostic.notes)
        text += fmt::format("{}: note: {}\n", describe(note.span, files), note.message);
    return text;
}

std::string describe(const Diagnostics& diagnostics, const FileReader& files) {
    std::string text;
    for (const auto& diagnostic : diagnostics.all())
        text += describe(diagnostic, files);
    return text;
}

} // namespace diorama
