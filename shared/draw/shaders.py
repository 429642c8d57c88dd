"""The GLSL that every renderer uses. Each puts its own `#version` line in front."""

from shared.desktop.viewport import HEIGHT, WIDTH

QUADS_VERTEX = f"""
uniform float light; uniform vec2 shift;
in vec2 position; in vec2 uv; in vec4 colour;
out vec2 v_uv; flat out vec4 v_colour;
void main() {{
    gl_Position = vec4((position + shift) / vec2({WIDTH / 2}, {HEIGHT / 2}) - 1.0, 0.0, 1.0);
    v_uv = uv;
    v_colour = vec4(colour.rgb * light, colour.a);
}}"""
QUADS_FRAGMENT = """
uniform sampler2D picture;
in vec2 v_uv; flat in vec4 v_colour;
out vec4 result;
void main() { result = texture(picture, v_uv) * v_colour; }"""

SCALE_VERTEX = """
in vec2 in_vert; in vec2 in_uv; out vec2 uv;
void main() { gl_Position = vec4(in_vert, 0.0, 1.0); uv = in_uv; }"""
# Nearest-neighbour makes uneven pixels at 1.5x, and bilinear blurs them. This blends only the
# one screen pixel that straddles the edge between two of ours.
SHARP_FRAGMENT = """
uniform sampler2D picture; uniform float scale;
in vec2 uv; out vec4 result;
void main() {
    vec2 size = vec2(textureSize(picture, 0));
    vec2 edge = floor(uv * size + 0.5);
    vec2 texel = edge + clamp((uv * size - edge) * scale, -0.5, 0.5);
    result = vec4(texture(picture, texel / size).rgb, 1.0);
}"""
# Plain nearest-neighbour, which costs software rendering far less.
CHEAP_FRAGMENT = """
uniform sampler2D picture;
in vec2 uv; out vec4 result;
void main() { result = vec4(texture(picture, uv).rgb, 1.0); }"""
