// Super Mario Galaxy's tables, archives and collision.
#include "core/base/byte_order.h"
#include "core/base/text.h"
#include "exporters/rarc/rarc.h"
#include "exporters/rarc/yaz0.h"
#include "fuzz/levels.h"
#include "plugins/galaxy/checkout/catalogue.h"
#include "plugins/galaxy/checkout/root.h"
#include "plugins/galaxy/engine.h"
#include "plugins/galaxy/files/table_kinds.h"
#include "plugins/galaxy/geometry/solids.h"
#include "plugins/galaxy/types/object_database.h"

#include <cmath>
#include <set>
#include <utility>

namespace diorama::fuzz {
namespace {

Bytes shared(std::string_view bytes) {
    return std::make_shared<const std::string>(bytes);
}

std::shared_ptr<const jmap::Table> tableOf(const std::string& name, std::string_view bytes,
                                           Diagnostics& diagnostics) {
    return jmap::readTable(FileId("/fuzzed/" + name), shared(bytes), {}, diagnostics);
}

std::string binaryOf(std::string_view csv, std::endian order) {
    Diagnostics none;
    return jmap::binaryOf(*tableOf("t.csv", csv, none), order, none).value();
}

const std::pair<std::string, std::string> stageTables[] = {
    {"ObjInfo",
     "name:String:0,l_id:Int:0,pos_x:Float:0.0,SW_A:Int:-1,SW_APPEAR:Int,CommonPath_ID:Short,GroupId:Char\n"
     "\"a,b\",0,1.5,1,-1,0,2\n\xE6\x98\x9F,1,-2,,1,-1,2\n"},
    {"PlanetObjInfo",
     "name:String;Range:Float;scale_x:Float;CommonPath_ID:Int\r\nGlobalWireGravity;1,5;1;0\r\n"},
    {"AreaObjInfo", "name:EmbeddedString,AreaShapeNo:UnsignedInt\nBloomCube,2\n"},
    {"CommonPathInfo", "name:String,closed:String,num_pnt:Int,l_id:Int\nr,CLOSE,2,0\n"},
    {"CommonPathPointInfo.0", "pnt0_x:Float,pnt1_y:Float,id:Short\n0,1,0\n2,3,1\n"},
    {"ScenarioData", "ScenarioNo:Int,ScenarioName:String,fuzzed:Int\n1,a,1\n"}};

void requireWrittenReadsBack(const jmap::Table& table) {
    Diagnostics diagnostics;
    const auto text = jmap::csvOf(table);
    // A table with a warning holds what the other form cannot.
    if (!table.warnings.all().empty())
        return;
    if (const auto bytes = jmap::binaryOf(table, table.order, diagnostics)) {
        const auto again = tableOf("t.bcsv", *bytes, diagnostics);
        require(again && again->rows == table.rows, "a binary table that we write reads back");
    }
    std::set<std::uint32_t> hashes;
    const auto isNew = [&](const jmap::Column& column) { return hashes.insert(column.hash).second; };
    if (!table.columns.empty() && std::ranges::all_of(table.columns, isNew)) {
        const auto again = tableOf("t.csv", text, diagnostics);
        require(again && again->rows == table.rows, "a CSV table that we write reads back");
    }
}

bool readsAsStageTable(const std::string& name, bool isCsv, std::string_view bytes) {
    Files files;
    Diagnostics diagnostics;
    const auto own = name + (isCsv ? ".csv" : ".bcsv");
    OpenRequest request{.paths = {files.put(own, bytes).path()}};
    const auto table = tableOf(own, bytes, diagnostics);
    if (!explained(table != nullptr, diagnostics, files))
        return false;
    requireWrittenReadsBack(*table);
    const bool isOfRail = name.starts_with("CommonPath") || name == "PlanetObjInfo";
    for (const auto& [other, text] : stageTables)
        if (other != name && isOfRail && other.starts_with("CommonPath"))
            request.paths.push_back(files.put(other + ".csv", text).path());
    return exerciseLevel(galaxy::engine(), request, files);
}

bool readsAsDatabase(std::string_view text) {
    Files files;
    Diagnostics diagnostics;
    const auto database =
        galaxy::findObjectDatabase({.files = {files.put("a.json", text)}}, files, nullptr, diagnostics);
    require(database->objects.empty() != diagnostics.all().empty(), "a database is used, or says why not");
    return explained(true, diagnostics, files) && !database->objects.empty();
}

bool readsAsFactory(std::string_view text) {
    Files files;
    files.put(galaxy::factorySource, text);
    files.put("src/Game/Scene/SceneObjHolder.cpp", text);
    return !galaxy::readCatalogue(FileId("/fuzzed"), files).creators.empty();
}

constexpr std::size_t tableChoices = 2 * std::size(stageTables);

/// The first byte chooses a table and its form, or else the object database or a checkout's factory.
bool readsAsTable(std::string_view input) {
    if (input.empty())
        return false;
    const auto choice = static_cast<unsigned char>(input[0]) % (tableChoices + 2);
    input.remove_prefix(1);
    if (choice >= tableChoices)
        return (choice == tableChoices ? readsAsDatabase : readsAsFactory)(input);
    return readsAsStageTable(stageTables[choice / 2].first, choice % 2 == 0, input);
}

std::vector<std::string> tableSeeds() {
    std::vector<std::string> seeds;
    const auto add = [&](const std::string& bytes) {
        seeds.push_back(static_cast<char>(seeds.size()) + bytes);
    };
    for (const auto& [name, text] : stageTables) {
        add(text);
        add(binaryOf(text, name == "AreaObjInfo" ? std::endian::little : std::endian::big));
    }
    add(R"({"Categories":[{"Key":"k","Description":"d"}],"Classes":[{"InternalName":"C","Parameters":{"Path_arg0":
{"Type":"Bitfield","Games":1,"Exclusives":["A"],"Values":[{"Value":"1","Notes":"n"}]}}}],
"Objects":[{"InternalName":"A","Category":"k","ClassNameSMG1":"C","Games":3}]})");
    add("#include \"a\"\nnamespace NrvA {}\nT cCreateTable[] = {{\"A\", createNameObj<B>, 0}, {\"C\", "
        "D::e}};\n"
        "case SceneObj_F: return new G(\"h\");");
    return seeds;
}

const Listed table({"jmap",
                    readsAsTable,
                    tableSeeds,
                    {"nan", "inf", "1e38", "\t", "\"\"", "[0000006E]", "dir_y:Float,", "Distant:Float,",
                     "Obj_ID:Float,", "MarioNo:Int,", "SW_AWAKE:Int,", "table:Int,", "type:String,",
                     "x:Float,", "GlobalConeGravity", "GlobalDiskTorusGravity", "GlobalPointGravity",
                     "GlobalSegmentGravity", "Bowl"}});

void requireChangeReadsBack(const Archive& archive, FileId file, const MemberChanges& changes) {
    Diagnostics diagnostics;
    const auto bytes = archive.with(changes, diagnostics);
    if (!explained(bytes.has_value(), diagnostics, Files()))
        return;
    const auto again = rarc::open(file, *bytes, diagnostics);
    require(again != nullptr, "an archive that we write reads back");
    auto wanted = changes;
    for (const auto& name : archive.members())
        if (!equalsIgnoringCase(name, changes.begin()->first))
            wanted[name] = archive.read(name, diagnostics);
    for (const auto& [name, member] : wanted) {
        const auto found = again->read(name, diagnostics);
        require(found && *found == *member, "a change reaches its member, and no other");
    }
}

bool readsAsArchive(std::string_view input) {
    Files files;
    const auto file = files.put("Zone.arc", input);
    Diagnostics diagnostics;
    require(rarc::unpackYaz0(file, rarc::packYaz0(input), diagnostics) == input, "Yaz0 comes back the same");
    const auto archive = rarc::open(file, input, diagnostics);
    if (!explained(archive != nullptr, diagnostics, files))
        return false;
    if (archive->members().empty())
        return true;
    const auto& last = archive->members().back();
    requireChangeReadsBack(*archive, file,
                           {{last, shared(std::string(archive->read(last, diagnostics)->size(), 'x'))}});
    requireChangeReadsBack(*archive, file, {{last.substr(0, last.find('/')) + "/jmp/new/file", shared("y")}});
    const auto isTable = [](const std::string& name) { return galaxy::roleOf(name).has_value(); };
    return std::ranges::none_of(archive->members(), isTable) ||
           exerciseLevel(galaxy::engine(), {.paths = {file.path()}}, files);
}

std::vector<std::string> archiveSeeds() {
    const auto plain = [](std::endian order) {
        return rarc::create({{"r/a/b", shared("c")}, {"r/d", shared("e")}}, order);
    };
    const auto zone = shared(binaryOf("name:String\nZone\n", std::endian::big));
    return {
        plain(std::endian::little), rarc::packYaz0(plain(std::endian::big)),
        rarc::create({{"stage/layera/stageobjinfo", zone}, {"stage/zonelist.bcsv", zone}}, std::endian::big)};
}

const Listed archive(
    {"rarc", readsAsArchive, archiveSeeds, {"..", "/", "\\", "objinfo", "scenariodata", "commonpathinfo"}});

/// An input that begins so is a list of triangles to write.
constexpr std::string_view trianglesMark = "TRIS";

std::optional<std::string> collisionOf(std::string_view floats, Diagnostics& diagnostics) {
    Mesh mesh;
    std::size_t at = 0;
    const auto next = [&] {
        const auto number = numberAt<float>(floats, std::exchange(at, at + 4), std::endian::little);
        return std::isfinite(number) ? double{number} : 0;
    };
    while (at + 36 <= floats.size())
        addTriangle(
            mesh, {Vec3{next(), next(), next()}, Vec3{next(), next(), next()}, Vec3{next(), next(), next()}},
            {});
    return kcl::write(mesh, {}, diagnostics);
}

bool readsAsCollision(std::string_view input) {
    Files files;
    Diagnostics diagnostics;
    const bool isWritten = input.starts_with(trianglesMark);
    const auto bytes =
        isWritten ? collisionOf(input.substr(trianglesMark.size()), diagnostics) : std::string(input);
    const auto collision = bytes ? kcl::read(files.put("a.kcl", *bytes), *bytes, diagnostics) : nullptr;
    require(collision || !isWritten || !bytes, "collision that we write reads back");
    if (!explained(collision != nullptr, diagnostics, files))
        return false;
    for (const auto& prism : collision->prisms)
        collision->cornersOf(prism);
    const std::array solids{galaxy::Solid{collision.get(), galaxy::Transform::of(galaxy::turnOf({}), {})}};
    const auto near = collision->positions.empty() ? collision->lowest : collision->positions.front();
    galaxy::sweepSphere(solids, near, 50, {20, -40, 0}, 8);
    galaxy::castRay(solids, near + 100.0F, galaxy::Vec3f(-300));
    return true;
}

std::vector<std::string> collisionSeeds() {
    std::string floats;
    for (int step = 0; step < 26; ++step)
        for (const int number : {step * 9, 0, 0, step * 9, 5, 9, step * 9 + 9, 0, 0})
            appendNumber<float>(floats, static_cast<float>(number), std::endian::little);
    Diagnostics none;
    return {std::string(trianglesMark) + floats, collisionOf(floats, none).value(),
            collisionOf(floats.substr(0, 72), none).value()};
}

const Listed collision(
    {"kcl", readsAsCollision, collisionSeeds, {std::string("\x80\0\0\0", 4), "\x7F\xC0", "\x7F\x80"}});

} // namespace
} // namespace diorama::fuzz
