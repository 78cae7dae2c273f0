#include "exporters/tiled/utf8.h"
#include "exporters/tiled/writer.h"
#include "exporters/tiled/xml_tag.h"

#include <algorithm>
#include <array>

namespace diorama::tiled {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr auto npos = std::string_view::npos;

/// Tiled's order for the attributes of an object.
std::ptrdiff_t rankOf(std::string_view attribute) {
    static constexpr std::string_view order[] = {"id", "template", "name", "type", "class", "gid", "x", "y"};
    return std::ranges::find(order, attribute) - std::begin(order);
}

struct ChildEdit {
    std::vector<Span> removed;
    /// Each goes before the child that begins at its offset.
    std::vector<std::pair<std::uint32_t, std::string>> inserted;
    std::vector<std::string> appended;

    bool adds() const { return !inserted.empty() || !appended.empty(); }
};

/// A lead is the line end and indent before an element; it is empty in a file on one line.
class XmlWriter : public Writer {
public:
    XmlWriter(const Map& map, const Layer* layer) : map_(map), text_(*map.text), layer_(layer) {
        const auto root = tagAt(map.span);
        quote_ = text_[root.attributes.front().value.end()];
        outerLead_ = leadAfter(root);
        if (const auto lineEnd = outerLead_.rfind('\n'); lineEnd != npos)
            step_ = outerLead_.substr(lineEnd + 1);
        objectLead_ = !layer                   ? outerLead_ + step_
                      : layer->objects.empty() ? leadOf(layer->span.offset) + step_
                                               : leadOf(layer->objects.back().span.offset);
        if (const auto close = text_.find("/>"); close != npos && text_[close - 1] == ' ')
            selfClose_ = " />";
    }

    void revise(const Object& object, const Revision& revision, Patches& out) const override {
        const auto tag = tagAt(object.span);
        for (const auto& member : revision.members)
            setAttribute(tag, member.key, member.text, out);
        const auto own = ownProperties(object);
        const auto edit = reviseProperties(object, revision, out);
        if (!edit.adds() && edit.removed.empty())
            return;
        if (!object.propertyList.file) {
            const auto list = propertyList(edit.appended, leadOf(object.span.offset) + step_);
            const auto firstChild = static_cast<std::uint32_t>(text_.find('<', tag.end));
            const bool hasChild = !tag.closesItself && text_[firstChild + 1] != '/';
            editChildren(
                object.span, leadOf(object.span.offset) + step_,
                hasChild ? ChildEdit{.inserted = {{firstChild, list}}} : ChildEdit{.appended = {list}}, out);
        } else if (!edit.adds() && leavesNothing(object.propertyList, edit)) {
            editChildren(object.span, "", {.removed = {object.propertyList}}, out);
        } else {
            editChildren(object.propertyList,
                         own.empty() ? leadOf(object.propertyList.offset) + step_
                                     : leadOf(own.back().span.offset),
                         edit, out);
        }
    }

    std::string newObject(const Revision& revision) const override {
        std::string attributes;
        for (const auto& member : revision.members)
            attributes += attribute(member.key, member.text);
        std::vector<std::string> properties;
        for (const auto& property : revision.properties)
            properties.push_back(propertyText(property));
        std::vector<std::string> children;
        if (!properties.empty())
            children.push_back(propertyList(properties, objectLead_ + step_));
        return element("object", attributes, children, objectLead_);
    }

    void editObjects(std::span<const std::size_t> removed, std::span<const std::string> added,
                     Patches& out) const override {
        ChildEdit edit{.appended = {added.begin(), added.end()}};
        for (const auto index : removed)
            edit.removed.push_back(layer_->objects[index].span);
        editChildren(layer_->span, objectLead_, edit, out);
    }

    void addLayer(std::uint32_t id, const std::string& name, std::span<const std::string> objects,
                  Patches& out) const override {
        const auto attributes = attribute("id", std::to_string(id)) + attribute("name", name);
        editChildren(map_.span, outerLead_,
                     {.appended = {element("objectgroup", attributes, objects, outerLead_)}}, out);
    }

    void addTiles(const Tileset& tileset, const std::map<std::uint32_t, Revision>& tiles,
                  Patches& out) const override {
        const auto lead = leadAfter(tagAt(tileset.span));
        ChildEdit edit;
        for (const auto& [id, revision] : tiles) {
            std::vector<std::string> properties;
            for (const auto& property : revision.properties)
                properties.push_back(propertyText(property));
            auto text = element("tile", attribute("id", std::to_string(id)),
                                std::array{propertyList(properties, lead + step_)}, lead);
            if (const auto next = tileAfter(tileset, id); next < tileset.tiles.size())
                edit.inserted.emplace_back(tileset.tiles[next].span.offset, std::move(text));
            else
                edit.appended.push_back(std::move(text));
        }
        editChildren(tileset.span, lead, edit, out);
    }

private:
    XmlTag tagAt(Span element) const {
        XmlTag tag;
        tag.scan(map_.file, text_, element.offset);
        return tag;
    }

    Span between(std::size_t start, std::size_t end) const { return spanBetween(map_.file, start, end); }
    std::size_t blanksBefore(std::size_t offset) const {
        return text_.find_last_not_of(blanks, offset - 1) + 1;
    }

    std::string leadOf(std::size_t offset) const {
        const auto start = blanksBefore(offset);
        const auto gap = text_.substr(start, offset - start);
        const auto lineEnd = gap.rfind('\n');
        if (lineEnd == npos)
            return std::string(gap);
        return std::string(gap.substr(lineEnd - (lineEnd > 0 && gap[lineEnd - 1] == '\r')));
    }

    /// Of whatever follows the start tag; a root that closes itself has nothing there.
    std::string leadAfter(const XmlTag& tag) const {
        return leadOf(std::min(text_.find('<', tag.end), text_.size()));
    }

    Span withLead(Span element) const {
        return between(element.offset - leadOf(element.offset).size(), element.end());
    }

    std::string escaped(std::string_view text, char quote) const {
        std::string xml;
        for (const auto codes = decodeUtf8(text).value(); const auto code : codes)
            if (code == '&' || code == '<' || code == '>')
                xml += code == '&' ? "&amp;" : code == '<' ? "&lt;" : "&gt;";
            else if (code == static_cast<char32_t>(quote))
                xml += quote == '"' ? "&quot;" : "&apos;";
            else if (code < ' ' || (code >= 0x80 && !map_.isUtf8))
                xml += fmt::format("&#{};", std::uint32_t{code});
            else
                appendUtf8(xml, code);
        return xml;
    }

    std::string attribute(std::string_view name, std::string_view text) const {
        return fmt::format(" {0}={1}{2}{1}", name, quote_, escaped(text, quote_));
    }

    std::string element(std::string_view name, std::string_view attributes,
                        std::span<const std::string> children, const std::string& lead) const {
        auto xml = fmt::format("<{}{}{}", name, attributes, children.empty() ? selfClose_ : ">");
        for (const auto& child : children)
            xml.append(lead).append(step_).append(child);
        return children.empty() ? xml : fmt::format("{}{}</{}>", xml, lead, name);
    }

    std::string propertyText(const NewProperty& property) const {
        const auto type = property.type.empty() ? "" : attribute("type", property.type);
        return element("property",
                       attribute("name", property.name) + type + attribute("value", *property.text), {}, "");
    }

    std::string propertyList(std::span<const std::string> properties, const std::string& lead) const {
        return element("properties", "", properties, lead);
    }

    void setAttribute(const XmlTag& tag, std::string_view name, std::string_view text, Patches& out) const {
        if (const auto* old = tag.find(name)) {
            out.push_back({old->value, escaped(text, text_[old->value.end()])});
            return;
        }
        auto place = static_cast<std::size_t>(tag.name.data() - text_.data()) + tag.name.size();
        for (const auto& other : tag.attributes)
            if (rankOf(other.name) < rankOf(name))
                place = other.value.end() + 1;
        out.push_back({between(place, place), attribute(name, text)});
    }

    /// Patches the values that exist, and returns what is left to do to the list.
    ChildEdit reviseProperties(const Object& object, const Revision& revision, Patches& out) const {
        const auto own = ownProperties(object);
        ChildEdit edit;
        for (const auto& property : revision.properties) {
            const auto* old = findProperty(object.properties, property.name);
            if (!property.text) {
                for (const auto& other : own)
                    if (other.name == property.name)
                        edit.removed.push_back(other.span);
            } else if (old && old->span.file == map_.file) {
                if (const auto tag = tagAt(old->span); tag.find("value"))
                    setAttribute(tag, "value", *property.text, out);
                else
                    out.push_back({between(tag.attributesEnd, old->span.end()),
                                   attribute("value", *property.text).append(selfClose_)});
            } else if (const auto place = sortedPlace(own, property.name, &Property::name);
                       place < own.size()) {
                edit.inserted.emplace_back(own[place].span.offset, propertyText(property));
            } else {
                edit.appended.push_back(propertyText(property));
            }
        }
        std::ranges::sort(edit.removed);
        return edit;
    }

    /// Whether the removals take all that the element holds, comments included.
    bool leavesNothing(Span parent, const ChildEdit& edit) const {
        std::size_t at = tagAt(parent).end;
        for (const auto& child : edit.removed) {
            if (text_.find_first_not_of(blanks, at) != child.offset)
                return false;
            at = child.end();
        }
        return text_.substr(text_.find_first_not_of(blanks, at)).starts_with("</");
    }

    void editChildren(Span parent, const std::string& lead, const ChildEdit& edit, Patches& out) const {
        const auto tag = tagAt(parent);
        std::string appended;
        for (const auto& child : edit.appended)
            appended.append(lead).append(child);
        if (tag.closesItself) {
            out.push_back({between(tag.attributesEnd, tag.end),
                           fmt::format(">{}{}</{}>", appended, leadOf(parent.offset), tag.name)});
            return;
        }
        if (!edit.adds() && leavesNothing(parent, edit)) {
            out.push_back({between(tag.attributesEnd, parent.end()), std::string(selfClose_)});
            return;
        }
        for (const auto& child : edit.removed)
            out.push_back({withLead(child), ""});
        for (const auto& [offset, child] : edit.inserted) {
            const auto place = withLead(between(offset, offset)).offset;
            out.push_back({between(place, place), lead + child});
        }
        const auto endTag = text_.rfind('<', parent.end() - 1);
        if (endTag == tag.end)
            appended += leadOf(parent.offset);
        if (const auto place = blanksBefore(endTag); !appended.empty())
            out.push_back({between(place, place), appended});
    }

    const Map& map_;
    std::string_view text_;
    const Layer* layer_;
    char quote_ = '"';
    std::string_view selfClose_ = "/>";
    /// One level of indent.
    std::string step_;
    /// Of the map's own children, and of the layer's objects.
    std::string outerLead_;
    std::string objectLead_;
};

} // namespace

std::unique_ptr<Writer> xmlWriter(const Map& map, const Layer* layer) {
    return std::make_unique<XmlWriter>(map, layer);
}

} // namespace diorama::tiled
