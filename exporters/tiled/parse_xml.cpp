#include "exporters/tiled/xml_tag.h"

#include "core/base/text.h"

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
    XmlParser(Map& map, Content content) : map_(map), content_(content) {}

    void parse() {
        if (!expat_)
            throw std::bad_alloc();
        auto* expat = expat_.get();
        XML_SetUserData(expat, this);
        XML_SetElementHandler(expat, handler<&XmlParser::open>, handler<&XmlParser::close>);
        XML_SetCharacterDataHandler(expat, handler<&XmlParser::addText>);
        XML_SetXmlDeclHandler(expat, handler<&XmlParser::declare>);
        XML_SetStartDoctypeDeclHandler(expat, handler<&XmlParser::checkDoctype>);
        if (XML_Parse(expat, map_.text->data(), static_cast<int>(map_.text->size()), XML_TRUE) ==
            XML_STATUS_OK)
            return;
        if (thrown_)
            std::rethrow_exception(thrown_);
        const auto code = XML_GetErrorCode(expat);
        const bool cutShort = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ||
                              code == XML_ERROR_PARTIAL_CHAR;
        throw ParseError{{map_.file, here()},
                         cutShort ? "the file ends before its elements are closed; it has been cut short"
                                  : fmt::format("this is not XML: {}", XML_ErrorString(code))};
    }

private:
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
        map_.isUtf8 = !encoding || equalsIgnoringCase(encoding, "UTF-8");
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
        return {tag_.attributes[index].name, attributes_[2 * index + 1], tag_.attributes[index].value};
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

    Element enter(std::uint32_t start) {
        const auto name = tag_.name;
        switch (stack_.back().element) {
        case Element::Document: return enterRoot(start);
        case Element::Map:
            return name == "tileset" ? fill(map_.tilesets.emplace_back(), Element::Tileset) : enterLayer();
        case Element::Group: return enterLayer();
        case Element::Tileset: return enterTilesetPart();
        case Element::Tile: return name == "properties" ? Element::TileProperties : Element::Other;
        case Element::TileLayer:
            return name == "data" ? fill(map_.layers.back(), Element::Data) : Element::Other;
        case Element::Data:
            if (name == "tile") {
                const auto gid = attribute("gid");
                map_.layers.back().gids.push_back(gid ? countOf(*gid) : 0);
            }
            return Element::Other;
        case Element::Template:
        case Element::ObjectLayer:
            return name == "object" ? fill(map_.layers.back().objects.emplace_back(), Element::Object)
                                    : Element::Other;
        case Element::Object: return name == "properties" ? Element::ObjectProperties : Element::Other;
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
        const auto add = [&](Layer::Kind kind, Element element) {
            // The stack holds the document, the map and then the groups.
            const auto depth = static_cast<int>(stack_.size()) - 2;
            return fill(map_.layers.emplace_back(Layer{.kind = kind, .depth = depth}), element);
        };
        return tag_.name == "layer"         ? add(Layer::Kind::Tiles, Element::TileLayer)
               : tag_.name == "objectgroup" ? add(Layer::Kind::Objects, Element::ObjectLayer)
               : tag_.name == "imagelayer"  ? add(Layer::Kind::Image, Element::ImageLayer)
               : tag_.name == "group"       ? add(Layer::Kind::Group, Element::Group)
                                            : Element::Other;
    }

    Element enterTilesetPart() {
        auto& tileset = map_.tilesets.back();
        if (tag_.name == "tile")
            return fill(tileset.tiles.emplace_back(), Element::Tile);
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
        properties.reserve(2);
        property_ = &properties.emplace_back();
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
    std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> expat_{XML_ParserCreate(nullptr),
                                                                        XML_ParserFree};
    std::exception_ptr thrown_;
    std::vector<OpenElement> stack_{1};
    XmlTag tag_;
    const char** attributes_ = nullptr;
    Property* property_ = nullptr;
};

} // namespace

void parseXml(Map& map, Content content) {
    XmlParser(map, content).parse();
}

} // namespace diorama::tiled
