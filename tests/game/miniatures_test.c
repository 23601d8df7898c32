// The models of shaped voxels that are held or lie loose.
#include "game/view/miniatures.h"
#include "tests/support/playing.h"

static void a_poppy_has_a_red_head_on_a_green_stalk(void **state) {
    (void)state;
    TestPlay *play = test_play("Include shapes " TEST_FLAT TEST_PLAYER(""));
    const CorePalette *palette = play->game->options.palette;
    const CoreGrid *model = game_miniature(play->game, core_palette_find_named(palette, "Poppy"));
    int highest_red = -1, lowest_red = 99, lowest_green = 99;
    for (int i = 0; i < 16 * 16 * 16; i++) {
        const CoreCell cell = core_cell(i % 16, i / 256, i / 16 % 16);
        const CoreMaterialId id = core_grid_get(model, cell);
        if (id == CORE_AIR) continue;
        assert_null(core_texture_of(&palette->textures, id));
        const uint32_t color = core_palette_get(palette, id)->color;
        const bool is_red = color >> 16 > 2 * (color >> 8 & 255);
        if (is_red) highest_red = cell.y;
        if (is_red && cell.y < lowest_red) lowest_red = cell.y;
        if (color >> 16 < (color >> 8 & 255) && cell.y < lowest_green) lowest_green = cell.y;
    }
    assert_true(lowest_green < lowest_red && lowest_red < highest_red);
    test_play_close(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {test_in_folder(a_poppy_has_a_red_head_on_a_green_stalk)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
