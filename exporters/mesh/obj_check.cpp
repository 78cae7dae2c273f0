#include "exporters/mesh/obj_check.h"

#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/base/words.h"
#include "exporters/mesh/raw_scene.h"

#include <algorithm>

namespace diorama {
namespace {

bool isNumber(std::string_view word) {
    // Some exporters follow the user's locale.
    std::string text(word);
    std::ranges::replace(text, ',', '.');
    return parseReal(text).has_value();
}

} // namespace

std::string tidiedObj(std::string_view text) {
    std::string tidy;
    for (const auto span : lineSpans({}, text))
        if (const auto line = trim(text.substr(span.offset, span.length)); !line.starts_with('#'))
            tidy.append(line) += '\n';
    return tidy;
}

void checkObj(FileId file, std::string_view text, Diagnostics& diagnostics) {
    std::int64_t vertices = 0;
    std::size_t triangles = 0;
    std::pair<std::int64_t, Span> highest;
    const auto fail = [&](Span line, std::string_view cause) { diagnostics.error(line, "{}", cause); };
    for (const auto line : lineSpans(file, text)) {
        if (line.length > limits::megabyte)
            return fail(line, "this line is longer than 1 MB, the limit");
        const auto words = wordsBeforeComment(text.substr(line.offset, line.length));
        if (words.empty())
            continue;
        vertices += words[0] == "v" ? 1 : 0;
        if (words.back().ends_with('\\'))
            continue;
        if (words[0] == "v" && (words.size() < 4 || !std::all_of(&words[1], &words[3] + 1, isNumber)))
            return fail(line, "a vertex needs three numbers");
        if (words[0] != "f")
            continue;
        if (words.size() < 4)
            return fail(line, "a face needs three corners or more");
        triangles += words.size() - 3;
        if (triangles > mostMeshTriangles)
            return fail(line,
                        fmt::format("this mesh has more than {} triangles, the limit", mostMeshTriangles));
        for (const auto corner : std::span(words).subspan(1)) {
            const auto index = parseInteger(corner.substr(0, corner.find('/'))).value_or(0);
            if (index == 0 || index < -vertices)
                return fail(line, fmt::format("'{}' is not the number of a vertex", corner));
            if (index > highest.first)
                highest = {index, line};
        }
    }
    if (highest.first > vertices)
        fail(highest.second,
             fmt::format("this face uses vertex {}, but there are only {}", highest.first, vertices));
}

} // namespace diorama
