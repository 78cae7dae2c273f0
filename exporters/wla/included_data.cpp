#include "exporters/wla/included_data.h"

#include "core/base/text.h"
#include "exporters/wla/lines.h"

namespace diorama::wla {

std::vector<DataLine> readIncludedData(FileId file, const FileReader& files, Diagnostics& diagnostics) {
    constexpr std::size_t mostIncludes = 10'000;
    std::size_t labels = 0;
    std::size_t includes = 0;
    std::vector<DataLine> data;
    for (const auto& line : readLines(file, files, diagnostics)) {
        const auto spanOf = [&](std::string_view part) {
            return Span{line.span.file,
                        line.span.offset + static_cast<std::uint32_t>(part.data() - line.text.data()),
                        static_cast<std::uint32_t>(part.size())};
        };
        std::string_view rest = line.text;
        for (auto length = nameLength(rest); length != 0 && rest.substr(length).starts_with(':');
             length = nameLength(rest)) {
            if (++labels > mostLabels) {
                diagnostics.error(line.span, "this assembly has more than {} labels, the limit", mostLabels);
                return {};
            }
            data.push_back(
                {DataLine::Kind::Label, std::string(rest.substr(0, length)), spanOf(rest.substr(0, length))});
            rest = trim(rest.substr(length + 1));
        }
        const auto argument = argumentOf(".incbin", rest);
        if (!argument)
            continue;
        if (++includes > mostIncludes) {
            diagnostics.error(line.span, "this assembly has more than {} '.incbin' lines, the limit",
                              mostIncludes);
            return {};
        }
        if (const auto path = quotedIn(*argument))
            data.push_back({DataLine::Kind::Include, std::string(*path), spanOf(*path),
                            files.find(file.folder(), *path)});
        else
            diagnostics.error(spanOf(rest), "'.incbin' needs a path in double quotes");
    }
    return data;
}

} // namespace diorama::wla
