#include "exporters/tiled/json_cursor.h"
#include "exporters/tiled/json_list.h"
#include "exporters/tiled/utf8.h"
#include "exporters/tiled/writer.h"

#include <algorithm>
#include <map>

namespace diorama::tiled {
namespace {

struct JsonMember {
    std::string key;
    /// With any quotes.
    Span value;
};

struct JsonObject {
    std::vector<JsonMember> members;
    /// Each from its key to the end of its value.
    std::vector<Span> items;

    /// The last with that key, or one past the end.
    std::size_t indexOf(std::string_view key) const {
        const auto found = std::ranges::find(members.rbegin(), members.rend(), key, &JsonMember::key);
        return found == members.rend() ? members.size()
                                       : static_cast<std::size_t>(members.rend() - found - 1);
    }
};

/// Keys with their values as JSON, in Tiled's order.
using Literals = std::map<std::string_view, std::string>;

template <class Range>
std::vector<Span> spansOf(const Range& items) {
    std::vector<Span> spans;
    spans.reserve(items.size());
    for (const auto& item : items)
        spans.push_back(item.span);
    return spans;
}

/// The layouts of an array, and of the objects in it.
struct Nesting {
    JsonLayout list;
    JsonLayout item;
};

class JsonWriter : public Writer {
public:
    JsonWriter(const Map& map, const Layer* layer, std::size_t longestString)
        : map_(map), text_(*map.text), layer_(layer), longestString_(longestString) {
        for (const auto& outer : map.layers)
            if (outer.depth == 0)
                layerSpans_.push_back(outer.span);
    }

    void revise(const Object& object, const Revision& revision, Patches& out) const override {
        const auto parsed = objectAt(object.span);
        Literals added;
        for (const auto& member : revision.members)
            if (const auto index = parsed.indexOf(member.key); index < parsed.members.size())
                out.push_back({parsed.members[index].value, literal(member)});
            else
                added[member.key] = literal(member);
        JsonListEdit edit;
        const auto properties = reviseProperties(object, revision, out);
        if (!properties.empty() && !object.propertyList.file) {
            added["properties"] = propertyList(revision);
        } else if (properties.empties(ownProperties(object).size())) {
            edit.removals.push_back(parsed.indexOf("properties"));
        } else if (!properties.empty()) {
            const auto spans = spansOf(ownProperties(object));
            editJsonList(object.propertyList, spans,
                         JsonLayout::of(text_, object.propertyList, spans, style().properties.list),
                         properties, out);
        }
        for (const auto& [key, value] : added)
            edit.insertions.emplace_back(sortedPlace(parsed.members, key, &JsonMember::key),
                                         member(key, value));
        if (!edit.empty())
            editJsonList(object.span, parsed.items,
                         JsonLayout::of(text_, object.span, parsed.items, style().objects.item), edit, out);
    }

    std::string newObject(const Revision& revision) const override {
        Literals members = {{"name", quoted("")}, {"rotation", "0"}, {"visible", "true"}};
        for (const auto& member : revision.members)
            members[member.key] = literal(member);
        if (!revision.properties.empty())
            members["properties"] = propertyList(revision);
        return objectText(members, style().objects.item);
    }

    void editObjects(std::span<const std::size_t> removed, std::span<const std::string> added,
                     Patches& out) const override {
        if (!layer_->objectList.file) {
            const auto parsed = objectAt(layer_->span);
            const auto objects = member("objects", style().objects.list.enclose('[', added, ']'));
            editJsonList(layer_->span, parsed.items, JsonLayout::of(text_, layer_->span, parsed.items, {}),
                         {{}, {{sortedPlace(parsed.members, "objects", &JsonMember::key), objects}}}, out);
            return;
        }
        JsonListEdit edit{{removed.begin(), removed.end()}};
        for (const auto& text : added)
            edit.insertions.emplace_back(layer_->objects.size(), text);
        editJsonList(layer_->objectList, spansOf(layer_->objects), style().objects.list, edit, out);
    }

    void addLayer(std::uint32_t id, const std::string& name, std::span<const std::string> objects,
                  Patches& out) const override {
        const Literals members = {{"draworder", quoted("topdown")},
                                  {"id", std::to_string(id)},
                                  {"name", quoted(name)},
                                  {"objects", style().objects.list.enclose('[', objects, ']')},
                                  {"opacity", "1"},
                                  {"type", quoted("objectgroup")},
                                  {"visible", "true"},
                                  {"x", "0"},
                                  {"y", "0"}};
        editJsonList(map_.layerList, layerSpans_, style().layers.list,
                     {{}, {{layerSpans_.size(), objectText(members, style().layers.item)}}}, out);
    }

    void addTiles(const Tileset& tileset, const std::map<std::uint32_t, Revision>& tiles,
                  Patches& out) const override {
        const auto spans = spansOf(tileset.tiles);
        const auto layouts = nestingOf(tileset.tileList, spans, style().objects);
        JsonListEdit edit;
        std::vector<std::string> texts;
        for (const auto& [id, revision] : tiles) {
            texts.push_back(objectText({{"id", std::to_string(id)}, {"properties", propertyList(revision)}},
                                       layouts.item));
            edit.insertions.emplace_back(tileAfter(tileset, id), texts.back());
        }
        if (tileset.tileList.file)
            return editJsonList(tileset.tileList, spans, layouts.list, edit, out);
        const auto parsed = objectAt(tileset.span);
        editJsonList(tileset.span, parsed.items, JsonLayout::of(text_, tileset.span, parsed.items, {}),
                     {{},
                      {{sortedPlace(parsed.members, "tiles", &JsonMember::key),
                        member("tiles", layouts.list.enclose('[', texts, ']'))}}},
                     out);
    }

private:
    struct Style {
        std::string colon = ":";
        bool escapesSlashes = false;
        bool escapesUnicode = false;
        Nesting layers;
        Nesting objects;
        Nesting properties;
    };

    JsonObject objectAt(Span span) const {
        JsonObject parsed;
        JsonCursor cursor(map_.file, text_, span.offset);
        cursor.object([&](std::string_view key, Span keySpan) {
            parsed.members.push_back({std::string(key), cursor.skip()});
            parsed.items.push_back(spanBetween(map_.file, keySpan.offset - 1, cursor.offset()));
        });
        return parsed;
    }

    /// Reads only the first member, because a later one may hold the whole map.
    JsonLayout objectLayout(Span span, const JsonLayout& usual) const {
        const auto first = text_.find('"', span.offset);
        if (first >= span.end())
            return usual;
        JsonCursor cursor(map_.file, text_, first);
        cursor.skip();
        cursor = JsonCursor(map_.file, text_, text_.find(':', cursor.offset()) + 1);
        const auto firstEnd = cursor.skip().end();
        std::vector<Span> items = {spanBetween(map_.file, first, firstEnd)};
        if (cursor.peek() == ',')
            items.push_back(spanBetween(map_.file, text_.find('"', firstEnd),
                                        text_.find_last_not_of(" \t\r\n", span.end() - 2) + 1));
        return JsonLayout::of(text_, span, items, usual);
    }

    Nesting nestingOf(Span list, std::span<const Span> items, const Nesting& usual) const {
        return items.empty() ? usual
                             : Nesting{JsonLayout::of(text_, list, items, usual.list),
                                       objectLayout(items.back(), usual.item)};
    }

    /// Each level copies an example in the file, or else is laid out as the level above, one step further in.
    Style measureStyle() const {
        Style style{.escapesSlashes = text_.find("\\/") != std::string_view::npos,
                    .escapesUnicode = text_.find("\\u") != std::string_view::npos};
        const auto colon = text_.find(':', map_.span.offset);
        const auto keyEnd = text_.rfind('"', colon) + 1;
        if (const auto gap = text_.substr(keyEnd, text_.find_first_not_of(" :", colon) - keyEnd);
            gap.find_first_not_of(" :") == std::string_view::npos)
            style.colon = gap;
        const auto root = objectLayout(map_.span, {});
        const JsonLayout flat{"", root.breaksLines() ? ", " : root.separator, ""};
        style.layers = nestingOf(map_.layerList, layerSpans_, {flat, flat});
        const auto indent = style.layers.item.indent();
        const std::string step(indent.substr(std::min(root.indent().size(), indent.size())));
        const auto below = [&](const Nesting& outer, int levels) {
            if (outer.item.breaksLines())
                return Nesting{outer.list.indentedBy(step, levels), outer.item.indentedBy(step, levels)};
            return Nesting{{"", outer.item.separator, ""}, outer.item};
        };
        style.objects = below(style.layers, layer_ ? layer_->depth + 1 : 1);
        if (layer_)
            style.objects = nestingOf(layer_->objectList, spansOf(layer_->objects), style.objects);
        style.properties = below(style.objects, 1);
        for (const auto& object : layer_ ? std::span(layer_->objects) : std::span<const Object>())
            if (const auto own = ownProperties(object); !own.empty()) {
                style.properties = nestingOf(object.propertyList, spansOf(own), style.properties);
                break;
            }
        return style;
    }

    /// A move needs none of it.
    const Style& style() const {
        if (!style_)
            style_ = measureStyle();
        return *style_;
    }

    std::string quoted(std::string_view text) const {
        constexpr std::u32string_view special = U"\"\\\n\r\t";
        std::string json = "\"";
        for (const auto codes = decodeUtf8(text).value(); const auto code : codes)
            if (const auto index = special.find(code); index != std::u32string_view::npos)
                json.append({'\\', "\"\\nrt"[index]});
            else if (code == '/' && style().escapesSlashes)
                json += "\\/";
            else if (code < 0x80 || !style().escapesUnicode)
                appendUtf8(json, code);
            else if (code < 0x10000)
                json += fmt::format("\\u{:04x}", std::uint32_t{code});
            else
                json += fmt::format("\\u{:04x}\\u{:04x}", 0xD7C0 + (code >> 10), 0xDC00 + (code & 0x3FF));
        if (json.size() > longestString_)
            throw ParseError{
                {map_.file},
                fmt::format("this text takes {} bytes, and the most is {}", json.size(), longestString_)};
        return json + '"';
    }

    std::string literal(const NewMember& member) const {
        return member.isNumber ? member.text : quoted(member.text);
    }

    std::string literal(const NewProperty& property) const {
        const auto& type = property.type;
        if (type == "int" || type == "float" || type == "bool" || type == "object")
            return *property.text;
        auto json = quoted(*property.text);
        // Readers built on cute_tiled take any string that begins so for a colour.
        return type != "color" && json[1] == '#' ? json.replace(1, 1, "\\u0023") : json;
    }

    std::string member(std::string_view key, std::string_view value) const {
        return fmt::format("\"{}\"{}{}", key, style().colon, value);
    }

    std::string objectText(const Literals& members, const JsonLayout& layout) const {
        std::vector<std::string> items;
        for (const auto& [key, value] : members)
            items.push_back(member(key, value));
        return layout.enclose('{', items, '}');
    }

    std::string propertyText(const NewProperty& property) const {
        return objectText({{"name", quoted(property.name)},
                           {"type", quoted(property.type.empty() ? "string" : property.type)},
                           {"value", literal(property)}},
                          style().properties.item);
    }

    std::string propertyList(const Revision& revision) const {
        std::vector<std::string> items;
        for (const auto& property : revision.properties)
            items.push_back(propertyText(property));
        return style().properties.list.enclose('[', items, ']');
    }

    /// Patches the values that exist, and returns what is left to do to the list.
    JsonListEdit reviseProperties(const Object& object, const Revision& revision, Patches& out) const {
        const auto own = ownProperties(object);
        JsonListEdit edit;
        for (const auto& property : revision.properties) {
            const auto* old = findProperty(object.properties, property.name);
            if (!property.text) {
                for (std::size_t index = 0; index < own.size(); ++index)
                    if (own[index].name == property.name)
                        edit.removals.push_back(index);
            } else if (!old || old->span.file != map_.file) {
                edit.insertions.emplace_back(sortedPlace(own, property.name, &Property::name),
                                             propertyText(property));
            } else if (const auto parsed = objectAt(old->span);
                       parsed.indexOf("value") < parsed.members.size()) {
                out.push_back({parsed.members[parsed.indexOf("value")].value, literal(property)});
            } else {
                out.push_back({old->span, propertyText(property)});
            }
        }
        std::ranges::sort(edit.removals);
        return edit;
    }

    const Map& map_;
    std::string_view text_;
    const Layer* layer_;
    std::size_t longestString_;
    std::vector<Span> layerSpans_;
    mutable std::optional<Style> style_;
};

} // namespace

std::unique_ptr<Writer> jsonWriter(const Map& map, const Layer* layer, std::size_t longestString) {
    return std::make_unique<JsonWriter>(map, layer, longestString);
}

} // namespace diorama::tiled
