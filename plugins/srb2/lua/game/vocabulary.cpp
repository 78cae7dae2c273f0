#include "plugins/srb2/lua/game/vocabulary.h"

#include "plugins/srb2/definitions/stock_table.h"
#include "plugins/srb2/lua/library/standard.h"
#include "plugins/srb2/runtime/world.h"

#include <algorithm>
#include <set>

namespace diorama::srb2::lua {
namespace {

Value doNothing(Call&) {
    return Value::none();
}

void addLacking(Library& library) {
    static const auto signatures = [] {
        std::vector<std::string> all;
        for (const auto& row : stockTable("functions"))
            all.push_back(row.front().text + "(...)");
        return all;
    }();
    std::set<std::string_view> running;
    for (const auto& native : library.natives)
        running.insert(native.name());
    for (const auto& signature : signatures)
        if (const Native native{signature, "One of the game's functions. In the preview it does nothing.",
                                doNothing};
            !running.contains(native.name()))
            library.add({&native, 1});
}

void fill(Vocabulary& made) {
    auto& library = made.library;
    for (const auto functions :
         {basicFunctions(), stringFunctions(), tableFunctions(), numberFunctions(), easingFunctions(),
          loadingFunctions(), objectFunctions(), playerFunctions(), mapFunctions(), searchFunctions()})
        library.add(functions);
    addLacking(library);
    for (const auto& group :
         {std::vector{globalsClass(), objectClass()}, playerClasses(), mapClasses(), tableClasses()})
        for (const auto& each : group)
            made.classes[static_cast<std::size_t>(each.kind)] = each;
    for (std::size_t kind = 0; kind < kindCount; ++kind)
        for (const auto& field : made.classes[kind].fields) {
            const auto word = library.addWord(field.name);
            made.fields[kind].resize(library.words.size());
            made.fields[kind][word] = &field;
            if (static_cast<Kind>(kind) == Kind::Object)
                library.access[word] = field.access;
        }
    for (auto& byWord : made.fields)
        byWord.resize(library.words.size());
    library.record = {offsetof(Mobj, self.id), offsetof(Mobj, removed), offsetof(Mobj, customFields)};
}

} // namespace

void addKept(Class& owner, std::string_view names, Value initial) {
    while (!names.empty()) {
        const auto name = names.substr(0, names.find(' '));
        names.remove_prefix(std::min(name.size() + 1, names.size()));
        owner.fields.push_back(
            {.name = name, .help = "The preview keeps it, and does not use it.", .initial = initial});
    }
}

bool Vocabulary::isLacking(const Native& native) {
    return native.run == doNothing;
}

const Vocabulary& vocabulary() {
    static const auto all = [] {
        auto made = std::make_unique<Vocabulary>();
        fill(*made);
        return made;
    }();
    return *all;
}

void addVocabulary(Symbols& symbols) {
    using Is = Symbol::Kind;
    std::set<std::string> libraries;
    for (const auto& native : vocabulary().library.natives) {
        const auto name = native.name();
        const auto dot = name.find('.');
        const std::string owner(dot == std::string_view::npos ? "" : name.substr(0, dot));
        if (name != native.signature)
            symbols.push_back({std::string(name.substr(dot + 1)),
                               Is::Function,
                               std::string(native.signature),
                               {},
                               owner,
                               "",
                               std::string(native.help)});
        if (!owner.empty() && libraries.insert(owner).second)
            symbols.push_back({owner, Is::Variable, owner, {}, "", owner, "A table of functions."});
    }
    for (const auto& each : vocabulary().classes) {
        const std::string owner(each.name);
        const bool isGlobal = each.kind == Kind::Globals;
        // The keys of the two tables are listed with SOC's.
        if (each.fields.empty() || each.kind == Kind::Type || each.kind == Kind::State)
            continue;
        if (!isGlobal)
            symbols.push_back({owner, Is::Type, owner});
        for (const auto& field : each.fields)
            if (const std::string name(field.name); !field.help.empty())
                symbols.push_back({name,
                                   isGlobal ? Is::Variable : Is::Member,
                                   isGlobal ? name : owner + '.' + name,
                                   {},
                                   owner,
                                   std::string(field.type),
                                   std::string(field.help)});
    }
}

} // namespace diorama::srb2::lua
