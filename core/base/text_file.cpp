#include "core/base/text_file.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/utf16.h"

#include <algorithm>
#include <filesystem>

namespace diorama {
namespace {

namespace fs = std::filesystem;

/// Whichever end its lines have.
std::size_t countLines(std::string_view text) {
    std::size_t most = 0;
    for (const char end : {'\n', '\r'}) {
        std::size_t count = 0;
        for (auto at = text.find(end); at != std::string_view::npos; at = text.find(end, at + 1))
            ++count;
        most = std::max(most, count);
    }
    return most;
}

std::string whyUnreadable(FileId file) {
    std::error_code error;
    const auto status = fs::status(file.path(), error);
    if (status.type() == fs::file_type::not_found)
        return "there is no such file";
    if (fs::is_directory(status))
        return "it is a folder";
    if (fs::is_other(status))
        return "it is not a regular file";
    const auto size = fs::file_size(file.path(), error);
    if (error)
        return error.message();
    if (size > limits::fileBytes)
        return fmt::format("it is larger than {} MB, the limit for a file",
                           limits::fileBytes / limits::megabyte);
    return "it is protected";
}

} // namespace

Bytes readTextFile(FileId file, const FileReader& files, Diagnostics& diagnostics) {
    auto bytes = files.read(file);
    if (!bytes)
        reportUnreadable(file, {}, diagnostics);
    else if (bytes->size() > limits::textBytes)
        diagnostics.error({file}, "this file is larger than {} MB, the limit for text",
                          limits::textBytes / limits::megabyte);
    else if (bytes->size() > limits::textLines && countLines(*bytes) > limits::textLines)
        diagnostics.error({file}, "this file has more than {} lines, the limit for text", limits::textLines);
    else if (looksLikeUtf16(*bytes))
        diagnostics.error({file}, "this file is UTF-16; save it as UTF-8");
    else if (const auto zero = bytes->find('\0'); zero != std::string::npos)
        diagnostics.error({file, static_cast<std::uint32_t>(zero), 1},
                          "this file is not UTF-8 text: it holds a zero byte");
    else
        return bytes;
    return nullptr;
}

void reportUnreadable(FileId file, Span namedAt, Diagnostics& diagnostics) {
    diagnostics.error(namedAt, "cannot read '{}': {}", file.displayPath(), whyUnreadable(file));
}

std::size_t byteOrderMarkLength(std::string_view text) {
    return text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
}

std::vector<Span> lineSpans(FileId file, std::string_view text) {
    std::vector<Span> lines;
    for (auto start = byteOrderMarkLength(text); start < text.size();) {
        const auto end = std::min(text.find_first_of("\r\n", start), text.size());
        lines.push_back({file, static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end - start)});
        start = end + (text.substr(end, 2) == "\r\n" ? 2 : 1);
    }
    return lines;
}

std::vector<std::string> splitList(std::string_view text, char separator) {
    std::vector<std::string> parts;
    text = trim(text);
    for (std::size_t start = 0; !text.empty() && start <= text.size();) {
        const auto end = std::min(text.find(separator, start), text.size());
        parts.emplace_back(trim(text.substr(start, end - start)));
        start = end + 1;
    }
    return parts;
}

std::string joinList(std::span<const std::string> parts, std::string_view separator) {
    std::string text;
    for (const auto& part : parts)
        text.append(&part == parts.data() ? "" : separator).append(part);
    return text;
}

std::string relativePath(std::string_view path, std::string_view folder) {
    const auto relative = fs::path(path).lexically_relative(folder).generic_string();
    return relative.empty() ? std::string(path) : relative;
}

} // namespace diorama
