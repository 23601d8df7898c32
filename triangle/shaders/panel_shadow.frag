// The sun shines through the holes of a cut-out.
void main() {
    if (is_hole(meet_panel().within)) discard;
}
