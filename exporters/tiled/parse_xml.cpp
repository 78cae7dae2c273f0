#include "exporters/tiled/xml_tag.h"

#include "core/base/large_memory.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "exporters/tiled/allowance.h"

#include <expat.h>

#include <exception>

namespace diorama::tiled {
namespace {

enum class Element : std::uint8_t {
    Document,
    Map,
    Template,
    Tileset,
    Tile,
    Group,
    TileLayer,
    ObjectLayer,
    ImageLayer,
    Data,
    InData,
    Object,
    ObjectProperties,
    TileProperties,
    Property,
    Other,
};

struct OpenElement {
    Element element = Element::Document;
    std::uint32_t start = 0;
    std::uint32_t contentStart = 0;
    bool closesItself = false;
    /// For a layer or a group, its place in the map.
    std::size_t layer = 0;
};

class XmlParser {
public:
    XmlParser(Map& map, Content content, Allowances& allowances)
        : map_(map), content_(content), allowances_(allowances),
          isMarked_(byteOrderMarkLength(*map.text) != 0),
          expat_(XML_ParserCreate(isMarked_ ? "UTF-8" : nullptr), XML_ParserFree) {}

    void parse() {
        if (!expat_)
            throw std::bad_alloc();
        auto* expat = expat_.get();
        XML_SetUserData(expat, this);
        XML_SetElementHandler(expat, handler<&XmlParser::open>, handler<&XmlParser::close>);
        XML_SetCharacterDataHandler(expat, handler<&XmlParser::addText>);
        XML_SetXmlDeclHandler(expat, handler<&XmlParser::declare>);
        XML_SetStartDoctypeDeclHandler(expat, handler<&XmlParser::checkDoctype>);
        static_assert(limits::textBytes <= INT32_MAX);
        const auto& text = *map_.text;
        auto* copy = static_cast<char*>(XML_GetBuffer(expat, static_cast<int>(text.size())));
        if (!copy)
            throw std::bad_alloc();
        preferLargePages(copy, text.size());
        text.copy(copy, text.size());
        if (XML_ParseBuffer(expat, static_cast<int>(text.size()), XML_TRUE) == XML_STATUS_OK)
            return;
        if (thrown_)
            std::rethrow_exception(thrown_);
        throw ParseError{{map_.file, here()}, causeOf(XML_GetErrorCode(expat))};
    }

private:
    std::string causeOf(XML_Error code) const {
        if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ||
            code == XML_ERROR_PARTIAL_CHAR)
            return "the file ends before its elements are closed; it has been cut short";
        if (code == XML_ERROR_UNKNOWN_ENCODING || code == XML_ERROR_INCORRECT_ENCODING)
            return "the file cannot be read in the encoding that it declares; save it as UTF-8";
        if (code == XML_ERROR_INVALID_TOKEN && here() < map_.text->size() &&
            ((*map_.text)[here()] & 0x80) != 0)
            return "this byte is not UTF-8, or not allowed here; save the file as UTF-8";
        return fmt::format("this is not XML: {}", XML_ErrorString(code));
    }

    /// An exception must not pass through Expat's C frames.
    template <auto Method, class... Arguments>
    static void handler(void* self, Arguments... arguments) {
        auto& parser = *static_cast<XmlParser*>(self);
        try {
            if (!parser.thrown_)
                (parser.*Method)(arguments...);
        } catch (...) {
            parser.thrown_ = std::current_exception();
            XML_StopParser(parser.expat_.get(), XML_FALSE);
        }
    }

    std::uint32_t here() const {
        return static_cast<std::uint32_t>(std::max<XML_Index>(XML_GetCurrentByteIndex(expat_.get()), 0));
    }

    void declare(const char* /*version*/, const char* encoding, int /*standalone*/) {
        map_.isUtf8 = isMarked_ || !encoding || equalsIgnoringCase(encoding, "UTF-8");
    }

    /// An element that an entity brings in would have no bytes of its own to edit.
    void checkDoctype(const char* /*name*/, const char* /*system*/, const char* /*id*/, int hasDeclarations) {
        if (hasDeclarations)
            throw ParseError{{map_.file, here(), 1},
                             "declarations in a DOCTYPE are not supported; save the file again with Tiled"};
    }

    void open(const char* /*name*/, const char** attributes) {
        const auto start = here();
        if (stack_.size() > deepestNesting)
            throw ParseError{{map_.file, start, 1}, "this is nested too deeply"};
        tag_.scan(map_.file, *map_.text, start);
        attributes_ = attributes;
        const auto element = enter(start);
        stack_.push_back({element, start, tag_.end, tag_.closesItself, map_.layers.size() - 1});
    }

    Member attribute(std::size_t index) const {
        const auto& [name, value, isLiteral] = tag_.attributes[index];
        return {name,
                isLiteral ? std::string_view(map_.text->data() + value.offset, value.length)
                          : attributes_[2 * index + 1],
                value};
    }

    std::optional<Member> attribute(std::string_view name) const {
        const auto* found = tag_.find(name);
        if (!found)
            return std::nullopt;
        return attribute(static_cast<std::size_t>(found - tag_.attributes.data()));
    }

    template <class Target>
    Element fill(Target& target, Element element) {
        for (std::size_t index = 0; index < tag_.attributes.size(); ++index)
            assign(target, attribute(index));
        return element;
    }

    Object& lastObject() { return map_.layers.back().objects.back(); }
    Span tagStart() const { return {map_.file, here(), 1}; }

    template <class Item>
    Element add(std::vector<Item>& items, Allowance& allowance, Element element) {
        allowance.take(tagStart());
        return fill(items.emplace_back(), element);
    }

    /// With two, an edit could not tell which to change.
    Element onlyOne(Span earlier, Element element) const {
        if (earlier.file)
            throw ParseError{tagStart(),
                             fmt::format("this is a second <{}>; join it to the first", tag_.name)};
        return element;
    }

    Element enter(std::uint32_t start) {
        const auto name = tag_.name;
        switch (stack_.back().element) {
        case Element::Document: return enterRoot(start);
        case Element::Map:
            return name == "tileset" ? add(map_.tilesets, allowances_.tilesets, Element::Tileset)
                                     : enterLayer();
        case Element::Group: return enterLayer();
        case Element::Tileset: return enterTilesetPart();
        case Element::Tile:
            return name == "properties"
                       ? onlyOne(map_.tilesets.back().tiles.back().propertyList, Element::TileProperties)
                       : Element::Other;
        case Element::TileLayer:
            return name == "data" ? fill(map_.layers.back(), onlyOne(map_.layers.back().data, Element::Data))
                                  : Element::Other;
        case Element::Data:
            if (name == "tile") {
                const auto gid = attribute("gid");
                map_.layers.back().gids.push_back(gid ? countOf(*gid) : 0);
            }
            return Element::InData;
        case Element::InData:
            if (name == "tile" && !map_.infinite.value)
                throw ParseError{tagStart(), "a <tile> must stand directly in its layer's <data>"};
            return Element::InData;
        case Element::Template:
        case Element::ObjectLayer:
            return name == "object" ? fill(allowances_.addObject(map_.layers.back().objects, tagStart(),
                                                                 map_.text->size()),
                                           Element::Object)
                                    : Element::Other;
        case Element::Object:
            return name == "properties" ? onlyOne(lastObject().propertyList, Element::ObjectProperties)
                                        : Element::Other;
        case Element::ObjectProperties: return enterProperty(lastObject().properties);
        case Element::TileProperties: return enterProperty(map_.tilesets.back().tiles.back().properties);
        default: return Element::Other;
        }
    }

    Element enterRoot(std::uint32_t start) {
        const std::string_view wanted = content_ == Content::Map       ? "map"
                                        : content_ == Content::Tileset ? "tileset"
                                                                       : "template";
        if (tag_.name != wanted)
            throw ParseError{spanBetween(map_.file, start, tag_.end),
                             fmt::format("this is not a Tiled {}: it begins with <{}>", wanted, tag_.name)};
        if (content_ == Content::Map)
            return fill(map_, Element::Map);
        if (content_ == Content::Tileset)
            return fill(map_.tilesets.emplace_back(), Element::Tileset);
        map_.layers.emplace_back();
        return Element::Template;
    }

    Element enterLayer() {
        const auto addLayer = [&](Layer::Kind kind, Element element) {
            allowances_.layers.take(tagStart());
            // The stack holds the document, the map and then the groups.
            const auto depth = static_cast<int>(stack_.size()) - 2;
            return fill(map_.layers.emplace_back(Layer{.kind = kind, .depth = depth}), element);
        };
        return tag_.name == "layer"         ? addLayer(Layer::Kind::Tiles, Element::TileLayer)
               : tag_.name == "objectgroup" ? addLayer(Layer::Kind::Objects, Element::ObjectLayer)
               : tag_.name == "imagelayer"  ? addLayer(Layer::Kind::Image, Element::ImageLayer)
               : tag_.name == "group"       ? addLayer(Layer::Kind::Group, Element::Group)
                                            : Element::Other;
    }

    Element enterTilesetPart() {
        auto& tileset = map_.tilesets.back();
        if (tag_.name == "tile")
            return add(tileset.tiles, allowances_.tiles, Element::Tile);
        if (tag_.name == "image") {
            if (const auto source = attribute("source"))
                tileset.image = {std::string(source->text), source->span};
            if (const auto colour = attribute("trans"))
                tileset.transparentColour = colourOf(*colour);
        }
        return Element::Other;
    }

    Element enterProperty(std::vector<Property>& properties) {
        if (tag_.name != "property")
            return Element::Other;
        property_ = &allowances_.addProperty(properties, tagStart());
        return fill(*property_, Element::Property);
    }

    /// Tiled writes a value of several lines as the element's text.
    bool takesText() const {
        return stack_.back().element == Element::Property && !property_->text.span.file &&
               property_->type.empty();
    }

    void addText(const char* text, int length) {
        if (takesText())
            property_->text.value.append(text, static_cast<std::size_t>(length));
    }

    void close(const char* /*name*/) {
        const auto& open = stack_.back();
        const auto contentEnd = open.closesItself ? open.contentStart : here();
        const auto endTagLength = open.closesItself ? 0 : XML_GetCurrentByteCount(expat_.get());
        const auto whole = spanBetween(map_.file, open.start, contentEnd + endTagLength);
        const auto content = spanBetween(map_.file, open.contentStart, contentEnd);
        switch (open.element) {
        case Element::Map: map_.span = whole; break;
        case Element::Tileset: map_.tilesets.back().span = whole; break;
        case Element::Group:
        case Element::TileLayer:
        case Element::ObjectLayer:
        case Element::ImageLayer: map_.layers[open.layer].span = whole; break;
        case Element::Data: map_.layers.back().data = content; break;
        case Element::Tile: map_.tilesets.back().tiles.back().span = whole; break;
        case Element::TileProperties: map_.tilesets.back().tiles.back().propertyList = whole; break;
        case Element::Object: lastObject().span = whole; break;
        case Element::ObjectProperties: lastObject().propertyList = whole; break;
        case Element::Property:
            property_->span = whole;
            if (takesText())
                property_->text.span = content;
            break;
        default: break;
        }
        stack_.pop_back();
    }

    Map& map_;
    Content content_;
    Allowances& allowances_;
    /// A byte order mark overrules the declaration, which may still say UTF-16.
    bool isMarked_;
    std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> expat_;
    std::exception_ptr thrown_;
    std::vector<OpenElement> stack_{1};
    XmlTag tag_;
    const char** attributes_ = nullptr;
    Property* property_ = nullptr;
};

} // namespace

void parseXml(Map& map, Content content, Allowances& allowances) {
    XmlParser(map, content, allowances).parse();
}

} // namespace diorama::tiled
