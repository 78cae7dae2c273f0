#include "plugins/galaxy/types/object_database.h"

#include "core/base/limits.h"
#include "core/base/numbers.h"

#include <nlohmann/json.hpp>

namespace diorama::galaxy {
namespace {

using Json = nlohmann::json;

/// The library has no limits of its own, and its tree takes up to thirty times the text.
constexpr std::size_t mostBytes = 16 * limits::megabyte;
constexpr int deepestNesting = 200;
/// Each object has a copy of its class's parameters.
constexpr std::size_t mostCopiedBytes = 128 * limits::megabyte;

/// Why the database is not used, as the middle of a sentence.
struct Refusal {
    std::size_t offset = 0;
    std::string cause;
};

void checkForm(std::string_view text) {
    if (text.size() > mostBytes)
        throw Refusal{0, fmt::format("is larger than {} MB, the limit", mostBytes / limits::megabyte)};
    if (text.substr(0, 4).find('\0') != std::string_view::npos)
        throw Refusal{0, "is UTF-16, not UTF-8"};
    int depth = 0;
    bool isInString = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        isInString = isInString != (text[at] == '"');
        if (isInString)
            at += text[at] == '\\' ? 1 : 0;
        else
            depth += (text[at] == '[' || text[at] == '{') - (text[at] == ']' || text[at] == '}');
        if (depth > deepestNesting)
            throw Refusal{at, fmt::format("is nested more than {} deep, the limit", deepestNesting)};
    }
}

/// About what a copy takes.
std::size_t weightOf(const Json& json) {
    if (!json.is_structured())
        return sizeof(Json) + (json.is_string() ? json.get_ref<const std::string&>().size() : 0);
    std::size_t weight = sizeof(Json);
    for (const auto& [key, value] : json.items())
        weight += key.size() + weightOf(value);
    return weight;
}

/// Null where it has no such member, which reads as an empty list.
const Json& memberOf(const Json& object, const char* name) {
    static const Json nothing;
    const auto found = object.find(name);
    return found == object.end() ? nothing : *found;
}

std::string textOf(const Json& object, const char* name) {
    const auto& member = memberOf(object, name);
    return member.is_string() ? member.get<std::string>() : "";
}

int gamesOf(const Json& object) {
    const auto& games = memberOf(object, "Games");
    return games.is_number_integer() ? games.get<int>() : 3;
}

/// The database writes a rail's columns with capitals, and calls `CommonPath_ID` "Rail".
std::string columnFor(std::string parameter) {
    if (parameter.starts_with("Path_arg") || parameter.starts_with("Point_arg"))
        parameter[0] = 'p';
    return parameter == "Rail" ? "CommonPath_ID" : parameter;
}

FieldSchema meaningOf(const std::string& name, const Json& parameter) {
    FieldSchema meaning{.name = columnFor(name),
                        .kind =
                            textOf(parameter, "Type") == "Bitfield" ? FieldKind::Flags : FieldKind::Choice,
                        .help = textOf(parameter, "Description"),
                        .label = textOf(parameter, "Name")};
    for (const auto& value : memberOf(parameter, "Values"))
        if (const auto number = parseInteger(textOf(value, "Value")))
            meaning.names.push_back({textOf(value, "Notes"), *number});
    return meaning;
}

std::vector<FieldSchema> meaningsOf(const Json& objectClass, const std::string& object, int game) {
    std::vector<FieldSchema> meanings;
    for (const auto& [name, parameter] : memberOf(objectClass, "Parameters").items()) {
        const auto& only = memberOf(parameter, "Exclusives");
        if ((gamesOf(parameter) >> game & 1) != 0 &&
            (only.empty() || std::find(only.begin(), only.end(), object) != only.end()))
            meanings.push_back(meaningOf(name, parameter));
    }
    return meanings;
}

void readObjects(ObjectDatabase& database, const Json& root) {
    std::map<std::string, std::string> categories;
    for (const auto& category : memberOf(root, "Categories"))
        categories[textOf(category, "Key")] = textOf(category, "Description");
    std::map<std::string, const Json*> classes;
    for (const auto& objectClass : memberOf(root, "Classes"))
        classes[textOf(objectClass, "InternalName")] = &objectClass;
    std::size_t copiedBytes = 0;
    const auto copy = [&](std::size_t bytes) {
        copiedBytes += bytes;
        if (copiedBytes > mostCopiedBytes)
            throw Refusal{0, fmt::format("gives its objects more than {} MB of descriptions, the limit",
                                         mostCopiedBytes / limits::megabyte)};
    };
    for (const auto& object : memberOf(root, "Objects")) {
        const auto name = textOf(object, "InternalName");
        KnownObject known{textOf(object, "Name"),
                          textOf(object, "Notes"),
                          categories[textOf(object, "Category")],
                          {textOf(object, "ListSMG1"), textOf(object, "ListSMG2")},
                          gamesOf(object)};
        copy(sizeof(known) + known.category.size());
        for (const int game : {0, 1}) {
            const auto* objectClass = classes[textOf(object, game == 0 ? "ClassNameSMG1" : "ClassNameSMG2")];
            if (!objectClass)
                continue;
            const auto& parameters = memberOf(*objectClass, "Parameters");
            copy(weightOf(parameters) + parameters.size() * sizeof(FieldSchema));
            known.meanings[game] = meaningsOf(*objectClass, name, game);
        }
        if (!name.empty())
            database.objects.emplace(name, std::move(known));
    }
}

std::shared_ptr<const ObjectDatabase> readDatabase(FileId file, const Bytes& bytes) {
    auto database = std::make_shared<ObjectDatabase>(ObjectDatabase{bytes});
    try {
        checkForm(*bytes);
        readObjects(*database, Json::parse(*bytes));
        if (database->objects.empty())
            database->problems.warning({file}, "this object database lists no Objects, so it is not used");
    } catch (const Refusal& refusal) {
        database->objects.clear();
        database->problems.warning({file, static_cast<std::uint32_t>(refusal.offset)},
                                   "the object database {}, so it is not used", refusal.cause);
    } catch (const Json::parse_error& error) {
        database->problems.warning({file, static_cast<std::uint32_t>(error.byte - 1)},
                                   "the object database is not valid JSON here, so it is not used");
    } catch (const Json::exception&) {
        database->problems.warning(
            {file}, "the object database has a number that is out of range, so it is not used");
    }
    return database;
}

} // namespace

std::shared_ptr<const ObjectDatabase>
findObjectDatabase(const Project& project, const FileReader& files,
                   const std::shared_ptr<const ObjectDatabase>& previous, Diagnostics& diagnostics) {
    std::vector<FileId> candidates;
    std::ranges::copy_if(project.files, std::back_inserter(candidates),
                         [](FileId file) { return file.extension() == ".json"; });
    const auto first = project.manifest || project.files.empty() ? project.manifest : project.files.front();
    for (const std::string_view folder : {first.folder(), std::string_view(project.root)})
        if (!folder.empty())
            candidates.emplace_back(fmt::format("{}/objectdb.json", folder));
    for (const auto file : candidates) {
        if (const auto bytes = files.read(file)) {
            auto database = previous && previous->bytes == bytes ? previous : readDatabase(file, bytes);
            diagnostics.append(database->problems);
            return database;
        }
    }
    return nullptr;
}

} // namespace diorama::galaxy
