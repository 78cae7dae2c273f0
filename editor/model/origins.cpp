#include "editor/model/origins.h"

#include "editor/model/qt_text.h"

#include <algorithm>

namespace diorama::editor {

QStringList typesSharing(const OpenLevel& open, const std::string& type, const Origin& origin) {
    const auto takesIt = [&](const Shape& shape) {
        return std::ranges::any_of(shape.dimensions, [&](const Dimension& dimension) {
            return dimension.origin.kind == origin.kind && dimension.origin.span == origin.span;
        });
    };
    QStringList titles;
    if (origin.kind == Origin::Kind::Literal)
        for (const auto& other : open.survey().types)
            if (other.key != type && std::ranges::any_of(other.look.shapes, takesIt))
                titles << toQt(other.title);
    return titles;
}

QString otherUses(const Origin& origin, const FileReader& files) {
    constexpr qsizetype mostNamed = 4;
    if (origin.uses.size() < 2)
        return {};
    QStringList places;
    for (const auto use : origin.uses)
        if (places.size() < mostNamed && !places.contains(placeOf(use, files)))
            places << placeOf(use, files);
    return QString("%1 is used %2 times: %3%4")
        .arg(toQt(origin.constant), QString::number(origin.uses.size()), places.join(", "),
             std::ssize(origin.uses) > mostNamed ? ", …" : "");
}

QString sourceLine(Span span, const FileReader& files) {
    constexpr std::size_t longest = 200;
    const auto bytes = span.file ? files.read(span.file) : nullptr;
    if (!bytes || span.offset >= bytes->size())
        return {};
    const std::string_view text = *bytes;
    const auto start = text.substr(0, span.offset).rfind('\n') + 1;
    return toQt(text.substr(start, std::min(text.find('\n', start) - start, longest))).simplified();
}

} // namespace diorama::editor
