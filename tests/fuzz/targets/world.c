// What a world holds, with each checksum made right so that the decoders are reached. An input's
// first byte says what the rest is:
//
//     P  pages of edits, each as its record's key (15), its length (2) and its unsealed bytes
//     G  the playground's saved game, without its hash
//     R  the key and bytes of one record, to put in a world file of the playground
#include "engine/files/world_names.h"
#include "engine/scene/internal.h"
#include "svo/edits/encoding.h"
#include "svo/world/record.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/scenes.h"
#include "tests/fuzz/target.h"
#include "tests/support/page_store.h"

#include <stdlib.h>
#include <xxhash.h>

#define SOUND_WORLD "sound.world"
#define WORLD "my.world"

enum { TICKS = 2, MATERIALS = 4, PAGE_BUDGET = 16 << 10, SEAL_BYTES = 8, SAVED_TICKS = 12 };

typedef struct {
    TestPageStore store;
    CorePalette palette;
} Pages;

static void play_playground(EngineSceneOptions options, int ticks, CoreBytes *saved) {
    CoreError error;
    EngineScene *scene = engine_scene_open(&options, &(CoreError){0});
    assert_non_null(scene);
    EngineGameSession *session = engine_game_open(scene, &(EngineGameOptions){0}, &error);
    assert_non_null(session);
    GameInputEvent walk = {.kind = GAME_INPUT_AXIS, .text = "Vertical", .value = 1};
    engine_scene_set_view(scene, &(EngineSavedView){core_vec3(1, 2, 3), 40, -5, 6});
    assert_true(engine_game_send(session, &walk, &error) &&
                engine_game_run(session, ticks, &error) && engine_scene_save(scene, &error));
    if (saved) assert_true(game_save(engine_game(session), saved, &error));
    engine_game_close(session);
    engine_scene_close(scene);
}

void fuzz_prepare(void) {
    fuzz_write_scenes();
    EngineSceneOptions options = fuzz_scene_options(FUZZ_PLAYGROUND);
    options.use = ENGINE_PLAY;
    options.world = SOUND_WORLD;
    play_playground(options, SAVED_TICKS, NULL);
}

// The caller frees the copy.
static uint8_t *sealed(const uint8_t *bytes, size_t size, uint64_t seal) {
    uint8_t *copy = malloc(size + SEAL_BYTES);
    assert_non_null(copy);
    memcpy(copy, bytes, size);
    for (size_t i = 0; i < SEAL_BYTES; i++) copy[size + i] = (uint8_t)(seal >> 8 * i);
    return copy;
}

static Pages *create_pages(void) {
    Pages *pages = calloc(1, sizeof *pages);
    assert_non_null(pages);
    for (uint32_t color = 1; color <= MATERIALS; color++) {
        CoreMaterialId id;
        uint16_t number;
        CoreError error;
        assert_true(
            core_palette_add(&pages->palette, &(CoreMaterial){.color = color}, &id, &error));
        assert_true(
            test_page_store(&pages->store).number_material(&pages->store, id, &number, &error));
    }
    return pages;
}

static void destroy_pages(Pages *pages) {
    test_page_store_clear(&pages->store);
    core_palette_free(&pages->palette);
    free(pages);
}

static SvoEdits *open_edits(Pages *pages, CoreError *error) {
    static const CoreGrid nothing;
    SvoEditsOptions options = {core_grid_source(&nothing, &pages->palette),
                               test_page_store(&pages->store), PAGE_BUDGET};
    return svo_edits_open(&options, error);
}

static void store_pages(Pages *pages, CoreByteReader reader) {
    for (;;) {
        const uint8_t *key_bytes = core_take_bytes(&reader, SVO_KEY_BYTES);
        size_t size = core_take_big(&reader, 2);
        if (reader.has_run_out) return;
        if (size > reader.left) size = reader.left;
        SvoRecordKey key;
        memcpy(key.bytes, key_bytes, sizeof key.bytes);
        SvoPageKey cube = svo_key_cube(key);
        const uint8_t *body = core_take_bytes(&reader, size);
        uint8_t *page = sealed(body, size, svo_page_seal(cube, body, size));
        CoreError error;
        assert_true(test_page_store(&pages->store)
                        .write(&pages->store, cube, page, size + SEAL_BYTES, &error));
        free(page);
    }
}

// A cell where there are edits, if the bounds are to be believed.
static CoreCell find_edits(CoreSource source, void *reader) {
    SvoCube cube = svo_world_cube();
    while (cube.level > CORE_BLOCK_LEVEL) {
        int octant = 0;
        for (; octant < 7; octant++) {
            SvoCube child = svo_cube_child(cube, octant);
            if (!core_box_is_empty(source.type->bound(reader, child.origin, child.level, 0).box))
                break;
        }
        cube = svo_cube_child(cube, octant);
    }
    return cube.origin;
}

static CoreCell read_unchecked(CoreSource source) {
    void *reader = source.type->open_reader(source.self);
    assert_non_null(reader);
    CoreCell cell = find_edits(source, reader);
    CoreBlock block;
    for (int detail = CORE_MAX_DETAIL; detail >= 0; detail -= CORE_MAX_DETAIL / 2)
        source.type->block(reader, core_cell_align(cell, CORE_BLOCK_LEVEL + detail), detail,
                           &block);
    source.type->close_reader(reader);
    return cell;
}

static bool edit_and_undo(SvoEdits *edits, CoreCell near, CoreError *error) {
    CoreBox box = core_box_cube(near, 2);
    box.high.x = core_min(box.high.x + 70, CORE_WORLD_MAX);
    svo_edits_begin_step(edits);
    bool is_applied = svo_edits_apply(edits, &(SvoEdit){.box = box, .material = 1}, error);
    svo_edits_end_step(edits);
    return is_applied && svo_edits_undo(edits, error) && svo_edits_flush(edits, error);
}

// Pages that pass a survey must work. Others may fail anywhere, but only with an error.
static bool try_pages(const uint8_t *bytes, size_t size, CoreError *error) {
    Pages *pages = create_pages();
    store_pages(pages, (CoreByteReader){bytes, size, false});
    SvoEditsUsage before = {0}, after = {0};
    SvoEdits *edits = open_edits(pages, error);
    bool is_sound = edits && svo_edits_survey(edits, &before, error);
    svo_edits_close(edits);
    edits = open_edits(pages, error);
    if (edits) {
        CoreCell near = read_unchecked(svo_edits_source(edits));
        if (is_sound) fuzz_check_source(svo_edits_source(edits), near);
        bool has_worked = edit_and_undo(edits, near, error) && svo_edits_check(edits, error);
        svo_edits_close(edits);
        edits = is_sound && has_worked ? open_edits(pages, error) : NULL;
        if (is_sound && !(edits && svo_edits_survey(edits, &after, error)))
            fail_msg("%s", error->message);
        assert_true(!is_sound || after.cells == before.cells);
    }
    svo_edits_close(edits);
    destroy_pages(pages);
    return is_sound;
}

static bool try_game(const uint8_t *bytes, size_t size, CoreError *error) {
    EngineScene *scene = fuzz_open_playground();
    uint8_t *saved = sealed(bytes, size, XXH3_64bits(bytes, size));
    assert_true(
        svo_world_write_blob(scene->world, ENGINE_GAME_BLOB, saved, size + SEAL_BYTES, error));
    free(saved);
    bool is_sound = fuzz_play(scene, &(EngineGameOptions){0}, TICKS, error);
    engine_scene_close(scene);
    return is_sound;
}

typedef struct {
    SvoDiskFile disk;
    SvoDatabase database;
} WorldFile;

static void open_copy(WorldFile *file) {
    CoreError error;
    *file = (WorldFile){0};
    CoreBytes sound = test_read_file(SOUND_WORLD);
    test_write_file(WORLD, sound.bytes, sound.size);
    core_bytes_free(&sound);
    assert_true(svo_disk_open(&file->disk, WORLD, true, &error) &&
                svo_database_open(&file->database, &file->disk, 1 << 20, &error) &&
                svo_database_run(&file->database, "PRAGMA synchronous = OFF", &error));
}

static void close_copy(WorldFile *file) {
    svo_database_close(&file->database, false);
    svo_disk_close(&file->disk);
}

static void replace_record(SvoRecordKey key, CoreBytes record) {
    WorldFile file;
    SvoHead head;
    CoreError error;
    open_copy(&file);
    ZSTD_CCtx *packer = ZSTD_createCCtx();
    assert_true(packer && svo_head_read(&file.database, &head, &error) &&
                svo_record_write(&file.database, &head, packer, key, record, &error));
    if (svo_key_compare(key, svo_plain_key(0, SVO_HEAD_LEVEL)) != 0)
        assert_true(svo_head_write(&file.database, &head, packer, &error));
    svo_head_free(&head);
    ZSTD_freeCCtx(packer);
    close_copy(&file);
}

static void note_damage(void *error, VxkMessageKind kind, const char *damage) {
    (void)kind;
    core_fail(error, "%s", damage);
}

static bool try_record(const uint8_t *bytes, size_t size, CoreError *error) {
    SvoRecordKey key;
    if (size < sizeof key.bytes) return core_fail(error, "the input has no key");
    memcpy(key.bytes, bytes, sizeof key.bytes);
    replace_record(key, (CoreBytes){(uint8_t *)bytes + sizeof key.bytes, size - sizeof key.bytes});
    EngineSceneOptions options = fuzz_scene_options(FUZZ_PLAYGROUND);
    options.world = WORLD;
    EngineScene *scene = engine_scene_open(&options, &(CoreError){0});
    if (!scene) return false;
    CoreHost inspector = {.message = note_damage, .context = error};
    bool is_whole = svo_world_verify(scene->world, &inspector) == 0;
    bool is_sound = fuzz_play(scene, &(EngineGameOptions){0}, TICKS, error) && is_whole;
    engine_scene_close(scene);
    return is_sound;
}

bool fuzz_try(const uint8_t *bytes, size_t size, CoreError *error) {
    switch (size ? bytes[0] : 0) {
    case 'P':
        return try_pages(bytes + 1, size - 1, error);
    case 'G':
        return try_game(bytes + 1, size - 1, error);
    case 'R':
        return try_record(bytes + 1, size - 1, error);
    default:
        return core_fail(error, "the input is of no known kind");
    }
}

static FILE *start_seed(const char *folder, char kind, int number) {
    char name[32];
    (void)snprintf(name, sizeof name, "good_%c%d", kind, number);
    FILE *file = fopen(test_path(folder, name).text, "wb");
    assert_non_null(file);
    assert_int_equal(fputc(kind, file), kind);
    return file;
}

static void put(FILE *file, const uint8_t *bytes, size_t size) {
    assert_int_equal(fwrite(bytes, 1, size, file), size);
}

static void write_pages(FILE *file, const SvoEdit *edits, size_t count) {
    CoreError error;
    Pages *pages = create_pages();
    SvoEdits *layer = open_edits(pages, &error);
    assert_non_null(layer);
    for (size_t i = 0; i < count; i++) assert_true(svo_edits_apply(layer, &edits[i], &error));
    assert_true(svo_edits_flush(layer, &error));
    svo_edits_close(layer);
    const TestPage *page;
    for (size_t i = 0; (page = test_page_store_at(&pages->store, i)); i++) {
        uint8_t length[2];
        core_put_big(length, page->size - SEAL_BYTES, sizeof length);
        put(file, svo_record_key(1, page->key).bytes, SVO_KEY_BYTES);
        put(file, length, sizeof length);
        put(file, page->bytes, page->size - SEAL_BYTES);
    }
    assert_int_equal(fclose(file), 0);
    destroy_pages(pages);
}

// Each seed adds an edit to the one before.
static void write_page_seeds(const char *folder) {
    const SvoEdit edits[] = {
        {.box = core_box_cube(core_cell(1, 2, 3), 0), .material = 1},
        {.box = core_box_cube(core_cell(-9, 5, -70), 7), .material = 2},
        {.box = core_box_cube(core_cell(-3, 90, 2), 20), .material = CORE_AIR},
        {.kind = SVO_EDIT_SPHERE, .cell = core_cell(8, 8, 8), .radius = 7, .material = 3},
        {.kind = SVO_EDIT_SPHERE, .cell = core_cell(16, 32, 8), .radius = 9, .material = 4},
    };
    for (int count = 1; count <= (int)CORE_COUNT(edits); count++)
        write_pages(start_seed(folder, 'P', count), edits, (size_t)count);
}

static void write_game_seeds(const char *folder) {
    static const int ticks[] = {0, SAVED_TICKS, 5 * SAVED_TICKS};
    for (size_t i = 0; i < CORE_COUNT(ticks); i++) {
        CoreBytes saved;
        play_playground(fuzz_scene_options(FUZZ_PLAYGROUND), ticks[i], &saved);
        FILE *file = start_seed(folder, 'G', ticks[i]);
        put(file, saved.bytes, saved.size - SEAL_BYTES);
        assert_int_equal(fclose(file), 0);
        core_bytes_free(&saved);
    }
}

// Only the short ones: the game's text and state are better tried directly.
static void write_record_seeds(const char *folder) {
    enum { MAX_RECORD_BYTES = 512 };
    WorldFile world;
    CoreError error;
    open_copy(&world);
    SvoKeyCursor cursor = {0};
    for (int i = 0; svo_database_next_key(&world.database, &cursor, &error) && !cursor.has_ended;
         i++) {
        SvoRow row;
        CoreBytes record = {0};
        assert_true(svo_database_get(&world.database, cursor.key, &row, &error) &&
                    svo_record_unpack(cursor.key, &row, &record, &error));
        if (record.size <= MAX_RECORD_BYTES) {
            FILE *file = start_seed(folder, 'R', i);
            put(file, cursor.key.bytes, SVO_KEY_BYTES);
            put(file, record.bytes, record.size);
            assert_int_equal(fclose(file), 0);
        }
        core_bytes_free(&row.packed);
        core_bytes_free(&record);
    }
    close_copy(&world);
}

void fuzz_write_seeds(const char *folder) {
    write_page_seeds(folder);
    write_game_seeds(folder);
    write_record_seeds(folder);
}
