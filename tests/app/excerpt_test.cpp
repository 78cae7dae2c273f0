// An edit of a Tiled map from the command line reads only an excerpt, and must do what a workspace does.
#include "app/cli/cli.h"
#include "app/engines.h"
#include "core/base/limits.h"
#include "core/base/readers.h"
#include "core/base/text_file.h"
#include "core/document/excerpt.h"
#include "core/document/workspace.h"
#include "core/level/edit_builders.h"
#include "exporters/tiled/recheck.h"
#include "support/repeated.h"
#include "support/testing.h"
#include "support/tiled_text.h"

#include <sstream>

using namespace diorama;
using namespace diorama::test;

namespace {

/// Two objects share an id, and one has none.
const std::map<std::string, std::string> maps{
    {"a.tmx",
     xmlMap(xmlTiles() + xmlEntities("  <object id=`1` type=`0` x=`1` y=`2`/>\n"
                                     "  <object id=`1` x=`3.5` y=`4`><properties><property name=`minx` "
                                     "value=`2`/></properties></object>\n"
                                     "  <object type=`2` x=`5` y=`6`/>\n"
                                     "  <object id=`4` type=`3` x=`7` y=`8`/>\n"))},
    {"a.tmj", jsonMap(jsonEntities("{`id`:1, `type`:`0`, `x`:1, `y`:2},\n"
                                   "{`id`:1, `properties`:[{`name`:`minx`, `value`:`2`}], `x`:3.5, `y`:4},\n"
                                   "{`type`:`2`, `x`:5, `y`:6},\n{`id`:4, `type`:`3`, `x`:7, `y`:8}"))}};

Edit editOf(const Level& level, const Placement& changed, const Placement& removed) {
    auto edit = addEdit(level, "5", {100, 50, 0});
    edit.sets = {{changed.id, "x", std::int64_t{40}},
                 {changed.id, "type", std::string("7")},
                 {changed.id, "maxx", std::int64_t{90}}};
    edit.removes = {removed.id};
    return edit;
}

} // namespace

class ExcerptTest : public QObject {
    Q_OBJECT

    std::optional<Scratch> scratch_;
    std::string err_;

    int run(const std::string& line) {
        std::ostringstream out, err;
        const int status = cli::run(splitList(line, ' '), builtInEngines(), out, err);
        err_ = err.str();
        return status;
    }

private Q_SLOTS:
    void init() { scratch_.emplace(); }
    void cleanup() { scratch_.reset(); }

    void editsAsAWorkspaceDoes() {
        for (const auto& [name, text] : maps) {
            for (std::size_t pair = 0; pair < 16; ++pair) {
                const auto changed = pair / 4, removed = pair % 4;
                if (changed == removed)
                    continue;
                const auto file = put(name, text);
                Diagnostics diagnostics;
                const auto workspace = Workspace::open({{name}}, builtInEngines(), Reach::Named, diagnostics);
                const auto level = workspace->level();
                QVERIFY(workspace->apply(
                    "Edit", editOf(*level, level->placements[changed], level->placements[removed]),
                    diagnostics));
                const auto wanted = *workspace->documents().read(file);

                const std::array indices{std::min(changed, removed), std::max(changed, removed)};
                auto excerpt = Excerpt::open({{name}}, builtInEngines(), indices, diagnostics);
                QVERIFY(excerpt);
                const auto& two = excerpt->level().placements;
                const auto edit = editOf(excerpt->level(), two[changed > removed], two[removed > changed]);
                const auto files = std::move(*excerpt).edited(edit);
                QVERIFY(files);
                COMPARE_TEXT(*files->read(file), wanted);

                QCOMPARE(
                    run(fmt::format("edit {0} --set {1}.x=40 --set {1}.type=7 --set {1}.maxx=90 --remove {2} "
                                    "--add 5@100,50",
                                    name, changed, removed)),
                    0);
                COMPARE_TEXT(contents(name), wanted);
            }
        }
    }

    void aRefusalCountsEveryObject() {
        put("a.tmx", maps.at("a.tmx"));
        for (const auto& [options, message] :
             {std::pair{"--set 3.x=-1", "cannot set x of object 3 (type 3)"},
              {"--set 2.x=1 --remove 2", "object 2 (type 2) to '1': the same edit removes it"},
              {"--set 4.x=1", "the indices go from 0 to 3"},
              {"--set=-1.x=1", "the indices go from 0 to 3"}}) {
            QCOMPARE(run(std::string("edit a.tmx ") + options), 1);
            VERIFY_CONTAINS(err_, message);
            COMPARE_TEXT(contents("a.tmx"), maps.at("a.tmx"));
        }
    }

    void anEditPastALimitIsNotSaved() {
        const auto crowded =
            "<object><properties>" + numbered("<property name='p", "'/>", 256) + "</properties></object>";
        for (const auto& [objects, options] : {std::pair{crowded, "--set 0.minx=5"},
                                               {repeated("<object/>", limits::placements), "--add 1@0,0"}}) {
            const auto full = xmlMap(xmlTiles() + xmlEntities(objects));
            put("a.tmx", full);
            QCOMPARE(run(std::string("edit a.tmx ") + options), 1);
            VERIFY_CONTAINS(err_, "the level could not be read after it");
            QVERIFY(contents("a.tmx") == full);
        }
    }

    void theRecheckFindsWhatReadingWould() {
        for (const auto& [name, text] : maps) {
            const auto file = put(name, text);
            Diagnostics unheard;
            const auto before = tiled::readMap(file, DiskReader(), unheard).value();
            int broken = 0;
            for (std::uint32_t at = 0; at < text.size(); ++at) {
                for (const auto* replacement : {"", ",", "<", "\"", "99"}) {
                    MemoryReader files;
                    files.put(name, std::string(text).replace(at, 1, replacement));
                    const bool isReadable = tiled::readMap(file, files, unheard).has_value();
                    QCOMPARE(tiled::staysReadable(before, {{{file, at, 1}, replacement}}, files), isReadable);
                    broken += isReadable ? 0 : 1;
                }
            }
            QVERIFY(broken > 1000);
        }
    }

    void whatReadingFindsIsAWarning() {
        put("a.tmx", replaced(maps.at("a.tmx"), "id=`4`", "id=`4` template=`gone.tx`"));
        QCOMPARE(run("edit a.tmx --set 0.x=77"), 0);
        VERIFY_CONTAINS(err_, "warning: the template is missing");
        VERIFY_CONTAINS(contents("a.tmx"), requoted("x=`77`"));
    }
};

QTEST_GUILESS_MAIN(ExcerptTest)
#include "excerpt_test.moc"
