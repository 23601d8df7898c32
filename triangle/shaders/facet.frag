flat in uvec3 words;
flat in vec3 lamp_roots;
in vec3 point;

void main() {
    float away = view.is_parallel ? dot(point, view.forward) : length(point);
    bool is_held = words.z >> 24 != 0u; // It is drawn over the world.
    keep(point, away, is_held ? away / 16777216.0 : away, words, lamp_roots);
}
