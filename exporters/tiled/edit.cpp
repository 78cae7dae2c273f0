#include "exporters/tiled/edit.h"

#include "core/base/numbers.h"
#include "exporters/tiled/utf8.h"
#include "exporters/tiled/writer.h"

#include <algorithm>

namespace diorama::tiled {
namespace {

std::string_view textAt(const Map& map, Span span) {
    return std::string_view(*map.text).substr(span.offset, span.length);
}

/// XML has no spelling for the others, and Tiled may save any map as XML.
const std::string& writable(const std::string& text, Span place) {
    const auto codes = decodeUtf8(text);
    const auto isForbidden = [](char32_t code) {
        return (code < ' ' && !isBlank(static_cast<char>(code))) || code == 0xFFFE || code == 0xFFFF;
    };
    if (!codes || std::ranges::any_of(*codes, isForbidden))
        throw ParseError{place, "a map's text must be UTF-8, with no control characters"};
    return text;
}

/// As `std::to_string` spells one, and too short to overflow.
bool isShortWholeNumber(std::string_view text) {
    const auto digits = text.substr(text.starts_with('-') ? 1 : 0);
    return !digits.empty() && digits.size() < 10 && (digits[0] != '0' || text == "0") &&
           std::ranges::all_of(digits, [](char letter) { return letter >= '0' && letter <= '9'; });
}

std::string fittedTo(const Property& property, const std::string& text) {
    const auto refuse = [&](std::string_view wanted) {
        return ParseError{property.span,
                          fmt::format("the property '{}' must be {}, not '{}'", property.name, wanted, text)};
    };
    if (property.type == "int" || property.type == "object") {
        const auto number = parseInteger(text);
        if (!number || *number < INT32_MIN || *number > INT32_MAX)
            throw refuse("a whole number");
        return std::to_string(*number);
    }
    if (property.type == "float") {
        const auto number = parseReal(text);
        if (!number)
            throw refuse("a number");
        return fmt::format("{}", *number);
    }
    if (property.type == "bool" && text != "true" && text != "false")
        throw refuse("true or false");
    if (property.type == "class" || property.type == "list")
        throw refuse("edited in Tiled");
    return text;
}

class LayerEditor {
public:
    LayerEditor(const Map& map, const Layer* layer, const LayerEdit& edit)
        : map_(map), layer_(layer), edit_(edit),
          writer_(map.format == Format::Json ? jsonWriter(map, layer, edit.longestJsonString)
                                             : xmlWriter(map, layer)) {}

    Patches patches() {
        for (const auto& [index, change] : edit_.changes)
            if (const auto& object = layer_->objects[index]; !patchNumbers(object, change))
                writer_->revise(object, revisionOf(object, change), out_);
        auto removed = edit_.removals;
        std::ranges::sort(removed);
        const auto added = additions();
        if (layer_ && (!removed.empty() || !added.empty()))
            writer_->editObjects(removed, added, out_);
        else if (!added.empty())
            addLayer(added);
        return std::move(out_);
    }

private:
    /// Whether the map's own text has a value there, quoted as a number or a string of digits would be.
    bool takesDigits(Span value, bool isString) const {
        if (value.file != map_.file)
            return false;
        const char before = (*map_.text)[value.offset - 1];
        return (before == '"' || before == '\'') == (isString || map_.format == Format::Xml);
    }

    /// A move only puts whole numbers where others stand, which takes no second look at the object's text.
    /// False, with no patches, if the change does more.
    bool patchNumbers(const Object& object, const ObjectChange& change) {
        const auto countBefore = out_.size();
        const auto put = [&](Span value, bool isString, std::string digits) {
            out_.push_back({value, std::move(digits)});
            return takesDigits(value, isString);
        };
        const auto putProperty = [&](const PropertyChange& property) {
            const auto* old = findProperty(object.properties, property.name);
            return old && property.text && isShortWholeNumber(*property.text) &&
                   (old->type.empty() || old->type == "int") &&
                   property.text->size() < edit_.longestJsonString &&
                   (*property.text == old->text.value ||
                    put(old->text.span, old->type.empty(), *property.text));
        };
        if (!change.name && !change.type &&
            (!change.x || put(object.x.span, false, std::to_string(*change.x))) &&
            (!change.y || put(object.y.span, false, std::to_string(*change.y))) &&
            std::ranges::all_of(change.properties, putProperty))
            return true;
        out_.resize(countBefore);
        return false;
    }

    /// Tiled 1.9 alone calls it `class`.
    std::string_view typeKey(const Object& object) const {
        const auto* example = &object;
        if (layer_ && object.type.span.file != map_.file)
            if (const auto typed = std::ranges::find(
                    layer_->objects, map_.file, [](const Object& other) { return other.type.span.file; });
                typed != layer_->objects.end())
                example = &*typed;
        if (example->type.span.file != map_.file)
            return map_.version.value == "1.9" ? "class" : "type";
        const auto keyEnd = map_.text->find_last_not_of(" \t\r\n\"':=", example->type.span.offset - 1);
        return (*map_.text)[keyEnd] == 's' ? "class" : "type";
    }

    Revision revisionOf(const Object& object, const ObjectChange& change) const {
        Revision revision;
        if (change.name && *change.name != object.name.value)
            revision.members.push_back({"name", writable(*change.name, object.span)});
        if (change.type && *change.type != object.type.value)
            revision.members.push_back({typeKey(object), writable(*change.type, object.span)});
        if (change.x)
            revision.members.push_back({"x", std::to_string(*change.x), true});
        if (change.y)
            revision.members.push_back({"y", std::to_string(*change.y), true});
        for (const auto& [name, text] : change.properties) {
            const auto* old = findProperty(object.properties, name);
            if (old && !text && old->span.file != map_.file)
                throw ParseError{
                    object.templatePath.span,
                    fmt::format("the property '{}' comes from this template; remove it there", name)};
            if (!text && old)
                revision.properties.push_back({name});
            else if (text && !old)
                revision.properties.push_back(
                    {writable(name, object.span), "", writable(*text, object.span)});
            else if (text && *text != old->text.value)
                revision.properties.push_back({writable(name, old->span), writable(old->type, old->span),
                                               fittedTo(*old, writable(*text, old->span))});
        }
        std::ranges::sort(revision.properties, {}, &NewProperty::name);
        return revision;
    }

    /// Takes `count` ids, above those in use even if the counter has fallen behind.
    std::uint32_t takeIds(const Located<std::uint32_t>& counter, std::uint32_t highest, std::size_t count) {
        const auto first = std::max<std::uint64_t>(counter.value, std::uint64_t{highest} + 1);
        if (first + count > INT32_MAX)
            throw ParseError{counter.span.file ? counter.span : map_.span, "the map has run out of ids"};
        if (counter.span.length != 0)
            out_.push_back({counter.span, std::to_string(first + count)});
        return static_cast<std::uint32_t>(first);
    }

    std::vector<std::string> additions() {
        if (edit_.additions.empty())
            return {};
        std::uint32_t highest = 0;
        for (const auto& layer : map_.layers)
            for (const auto& object : layer.objects)
                highest = std::max(highest, object.id.value);
        auto id = takeIds(map_.nextObjectId, highest, edit_.additions.size());
        const Object blank;
        std::vector<std::string> texts;
        for (const auto& [copyOf, change] : edit_.additions) {
            const auto& original = copyOf ? layer_->objects[*copyOf] : blank;
            auto revision = revisionOf(original, change);
            revision.members.insert(revision.members.begin(), {"id", std::to_string(id++), true});
            if (!copyOf)
                for (const auto* key : {"width", "height"})
                    revision.members.push_back({key, std::to_string(edit_.newObjectSize), true});
            texts.push_back(copyOf ? revisedCopy(original, revision) : writer_->newObject(revision));
        }
        return texts;
    }

    std::string revisedCopy(const Object& original, const Revision& revision) const {
        Patches patches;
        writer_->revise(original, revision, patches);
        std::stable_sort(patches.begin(), patches.end(),
                         [](const Patch& left, const Patch& right) { return left.span < right.span; });
        std::string text(textAt(map_, original.span));
        for (auto patch = patches.rbegin(); patch != patches.rend(); ++patch)
            text.replace(patch->span.offset - original.span.offset, patch->span.length, patch->text);
        return text;
    }

    void addLayer(std::span<const std::string> objects) {
        std::uint32_t highest = 0;
        for (const auto& layer : map_.layers)
            highest = std::max(highest, layer.id);
        writer_->addLayer(takeIds(map_.nextLayerId, highest, 1), edit_.newLayerName, objects, out_);
    }

    const Map& map_;
    const Layer* layer_;
    const LayerEdit& edit_;
    std::unique_ptr<Writer> writer_;
    Patches out_;
};

} // namespace

std::span<const Property> ownProperties(const Object& object) {
    const auto count = std::ranges::count(object.properties, object.span.file,
                                          [](const Property& property) { return property.span.file; });
    return std::span(object.properties).first(static_cast<std::size_t>(count));
}

Patches editLayer(const Map& map, const Layer* layer, const LayerEdit& edit, Diagnostics& diagnostics) {
    try {
        return LayerEditor(map, layer, edit).patches();
    } catch (const ParseError& error) {
        diagnostics.error(error.span, "{}", error.message);
        return {};
    }
}

} // namespace diorama::tiled
