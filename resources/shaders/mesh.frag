#version 330 core
in vec4 colour;
in vec2 texturePoint;
in vec3 corner;

uniform sampler2D picture;
uniform bool isTextured;
uniform bool isTranslucent;
uniform bool showsEdges;
uniform bool isOpaque;

out vec4 result;

void main() {
    result = colour;
    if (isTextured) {
        vec4 texel = texture(picture, texturePoint);
        if (texel.a < 0.5 && !isTranslucent)
            discard;
        result *= vec4(texel.rgb, isTranslucent ? texel.a : 1.0);
    }
    if (showsEdges) {
        vec3 inside = clamp(corner / fwidth(corner), 0.0, 1.0);
        result = mix(vec4(result.rgb * 0.55, 1), result, min(inside.x, min(inside.y, inside.z)));
    }
    if (isOpaque)
        result.a = 1.0;
}
