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
        const auto close = text.find(text[at], at + 1);
        attributes.push_back({attribute, spanBetween(file, at + 1, close)});
        at = close + 1;
    }
    closesItself = text[at] == '/';
    end = static_cast<std::uint32_t>(at + (closesItself ? 2 : 1));
}

const XmlAttribute* XmlTag::find(std::string_view attribute) const {
    const auto found = std::ranges::find(attributes, attribute, &XmlAttribute::name);
    return found == attributes.end() ? nullptr : &*found;
}

} // namespace diorama::tiled
