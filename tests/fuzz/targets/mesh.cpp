// Meshes. Assimp runs in a process of its own, so this tries our checks, that isolation, and what we make of
// the result.
#include "exporters/mesh/mesh_import.h"
#include "fuzz/targets/parts.h"

#include <algorithm>
#include <cmath>

namespace diorama::fuzz {
namespace {

const std::pair<std::string, std::string> samples[] = {
    {"a.obj", "mtllib m\nv 0 0 0\nv 0 0 2,5\nv 4 1 2 1 0 0\nv 4 1 0\nvt 0 1\nvn 0 1 0\nusemtl i\nf 1/1/1 "
              "2/1/1 3/1/1 -1/1/1\nl 1 3\n" +
                  nextPart + "newmtl i\nKd 0 .5 1\nd 0.5\nmap_Kd c:\\t\n" + nextPart + "P6 1 1 255\nabc"},
    {"a.gltf",
     R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"scene":0,"nodes":[{"children":[1]},{"mesh":0,"scale":[1,2,3]}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],
"bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"byteLength":36,"uri":"m"}]})" +
         nextPart + "0000111122223333AAAA5555AAAA77778888"},
    {"a.dae",
     R"(<COLLADA version="1.4.1"><asset><unit meter="0.5"/></asset><library_geometries><geometry id="g"><mesh><source id="p">
<float_array id="a" count="9">0 0 0 1 0 0 0 1 0</float_array><technique_common><accessor source="#a" count="3" stride="3">
<param name="X"/><param name="Y"/><param name="Z"/></accessor></technique_common></source><vertices id="v">
<input semantic="POSITION" source="#p"/></vertices><triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p>
</triangles></mesh></geometry></library_geometries><library_visual_scenes><visual_scene id="s"><node id="n"><instance_geometry url="#g"/>
</node></visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)"},
    {"a.fbx", R"(FBXHeaderExtension: {
FBXVersion: 7400
}
Objects: {
Geometry: 1, "Geometry::g", "Mesh" {
Vertices: *9 {
a: 0,0,0,1,0,0,0,1,0
}
PolygonVertexIndex: *3 {
a: 0,1,-3
}
}
Model: 2, "Model::m", "Mesh" {
}
}
Connections: {
C: "OO",2,0
C: "OO",1,2
}
)"}};

void requireDrawable(const Mesh& mesh) {
    for (const auto& vertex : mesh.vertices)
        require(std::isfinite(vertex.position.x) && std::isfinite(vertex.normal.y) &&
                    std::isfinite(vertex.uv.x),
                "a vertex is finite");
    for (const auto& [material, indices] : mesh.parts) {
        require(!indices.empty() && indices.size() % 3 == 0 &&
                    std::ranges::max(indices) < mesh.vertices.size(),
                "a part is whole triangles of the mesh's vertices");
        if (const auto& image = material.texture)
            require(std::ssize(image->pixels) == std::int64_t{image->width} * image->height,
                    "a texture has its pixels");
    }
}

/// The first byte chooses the format.
bool readsAsMesh(std::string_view input) {
    if (input.empty())
        return false;
    Files files;
    const auto& name = samples[static_cast<unsigned char>(input[0]) % std::size(samples)].first;
    const Project project{
        .meshes = {{.file = putParts(files, input.substr(1), {name, "m", "t"}), .scale = 100}}};
    Diagnostics diagnostics;
    const auto mesh = importMeshes(project, files, nullptr, diagnostics).entries.front().mesh;
    if (mesh)
        requireDrawable(*mesh);
    return explained(mesh != nullptr, diagnostics, files);
}

std::vector<std::string> meshSeeds() {
    std::vector<std::string> seeds;
    for (const auto& [name, text] : samples)
        seeds.push_back(static_cast<char>(seeds.size()) + text);
    return seeds;
}

const Listed mesh({"mesh",
                   readsAsMesh,
                   meshSeeds,
                   {nextPart, "\\\n", "nan", "1e38", "\ng a\n", "\np 1\n", "<instance_node url=\"#n\"/>"}});

} // namespace
} // namespace diorama::fuzz
