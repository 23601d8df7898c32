// A game whose land is a Minecraft save, for guests who have not got it.
#include "engine/scene/parcel.h"
#include "formats/minecraft/world/copy.h"
#include "tests/support/anvil.h"
#include "tests/support/films.h"
#include "tests/support/lan.h"

#include <stdlib.h>

#define LEVELS                                                                                     \
    "Landscape Home = Model(\"save\" (0, 0, 0) AirVoxel)\n"                                        \
    "Landscape Hell = Model(\"save\" Import(\"Dimension\" = \"nether\") (0, 0, 0) AirVoxel)\n"     \
    "Landscape Piece = Model(\"piece.mca\" (0, 0, 0) AirVoxel)\n"                                  \
    "Level Above = (Landscape = Home PlayerSpawnPoint = (8, 70, 8))\n"                             \
    "Level Below = (Landscape = Hell) Level Apart = (Landscape = Piece)\n"
#define SECRET "a player's own notes"

static void write_save(void) {
    const TestMcStyle style = {TEST_MC_1_18, .seed = 1}, other = {TEST_MC_1_16, .seed = 2};
    const TestPath regions = test_mc_save("game/save", style.age, core_cell(3, 70, 3));
    for (int x = -1; x <= 1; x++) test_mc_add(regions.text, &style, x, 0);
    CoreBytes plain = test_mc_chunk(&style, 0, 1),
              packed = test_mc_compress(plain, FORMAT_CHUNK_ZLIB);
    test_mc_store(regions.text, 0, 1, FORMAT_CHUNK_ZLIB + FORMAT_CHUNK_IS_OUTSIDE, (CoreBytes){0});
    test_write_file("game/save/region/c.0.1.mcc", packed.bytes, packed.size);
    core_bytes_free(&plain);
    core_bytes_free(&packed);
    assert_outcome(test_shell("mkdir -p game/save/DIM-1/region && : > %s/r.5.5.mca", regions.text),
                   0, "");
    test_mc_add("game/save/DIM-1/region", &other, 0, 0);
    test_mc_add("game", &other, 33, 1);
    assert_int_equal(rename("game/r.1.0.mca", "game/piece.mca"), 0);
    test_write_text("game/save/region/notes.txt", SECRET);
    test_write_text("outside.mca", SECRET);
    assert_outcome(test_shell("ln -s $PWD/outside.mca game/save/region/c.9.9.mcc"), 0, "");
    test_write_text(TEST_LAN_GAME,
                    LEVELS "Player = (Appearance = (\"Height\" = 4 \"Scale\" = 0.5))");
}

static EngineScene *read_game(void) {
    EngineSceneOptions options = engine_scene_default_options();
    options.name = TEST_LAN_GAME;
    options.use = ENGINE_PLAY_UNSAVED;
    CoreError error;
    EngineScene *scene = engine_scene_open(&options, &error);
    if (!scene) fail_msg("%s", error.message);
    return scene;
}

static void assert_same_land(const EngineScene *a, const EngineScene *b) {
    const CoreSource sources[] = {engine_scene_source(a), engine_scene_source(b)};
    void *readers[2];
    for (int i = 0; i < 2; i++) readers[i] = sources[i].type->open_reader(sources[i].self);
    int solid = 0;
    for (int place = 0; place < 4 * 4 * 8; place++) {
        const CoreCell origin =
            core_cell(place % 4 * 16 - 32, place / 16 * 16 - 48, place / 4 % 4 * 16 - 32);
        CoreBlock blocks[2];
        for (int i = 0; i < 2; i++) sources[i].type->block(readers[i], origin, 0, &blocks[i]);
        assert_memory_equal(&blocks[0], &blocks[1], sizeof *blocks);
        for (int i = 0; i < CORE_BLOCK_CELLS; i++) solid += blocks[0].cells[i] != CORE_AIR;
    }
    assert_true(solid > 1000);
    for (int i = 0; i < 2; i++) sources[i].type->close_reader(readers[i]);
}

static void a_copy_has_the_same_cells_and_nothing_else(void **state) {
    (void)state;
    write_save();
    EngineScene *scene = read_game();
    EngineParcel parcel;
    CoreError error;
    assert_true(engine_pack_parcel(scene, &parcel, &error));
    int region_count = 0;
    for (int i = 0; i < parcel.count; i++) {
        const CoreBytes contents = parcel.at[i].contents;
        region_count += strncmp(parcel.at[i].name, "asset//", strlen("asset//")) == 0;
        assert_string_not_equal((const char *)contents.bytes, SECRET);
    }
    assert_int_equal(region_count, 5);
    const EngineSceneOptions options = engine_scene_default_options();
    EngineScene *copy = engine_scene_read_parcel(&parcel, &options, &error);
    if (!copy) fail_msg("%s", error.message);
    for (int level = 0; level < 3; level++) {
        assert_true(
            engine_scene_enter_level(scene, gdl_game_level(engine_scene_game(scene), level)));
        assert_true(engine_scene_enter_level(copy, gdl_game_level(engine_scene_game(copy), level)));
        assert_same_land(scene, copy);
    }
    engine_scene_close(copy);
    engine_scene_close(scene);
    engine_parcel_free(&parcel);
}

static void a_guest_stands_on_the_saves_land(void **state) {
    write_save();
    TestLan *lan = test_lan_serve(*state, (NetServerOptions){0});
    TestCaller *ann = test_lan_join(lan, "ann", "Ann");
    test_lan_step(lan, 180);
    test_lan_settle(lan);
    const Game *game = engine_game(test_caller_session(ann));
    GameObjectInfo own;
    assert_true(game_object_info(game, game_player(game, 0), &own));
    assert_true(own.position.y > 0 && own.position.y < TEST_MC_TOP + 2);
    const int64_t corrections = engine_replica_counts(net_guest_replica(ann->net)).corrections;
    test_lan_step(lan, 30); // With no ground of its own, it would predict a fall.
    assert_int_equal(engine_replica_counts(net_guest_replica(ann->net)).corrections, corrections);
    assert_same_land(lan->scene, net_guest_scene(ann->net));
}

static bool read_anything(void *context, const char *name, CoreBytes *contents, CoreError *error) {
    (void)context, (void)name;
    return core_file_read("game/piece.mca", SIZE_MAX / 2, contents, error);
}

static bool opens(CoreBytes index) {
    CorePalette palette = {0};
    const FormatInput input = {index, "save", .palette = &palette,
                               .side_files.read = read_anything};
    CoreError error;
    FormatModel *model = format_anvil_read(&input, &error);
    if (!model) assert_contains(error.message, "save: its list of regions is unsound");
    format_model_destroy(model);
    core_palette_free(&palette);
    return model != NULL;
}

static void an_index_is_not_trusted(void **state) {
    (void)state;
    write_save();
    uint8_t bytes[] = FORMAT_COPY_MARK "\0"
                                       "\0\0\0\0\2\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
                                       "\0r.0.0.mca\0r.1.0.mca";
    const size_t head = sizeof FORMAT_COPY_MARK;
    assert_true(opens((CoreBytes){bytes, sizeof bytes}));
    for (size_t size = head - 1; size < sizeof bytes; size++)
        assert_false(opens((CoreBytes){bytes, size}));
    for (size_t number = 0; number < 7; number++) { // Only the count matters.
        uint8_t odd[sizeof bytes];
        memcpy(odd, bytes, sizeof odd);
        memset(odd + head + 4 * number, 0x7f, 4);
        assert_int_equal(opens((CoreBytes){odd, sizeof odd}), number != 1);
    }
    bytes[sizeof bytes - sizeof "1.0.mca"] = '0';
    assert_false(opens((CoreBytes){bytes, sizeof bytes}));
    test_write_file("index.vox", bytes, sizeof bytes);
    assert_outcome(test_command("info index.vox"), 1, "is a part of a saved world");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_on_lan(a_copy_has_the_same_cells_and_nothing_else),
        test_on_lan(a_guest_stands_on_the_saves_land),
        test_on_lan(an_index_is_not_trusted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
