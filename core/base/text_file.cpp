#include "core/base/text_file.h"

#include "core/base/text.h"

#include <filesystem>

namespace diorama {

namespace fs = std::filesystem;

Bytes readTextFile(FileId file, const FileReader& files, Diagnostics& diagnostics) {
    auto bytes = files.read(file);
    if (!bytes)
        reportUnreadable(file, {}, diagnostics);
    else if (bytes->starts_with("\xFF\xFE") || bytes->starts_with("\xFE\xFF"))
        diagnostics.error({file}, "this file is UTF-16; save it as UTF-8");
    else if (const auto zero = bytes->find('\0'); zero != std::string::npos)
        diagnostics.error({file, static_cast<std::uint32_t>(zero), 1},
                          "this file is not UTF-8 text: it holds a zero byte");
    else
        return bytes;
    return nullptr;
}

void reportUnreadable(FileId file, Span namedAt, Diagnostics& diagnostics) {
    std::error_code ignored;
    const auto status = fs::status(file.path(), ignored);
    const auto* reason = status.type() == fs::file_type::not_found ? "there is no such file"
                         : fs::is_directory(status)                ? "it is a folder"
                         : fs::is_other(status)                    ? "it is not a regular file"
                                                                   : "it is protected, or larger than 2 GB";
    diagnostics.error(namedAt, "cannot read '{}': {}", file.displayPath(), reason);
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
