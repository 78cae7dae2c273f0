// Where the parts of a start tag lie, which Expat does not say.
#pragma once

#include "exporters/tiled/parse.h"

namespace diorama::tiled {

struct XmlAttribute {
    std::string_view name;
    /// Inside the quotes.
    Span value;
    /// Its bytes mean themselves in any encoding: it has only printable ASCII, and no reference.
    bool isLiteral = false;
};

struct XmlTag {
    std::string_view name;
    std::vector<XmlAttribute> attributes;
    /// Just past the last attribute, or the name.
    std::uint32_t attributesEnd = 0;
    std::uint32_t end = 0;
    bool closesItself = false;

    /// The tag at `offset` must be well formed.
    void scan(FileId file, std::string_view text, std::uint32_t offset);
    const XmlAttribute* find(std::string_view attribute) const;
};

} // namespace diorama::tiled
