#include "exporters/tiled/xml_tag.h"

#include <algorithm>

namespace diorama::tiled {

void XmlTag::scan(FileId file, std::string_view text, std::uint32_t offset) {
    std::size_t at = offset + 1;
    const auto takeName = [&] {
        const auto start = at;
        while (!isBlank(text[at]) && text[at] != '=' && text[at] != '/' && text[at] != '>')
            ++at;
        return text.substr(start, at - start);
    };
    name = takeName();
    attributes.clear();
    while (true) {
        attributesEnd = static_cast<std::uint32_t>(at);
        while (isBlank(text[at]))
            ++at;
        if (text[at] == '/' || text[at] == '>')
            break;
        const auto attribute = takeName();
        while (text[at] != '"' && text[at] != '\'')
            ++at;
        const char quote = text[at++];
        const auto start = at;
        bool isLiteral = true;
        for (; text[at] != quote; ++at)
            isLiteral = isLiteral && text[at] >= ' ' && text[at] <= '~' && text[at] != '&';
        auto& added = attributes.emplace_back();
        added.name = attribute;
        added.value = spanBetween(file, start, at++);
        added.isLiteral = isLiteral;
    }
    closesItself = text[at] == '/';
    end = static_cast<std::uint32_t>(at + (closesItself ? 2 : 1));
}

const XmlAttribute* XmlTag::find(std::string_view attribute) const {
    const auto found = std::ranges::find(attributes, attribute, &XmlAttribute::name);
    return found == attributes.end() ? nullptr : &*found;
}

} // namespace diorama::tiled
