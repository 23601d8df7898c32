// A picture of any size, under an overlay that has one texel for each pixel of the window.
uniform sampler2D picture, overlay;
out vec4 color;

void main() {
    vec2 size = vec2(textureSize(overlay, 0));
    vec2 at = vec2(gl_FragCoord.x, size.y - gl_FragCoord.y) / size;
    vec4 over = texture(overlay, at);
    color = vec4(over.xyz + (1.0 - over.w) * texture(picture, at).xyz, 1);
}
