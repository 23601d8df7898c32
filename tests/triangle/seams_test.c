// Where chunks of two levels of detail meet.
#include "tests/support/films.h"

static void a_plain_has_no_dark_specks_at_its_seams(void **state) {
    (void)state;
    test_write_text("plain.gdl", "Landscape Plain = Heightmap(Plane 0 \"#6A4\" AirVoxel)");
    assert_shell(
        "for renderer in raycast triangle; do voxkiln render plain.gdl --renderer $renderer "
        "--camera 6,7,6 --look-at -1,2,-3 --size 400x260 --region 0,44,400,24 "
        "-o $renderer.png || exit; done;"
        "voxkiln compare raycast.png triangle.png --threshold 24");
}

int main(void) {
    const struct CMUnitTest tests[] = {test_in_folder(a_plain_has_no_dark_specks_at_its_seams)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
