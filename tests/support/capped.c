#include "tests/support/capped.h"

#include "tests/support/vox_fixture.h"

#include <stdlib.h>

TestProcess test_capped(const char *format, ...) {
    static const char frame[] = "voxkiln() { \"$0\" \"$@\"; }\n"
                                "source '" VOXKILN_SOURCE_DIR "/tests/limits/each.sh'\n"
                                "[ $1 = 1 ] || ulimit -v 1048576\n"
                                "eval \"$2\"";
    char script[4096];
    va_list arguments;
    va_start(arguments, format);
    test_format_list(script, sizeof script, format, arguments);
    va_end(arguments);
    return test_run("bash", "-c", frame, VOXKILN_BINARY, TEST_IS_SANITIZED ? "1" : "0", script);
}

void test_write_busy_game(void) {
    TestVox *model = malloc(sizeof *model);
    test_vox_start(model);
    test_vox_chunk(model, "SIZE", 3, 3, 3);
    test_vox_chunk(model, "XYZI", 2, test_vox_cell(0, 0, 0, 9), test_vox_cell(2, 1, 2, 40));
    test_write_file("model.vox", model->bytes, model->size);
    free(model);
    test_write_text(
        "game.gdl",
        "Include controls\n"
        "Voxel Rock = (\"Color\" = \"#888\" \"Tile\" = 1)\n"
        "Voxel Lamp = (\"Color\" = \"#FF8\" \"Glow\" = 3)\n"
        "Landscape Land = Over(Heightmap(Noise(20, 2) Voxel(Rock) AirVoxel)\n"
        "  Box((3, -2, -5) (3, 6, -5) Voxel(Lamp) AirVoxel) Model(\"model.vox\" (5, 3, -7) "
        "AirVoxel)\n"
        "  Box((-4, 3, -4) (-4, 3, -4) NPC(Hen) AirVoxel))\n"
        "Level Yard = (Landscape = Land PlayerSpawnPoint = (0, 4, 0))\n"
        "Player = (Appearance = (\"Fill\" = true))\n"
        "NPC Hen = (Appearance = (\"Fill\" = true) BehaviorTree = Hen)\n"
        "BehaviorTree Hen = Decorator(InfiniteLoop()) Sequence(\n"
        "  Action Self.SetAttr(\"List\", List(\"a\" + 1, 2)) Action Self.WalkTo(Player, 2))\n"
        "Rule Cut = For Level Action Level.Explode((3, 3, -5), 2, 1000)\n");
    assert_outcome(test_capped("echo set 0 20 0 Rock | voxkiln edit game.gdl --world saved.world"),
                   0, "saved");
}
