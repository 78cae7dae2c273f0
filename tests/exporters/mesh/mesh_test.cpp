#include <QTest>

#include "core/base/readers.h"
#include "core/document/manifest.h"
#include "exporters/mesh/import_cache.h"
#include "exporters/mesh/mesh_import.h"
#include "support/testing.h"

#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>

using namespace diorama;
using test::put;

namespace {

constexpr auto ramp =
    "mtllib ramp.mtl\nv 0 0 0\nv 0 0 2\nv 4 1 2\nv 4 1 0\nvt 0 0\nusemtl Ice\nf 1/1 2/1 3/1 4/1\nl 1 3\n";

} // namespace

class MeshTest : public QObject {
    Q_OBJECT

    std::optional<test::Scratch> scratch_;
    Diagnostics diagnostics_;

    SharedMesh import(const MeshUse& use) {
        return importMeshes({.meshes = {use}}, DiskReader(), nullptr, diagnostics_).entries[0].mesh;
    }
    std::string report() { return test::takeReport(diagnostics_); }

private Q_SLOTS:
    void init() {
        scratch_.emplace();
        put("ramp.obj", ramp);
        put("ramp.mtl", "newmtl Ice\nKd 0 0.5 1\n");
    }
    void cleanup() { scratch_.reset(); }

    void anImportIsKeptUntilOneOfItsFilesChanges() {
        int runs = 0;
        const auto read = [](std::string_view path) { return DiskReader().read(FileId(path)); };
        const auto importing = [&] {
            const auto result =
                cachedImport(FileId("ramp.obj").path(), read, [&](const FileSource& files) -> Imported {
                    ++runs;
                    if (files("broken"))
                        return tl::unexpected(std::string("failed"));
                    return *files("ramp.mtl") + (files("later.png") ? "textured" : "");
                });
            return fmt::format("{} {}", runs, result.value_or("failed"));
        };
        put("ramp.mtl", "a");
        COMPARE_TEXT(importing(), "1 a");
        COMPARE_TEXT(importing(), "1 a");
        put("ramp.mtl", "b");
        COMPARE_TEXT(importing(), "2 b");
        put("later.png", "");
        COMPARE_TEXT(importing(), "3 btextured");
        put("broken", "");
        COMPARE_TEXT(importing(), "4 failed");
        COMPARE_TEXT(importing(), "5 failed");
    }

    void readsEachFormat_data() {
        QTest::addColumn<QString>("format");
        QTest::addColumn<QString>("file");
        QTest::addColumn<double>("metres");
        QTest::newRow("OBJ") << "obj" << "out.OBJ" << 1.0;
        QTest::newRow("glTF") << "gltf2" << "out.gltf" << 1.0;
        QTest::newRow("GLB") << "glb2" << "out.glb" << 1.0;
        QTest::newRow("DAE") << "collada" << "out.dae" << 1.0;
        // This writer declares that its numbers are centimetres.
        QTest::newRow("FBX") << "fbxa" << "out.fbx" << 0.01;
    }
    void readsEachFormat() {
        QFETCH(QString, format);
        QFETCH(QString, file);
        QFETCH(double, metres);
        put("plain.obj", std::string(ramp).substr(0, std::string(ramp).find("l 1 3")));
        Assimp::Importer importer;
        QCOMPARE(Assimp::Exporter().Export(importer.ReadFile("plain.obj", 0), format.toStdString(),
                                           file.toStdString()),
                 aiReturn_SUCCESS);
        const auto mesh = import({.file = FileId(file.toStdString()), .scale = 100 / metres});
        COMPARE_TEXT(report(), "");
        QCOMPARE(mesh->parts.size(), 1U);
        COMPARE_TEXT(mesh->parts[0].material.name, "Ice");
        QCOMPARE(mesh->parts[0].material.colour, 0xFF0080FF);
        QCOMPARE(mesh->parts[0].indices.size(), 6U);
        QCOMPARE(std::lround(mesh->bounds.high.x), 400);
        QCOMPARE(std::lround(mesh->bounds.high.y), 100);

        const auto bytes = test::contents(file.toStdString());
        if (format != "obj") {
            QVERIFY(!import({put(file.toStdString(), bytes.substr(0, bytes.size() / 2))}));
            VERIFY_CONTAINS(report(), file.toStdString());
        }
    }

    void standsAMeshWithZUpOnItsFeet() {
        const auto mesh = import({.file = FileId("ramp.obj"), .zIsUp = true});
        QCOMPARE(mesh->bounds, (Bounds{{0, 0, -1}, {4, 2, 0}}));
        QCOMPARE(mesh->parts.at(0).indices.size(), 6U);
    }

    void findsATextureByItsNameAlone() {
        put("ramp.mtl", "newmtl Ice\r\nmap_Kd C:\\art\\Frost.ppm\r\n");
        QVERIFY(import({FileId("ramp.obj")}));
        VERIFY_CONTAINS(report(), "warning: the texture");
        put("frost.ppm", "P6 1 1 255\n\x10\x20\x30");
        QCOMPARE(import({FileId("ramp.obj")})->parts[0].material.texture->pixels, std::vector{0xFF102030U});
        COMPARE_TEXT(report(), "");
    }

    void aBrokenMeshSaysWhere() {
        for (const auto& [text, message] :
             {std::pair("v 0 0 0\nv 1 0", "bad.obj:2:1: error: a vertex needs three numbers"),
              {"v 0 0 0\nf 1 1", "bad.obj:2:1: error: a face needs three corners"},
              {"v 0 0 0\n\nf 1 2 9\n", "bad.obj:3:1: error: this face uses vertex 9"},
              {"# nothing but a comment here\n", "bad.obj"}}) {
            QVERIFY(!import({put("bad.obj", text)}));
            VERIFY_CONTAINS(report(), message);
        }
    }

    void keepsAMeshUntilOneOfItsFilesChanges() {
        MemoryReader files;
        const Project project{.meshes = {{files.put("ramp.obj", ramp)}}};
        files.put("ramp.mtl", "newmtl Ice\nKd 1 0 0\n");
        const auto first = importMeshes(project, files, nullptr, diagnostics_);
        QCOMPARE(importMeshes(project, files, &first, diagnostics_).entries[0].mesh, first.entries[0].mesh);
        files.put("ramp.mtl", "newmtl Ice\nKd 0 1 0\n");
        QCOMPARE(importMeshes(project, files, &first, diagnostics_).entries[0].mesh->parts[0].material.colour,
                 0xFF00FF00);
    }

    void theManifestChangesOnlyByItsMeshes() {
        const std::string head =
            "<diorama version='1' engine='x'>\r\n\t<!-- <mesh path='a>b'/> -->\r\n\t<file path='ramp.obj'/>";
        auto text =
            head +
            "\r\n\t<mesh path='old.obj'></mesh>\r\n\t<Mesh path='a>.obj' up='Z' area='2'/>\r\n</diorama>";
        const auto manifest = put("level.diorama", text);
        const auto project = *readManifest(manifest, DiskReader(), diagnostics_);
        const std::vector<MeshUse> wanted{project.meshes.at(1),
                                          {FileId("R&D.glb"), MeshRole::Model, "bhvCat", 0.5}};
        const auto patches = patchMeshes(project, wanted, DiskReader());
        for (auto patch = patches.rbegin(); patch != patches.rend(); ++patch)
            text.replace(patch->span.offset, patch->span.length, patch->text);
        COMPARE_TEXT(
            text,
            head +
                "\r\n\t<Mesh path='a>.obj' up='Z' area='2'/>\r\n"
                "\t<mesh path=\"R&amp;D.glb\" role=\"model\" type=\"bhvCat\" scale=\"0.5\"/>\r\n</diorama>");
        QVERIFY(readManifest(put("level.diorama", text), DiskReader(), diagnostics_)->meshes == wanted);
        QVERIFY(!readManifest(put("level.diorama", head + "\n<mesh path='a' scale='0'/></diorama>"),
                              DiskReader(), diagnostics_));
        VERIFY_CONTAINS(report(), "level.diorama:4:1: error: the mesh's scale is '0'");
    }
};

QTEST_GUILESS_MAIN(MeshTest)
#include "mesh_test.moc"
