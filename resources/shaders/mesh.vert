#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 colourBgra;
layout(location = 4) in vec4 instanceColour;
layout(location = 5) in mat4 instanceTransform;

uniform mat4 toClip;
uniform vec3 toSun;
uniform vec4 materialColour;
uniform bool isLit;

out vec4 colour;
out vec2 texturePoint;
out vec3 corner;

void main() {
    gl_Position = toClip * (instanceTransform * vec4(position, 1));
    vec3 facing = mat3(instanceTransform) * normal;
    // Lines have no normal, and are not lit. Lighting vertices spares a software renderer.
    float light = !isLit || facing == vec3(0) ? 1.0 : 0.68 + 0.36 * dot(normalize(facing), toSun);
    colour = colourBgra.bgra * instanceColour * materialColour * vec4(vec3(light), 1);
    texturePoint = uv;
    // Meshes that show their edges have three vertices of their own for each triangle.
    corner = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2)));
}
