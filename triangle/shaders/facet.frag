flat in uvec3 words;
flat in vec3 lamp_roots;
in vec3 point;

void main() {
    float away = view.is_parallel ? dot(point, view.forward) : length(point);
    if (is_object)
        keep_on_object(words.x & 0xffffu, 0, point, 2.0 * bytes_of(words.y).xyz - 1.0, away);
    else
        keep(point, away, away, words, lamp_roots, words.x >> 24 == 255u);
}
