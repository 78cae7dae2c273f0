#include "plugins/sm64/files/rewrite.h"

#include "core/base/text_file.h"
#include "core/c/written/source_text.h"
#include "core/level/blame.h"
#include "core/level/validate.h"
#include "core/level/values.h"
#include "plugins/sm64/checkout/usual_models.h"
#include "plugins/sm64/files/read.h"
#include "plugins/sm64/files/spelling.h"

#include <algorithm>
#include <cmath>

namespace diorama::sm64 {
namespace {

std::string textIn(const Changes& changes, std::string_view field) {
    const auto found = changes.find(field);
    return found == changes.end() ? "" : formatValue(found->second);
}

std::uint32_t parameterAfter(const Changes& changes, std::int64_t before) {
    auto parameter = static_cast<std::uint32_t>(integerIn(changes, "bhvParam", before));
    for (int shift = 32; const auto field : byteFields) {
        shift -= 8;
        const auto byte = static_cast<std::uint32_t>(integerIn(changes, field, parameter >> shift & 0xFF));
        parameter = (parameter & ~(0xFFU << shift)) | byte << shift;
    }
    return parameter;
}

/// The two bytes that a macro object keeps.
std::uint32_t macroParameter(std::uint32_t parameter) {
    return (parameter >> 16 & 0xFF) | (parameter & 0xFF00);
}

/// Empty if the object can keep this parameter. `preset` may be null.
std::optional<std::string_view> whyUnfitParameter(std::uint32_t parameter, bool isMacro,
                                                  const Preset* preset) {
    if ((parameter & ~(isMacro ? 0xFFFF00U : 0xFF0000U)) != 0)
        return isMacro ? "a macro object has only the second and third bytes"
                       : "a special object has only the second byte";
    if (isMacro && preset && preset->param != 0 && preset->param != static_cast<int>(parameter >> 16))
        return "its preset decides the second byte";
    return std::nullopt;
}

std::int64_t specialYaw(std::int64_t degrees) {
    return std::lround(static_cast<double>(degrees) * 256 / 360) & 0xFF;
}

std::string modelName(const Level& level, std::int64_t model) {
    const auto& names = level.findSchema("model")->names;
    const auto found = std::ranges::find(names, model, &NamedValue::value);
    return found == names.end() ? fmt::format("0x{:02X}", model) : found->name;
}

std::string_view kindName(EntryKind kind) {
    constexpr std::array names{"an OBJECT", "a macro object", "a special object", "a water box", "MARIO_POS"};
    return names[static_cast<std::size_t>(kind)];
}

class Rewriter {
public:
    Rewriter(const Level& level, const Placement& placement, Diagnostics& diagnostics)
        : level_(level), placement_(placement), entry_(entryOf(level, placement)),
          text_(placement.span.file, *readingOf(level).texts.at(placement.span.file)),
          diagnostics_(diagnostics) {}

    Patches rewrite(const Changes& changes) {
        for (const auto& [field, value] : changes) {
            const auto* old = placement_.find(field);
            const auto* schema = level_.findSchema(field);
            const bool isUnknown =
                argumentFor(entry_, field) && !argumentFor(entry_, field)->value && numberOf(value);
            if ((old ? old->value == value : !schema || schema->fallback == value) && !isUnknown)
                continue;
            if (!old)
                refuse(field, fmt::format("{} has none", kindName(entry_.kind)));
            else if (!field.starts_with("bhvParam"))
                set(field, value, changes);
        }
        if (const auto* old = placement_.find("bhvParam")) {
            const auto before = std::get<std::int64_t>(old->value);
            if (const auto parameter = parameterAfter(changes, before); parameter != before)
                setParameter(parameter);
        }
        return std::move(patches_);
    }

private:
    void refuse(std::string_view field, std::string_view reason) {
        auto& error = diagnostics_.error(placement_.span, "cannot set {} of {}: {}", field,
                                         objectName(level_, placement_), reason);
        blame(error, placement_, field);
    }

    void replace(std::string_view field, std::string text) {
        patches_.push_back({argumentFor(entry_, field)->span, std::move(text)});
    }

    /// Turns the command into the longer macro that also takes this argument.
    void extend(std::string_view suffix, std::string_view label, std::string_view argument) {
        const auto& command = *entry_.command;
        const auto file = command.span.file;
        const bool isLabelled = text_.at(command.span).find("/*") != std::string_view::npos;
        patches_.push_back({{file, command.span.offset + static_cast<std::uint32_t>(command.name.size())},
                            std::string(suffix)});
        patches_.push_back(
            {{file, command.arguments.back().span.end()},
             isLabelled ? fmt::format(", /*{}*/ {}", label, argument) : fmt::format(", {}", argument)});
    }

    void set(const std::string& field, const Value& value, const Changes& changes) {
        const auto* argument = argumentFor(entry_, field);
        const auto number = integerIn(changes, field);
        if (field == typeField || field == "preset") {
            if (field == "preset" || textIn(changes, "preset").empty())
                setBehavior(field, formatValue(value));
        } else if (field == "acts" && !argument) {
            extend("_WITH_ACTS", field, spellActs(number));
        } else if (!argument) {
            refuse(field, "its preset decides that");
        } else if (field == "acts" || field == "model") {
            replace(field, field == "acts" ? spellActs(number) : modelName(level_, number));
        } else if (field == "area" || (field == "angleY" && argumentFor(entry_, "preset"))) {
            replace(field, spellNumber(text_.at(argument->span),
                                       entry_.kind == EntryKind::Special ? specialYaw(number) : number));
        } else {
            replace(field, spellCoordinate(*argument, text_.at(argument->span), number));
        }
    }

    void setBehavior(std::string_view field, const std::string& name) {
        if (entry_.kind == EntryKind::Object)
            return isIdentifier(name) && name != waterType
                       ? replace(field, name)
                       : refuse(field, fmt::format("'{}' is not the name of a behaviour", name));
        if (!argumentFor(entry_, "preset"))
            return refuse(field, fmt::format("{} has no behaviour", kindName(entry_.kind)));
        const auto& facts = *readingOf(level_).layout.facts;
        const auto& presets = entry_.kind == EntryKind::Macro ? facts.macroPresets : facts.specialPresets;
        const auto* old = entry_.preset;
        const auto found = std::ranges::find_if(presets, [&](const Preset& preset) {
            return (field == "preset" ? preset.name : preset.behavior) == name &&
                   (!old || preset.extraValues() == old->extraValues());
        });
        if (found == presets.end())
            return refuse(field,
                          fmt::format("no preset of this kind is '{}'; place an OBJECT instead", name));
        replace("preset", found->name);
    }

    void setParameter(std::uint32_t parameter) {
        const auto* argument = argumentFor(entry_, "bhvParam");
        const auto old = argument ? text_.at(argument->span) : "";
        if (entry_.kind == EntryKind::Object)
            return replace("bhvParam", spellParameter(*argument, old, parameter));
        if (const auto reason = whyUnfitParameter(parameter, entry_.kind == EntryKind::Macro, entry_.preset))
            return refuse("bhvParam", *reason);
        if (argument)
            return replace("bhvParam", spellNumber(old, macroParameter(parameter)));
        const auto& whole = *readingOf(level_).texts.at(placement_.span.file);
        const bool isOlder = readingOf(level_).isHacker || whole.find("_WITH_BEH_PARAM") != std::string::npos;
        extend(isOlder ? "_WITH_BEH_PARAM" : "_WITH_BHV_PARAM", isOlder ? "behParam" : "bhvParam",
               std::to_string(macroParameter(parameter)));
    }

    const Level& level_;
    const Placement& placement_;
    const Entry& entry_;
    SourceText text_;
    Diagnostics& diagnostics_;
    Patches patches_;
};

/// That of another object of the type, or else the one that the game usually gives it.
std::int64_t usualModel(const Level& level, const std::string& type) {
    for (const auto& placement : level.placements)
        if (const auto* model = placement.type == type ? placement.find("model") : nullptr)
            return std::get<std::int64_t>(model->value);
    const auto& facts = readingOf(level).layout.facts;
    const auto usual = usualModelsOf(facts);
    if (const auto model = usual->ofBehavior.find(type); model != usual->ofBehavior.end())
        return facts->constant(model->second).value_or(0);
    const auto preset = std::ranges::find(facts->macroPresets, type, &Preset::behavior);
    return preset == facts->macroPresets.end() ? 0 : preset->model;
}

/// Many constants share a number, so the one that goes with the behaviour is preferred.
std::string modelNameFor(const Level& level, const std::string& type, std::int64_t model) {
    const auto& facts = readingOf(level).layout.facts;
    const auto usual = usualModelsOf(facts);
    const auto name = usual->ofBehavior.find(type);
    return name != usual->ofBehavior.end() && facts->constant(name->second) == model
               ? name->second
               : modelName(level, model);
}

/// Comments name the arguments, unless the level's own objects do without.
bool labelsArguments(const Level& level) {
    const auto& reading = readingOf(level);
    for (const auto& entry : reading.layout.entries)
        if (const auto span = entry.command->span;
            entry.command->isInPlace && entry.kind == EntryKind::Object)
            return reading.texts.at(span.file)->substr(span.offset, span.length).find("/*") !=
                   std::string::npos;
    return true;
}

class CommandWriter {
public:
    CommandWriter(const Level& level, const Changes& fields)
        : level_(level), fields_(fields), isLabelled_(labelsArguments(level)),
          parameter_(parameterAfter(fields, 0)) {}

    NewCommand object(const std::string& type) {
        add("model", modelNameFor(level_, type, integerIn(fields_, "model", usualModel(level_, type))));
        add("pos", numbers({"x", "y", "z"}));
        add("angle", numbers({"angleX", "angleY", "angleZ"}));
        add("bhvParam", fmt::format("0x{:08X}", parameter_));
        add("bhv", type);
        const auto usual = std::get<std::int64_t>(level_.findSchema("acts")->fallback);
        const auto acts = integerIn(fields_, "acts", usual);
        if (acts != usual)
            add("acts", spellActs(acts));
        return finish(EntryKind::Object, acts == usual ? "OBJECT" : "OBJECT_WITH_ACTS");
    }

    NewCommand macroObject(const Preset& preset) {
        add("preset", preset.name);
        add("yaw", numbers({"angleY"}));
        add("pos", numbers({"x", "y", "z"}));
        const auto parameter = macroParameter(parameter_);
        if (parameter == 0 || parameter == static_cast<std::uint32_t>(preset.param))
            return finish(EntryKind::Macro, "MACRO_OBJECT");
        add("bhvParam", std::to_string(parameter));
        return finish(EntryKind::Macro, readingOf(level_).isHacker ? "MACRO_OBJECT_WITH_BEH_PARAM"
                                                                   : "MACRO_OBJECT_WITH_BHV_PARAM");
    }

    NewCommand specialObject(const Preset& preset) {
        constexpr std::array names{"SPECIAL_OBJECT", "SPECIAL_OBJECT_WITH_YAW",
                                   "SPECIAL_OBJECT_WITH_YAW_AND_PARAM"};
        add("preset", preset.name);
        add("pos", numbers({"x", "y", "z"}));
        if (preset.extraValues() > 0)
            add("yaw", std::to_string(specialYaw(integerIn(fields_, "angleY"))));
        if (preset.extraValues() > 1)
            add("bhvParam2", std::to_string(parameter_ >> 16 & 0xFF));
        return finish(EntryKind::Special, names.at(preset.extraValues()));
    }

    NewCommand water() const {
        return {EntryKind::Water, fmt::format("COL_WATER_BOX(0, {})", numbers({"x", "z", "x2", "z2", "y"}))};
    }

    NewCommand start() {
        add("area", std::to_string(integerIn(fields_, "area",
                                             std::get<std::int64_t>(level_.findSchema("area")->fallback))));
        add("yaw", numbers({"angleY"}));
        add("pos", numbers({"x", "y", "z"}));
        return finish(EntryKind::Start, "MARIO_POS");
    }

private:
    std::string numbers(std::initializer_list<std::string_view> fields) const {
        std::vector<std::string> values;
        for (const auto field : fields)
            values.push_back(std::to_string(integerIn(fields_, field)));
        return joinList(values);
    }

    void add(std::string_view label, const std::string& text) {
        arguments_.push_back(isLabelled_ ? fmt::format("/*{}*/ {}", label, text) : text);
    }

    NewCommand finish(EntryKind kind, std::string_view name) const {
        return {kind, fmt::format("{}({})", name, joinList(arguments_))};
    }

    const Level& level_;
    const Changes& fields_;
    bool isLabelled_;
    std::uint32_t parameter_;
    std::vector<std::string> arguments_;
};

} // namespace

std::int64_t integerIn(const Changes& changes, std::string_view field, std::int64_t otherwise) {
    const auto found = changes.find(field);
    const auto* number = found == changes.end() ? nullptr : std::get_if<std::int64_t>(&found->second);
    return number ? *number : otherwise;
}

const Entry& entryOf(const Level& level, const Placement& placement) {
    return readingOf(level).layout.entries[&placement - level.placements.data()];
}

Patches rewriteCommand(const Level& level, const Placement& placement, const Changes& changes,
                       Diagnostics& diagnostics) {
    return Rewriter(level, placement, diagnostics).rewrite(changes);
}

std::optional<NewCommand> newCommand(const Level& level, const Changes& fields, Diagnostics& diagnostics) {
    const auto type = textIn(fields, typeField);
    const auto given = textIn(fields, "preset");
    const std::string_view presetName = given.empty() ? type : given;
    const auto& facts = *readingOf(level).layout.facts;
    CommandWriter writer(level, fields);
    const auto* macro = findPreset(facts.macroPresets, presetName);
    const auto* preset = macro ? macro : findPreset(facts.specialPresets, presetName);
    if (preset && preset->extraValues() < 3) {
        const auto parameter = parameterAfter(fields, 0);
        // A second byte of 0 leaves it to the preset.
        auto reason = whyUnfitParameter(parameter, macro, parameter >> 16 != 0 ? preset : nullptr);
        if (!macro && parameter != 0 && preset->extraValues() < 2)
            reason = "its preset takes none";
        if (!reason)
            return macro ? writer.macroObject(*preset) : writer.specialObject(*preset);
        diagnostics
            .error({}, "cannot add a {} whose bhvParam is 0x{:08X}: {}", presetName, parameter, *reason)
            .field = "bhvParam";
        return std::nullopt;
    }
    if (given.empty() && isIdentifier(type))
        return type == waterType ? writer.water() : type == startType ? writer.start() : writer.object(type);
    diagnostics.error({}, "cannot add an object: '{}' is not the name of {}", presetName,
                      given.empty() ? "a behaviour" : "a preset that a macro can place");
    return std::nullopt;
}

} // namespace diorama::sm64
