// What every row of the table of formats must do.
#include "core/os/path.h"
#include "formats/open.h"
#include "formats/save.h"
#include "tests/support/process.h"
#include "tests/support/warnings.h"
#include "tests/support/worlds.h"

#include <ctype.h>

static bool is_sound(const void *context, CoreError *error) {
    (void)context;
    (void)error;
    return true;
}

static bool is_damaged(const void *context, CoreError *error) {
    (void)context;
    return core_fail(error, "the source is damaged");
}

// It has no symmetry, so that a mirrored or turned copy differs.
static TestWorld *make_world(void) {
    TestWorld *world = test_world_create(test_box(-5, 0, 3, 20, 7, 22));
    TestRandom random = {7};
    for (int i = 0; i < 600; i++)
        world->grid
            .cells[core_grid_index(&world->grid, test_random_cell(&random, world->grid.box))] =
            (CoreMaterialId)test_random_int(&random, TEST_FIRST_PAINT, TEST_LAST_PAINT);
    return world;
}

static FormatSave request_of(const TestWorld *world, const char *path) {
    static const CoreManifest no_files = {0};
    return (FormatSave){
        path,
        .job = {core_grid_source(&world->grid, &world->palette), world->grid.box, .title = "test"},
        .manifest = &no_files, .check_source = is_sound};
}

static CoreBytes save(const FormatSave *request) {
    CoreError error;
    if (!format_save(request, &error)) fail_msg("%s", error.message);
    return test_read_file(request->path);
}

static void assert_same_cells(const FormatModel *model, const TestWorld *world, bool keeps_colors) {
    CoreGrid grid;
    CoreError error;
    assert_true(format_model_to_grid(model, &grid, &error));
    CoreBox box = world->grid.box;
    const CorePalette *palette = format_model_source(model).palette;
    uint64_t count = 0;
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++) {
                CoreMaterialId written = core_grid_get(&world->grid, core_cell(x, y, z));
                CoreMaterialId read =
                    core_grid_get(&grid, core_cell(x - box.low.x, y - box.low.y, z - box.low.z));
                assert_int_equal(read == CORE_AIR, written == CORE_AIR);
                if (written == CORE_AIR) continue;
                if (keeps_colors)
                    assert_int_equal(palette->materials[read].color,
                                     world->palette.materials[written].color);
                count++;
            }
    assert_int_equal(format_model_cell_count(model), count);
    core_grid_free(&grid);
}

static void assert_reads_back(const Format *format, CoreBytes file, const TestWorld *world) {
    assert_true(file.size > CORE_PROBE_BYTES);
    assert_ptr_equal(format_of_content((CoreBytes){file.bytes, CORE_PROBE_BYTES}), format);
    CorePalette palette = {0};
    CoreError error;
    FormatModel *model = format_open_model(
        &(FormatInput){format_trim_model(file), "misnamed.gdl", .palette = &palette}, &error);
    if (!model) fail_msg("%s", error.message);
    assert_same_cells(model, world, !(format->takes & FORMAT_TAKES_BLOCKS));
    format_model_destroy(model);
    core_palette_free(&palette);
}

static void assert_is_found_by(const Format *format, const char *extension, FormatUse use) {
    char path[32];
    (void)snprintf(path, sizeof path, "a.b%s", extension);
    for (char *letter = path; *letter; letter++) *letter = (char)toupper(*letter);
    assert_ptr_equal(format_of_path(path, use), format);
    assert_contains(format_list_extensions(use).text, extension);
}

static void each_row_is_whole_and_is_found_by_name(void **state) {
    (void)state;
    int public_index = 0;
    VxkFormat shown;
    for (int i = 0; format_at(i); i++) {
        const Format *format = format_at(i);
        assert_true(format->extensions[0] && format->name && format->words);
        assert_null(format->extensions[FORMAT_MOST_EXTENSIONS]);
        assert_true(format->read || format->write);
        assert_int_equal(!format->read, !format->probe && !format->owns_path);
        assert_true(format->read || !(format->length || format->takes || format->can_revise));
        assert_true(format->write || !(format->warn || format->side_path || format->can_revise));
        if (format->read) assert_contains(format_list_models().text, format->words);
        for (const char *const *extension = format->extensions; *extension; extension++) {
            if (format->read) assert_is_found_by(format, *extension, FORMAT_READ);
            if (format->write) assert_is_found_by(format, *extension, FORMAT_WRITTEN);
            assert_true(vxk_format(public_index++, &shown));
            assert_string_equal(shown.extension, *extension);
            assert_true(shown.can_import == !!format->read && shown.can_export == !!format->write);
        }
    }
    assert_true(public_index >= 4);
    assert_false(vxk_format(public_index, &shown) || vxk_format(-1, &shown) || format_at(-1));
}

static void check_writer(const Format *format, const TestWorld *world) {
    char path[32], side[PATH_MAX];
    (void)snprintf(path, sizeof path, "a%s", format->extensions[0]);
    if (format->side_path) format->side_path(path, side);
    FormatSave request = request_of(world, path);
    CoreError error;
    request.check_source = is_damaged;
    assert_false(format_save(&request, &error));
    assert_contains(error.message, "damaged");
    assert_false(core_path_is_taken(path) || (format->side_path && core_path_is_taken(side)));

    request = request_of(world, path);
    request.job.threads = 1;
    CoreBytes file = save(&request);
    assert_true(!format->side_path || core_path_is_file(side));
    request.job.threads = 3;
    CoreBytes again = save(&request);
    assert_int_equal(file.size, again.size);
    assert_memory_equal(file.bytes, again.bytes, file.size);
    assert_ptr_equal(format_of_content(file), format->read ? format : NULL);
    if (format->read && !format->is_mesh) assert_reads_back(format, file, world);
    core_bytes_free(&file);
    core_bytes_free(&again);

    request.job.is_smooth = true;
    assert_int_equal(format_save(&request, &error), format->is_mesh);
}

static void each_writer_writes_all_or_nothing_and_is_read_back(void **state) {
    (void)state;
    TestWorld *world = make_world();
    for (int i = 0; format_at(i); i++)
        if (format_at(i)->write) check_writer(format_at(i), world);
    test_world_destroy(world);
}

static void each_reader_leaves_games_alone_and_names_a_bad_file(void **state) {
    (void)state;
    uint8_t text[] = "Voxel Stone = (Color = #808080)\n";
    CoreBytes game = {text, sizeof text - 1};
    assert_false(format_is_model(game) || format_is_model((CoreBytes){text, 0}));
    CorePalette palette = {0};
    CoreError error;
    for (int i = 0; format_at(i); i++) {
        char name[32], found[PATH_MAX];
        (void)snprintf(name, sizeof name, "bad%d%s", i, format_at(i)->extensions[0]);
        assert_null(format_open_model(&(FormatInput){game, name, .palette = &palette}, &error));
        assert_contains(error.message, name);
        test_write_text(name, "");
        *strchr(name, '.') = '\0';
        assert_int_equal(format_complete_name(name, found), format_at(i)->read != NULL);
    }
    core_palette_free(&palette);
}

static void the_empty_model_reads_as_air_with_no_warning(void **state) {
    (void)state;
    CorePalette palette = {0};
    TestWarnings warnings = {0};
    CoreHost host = test_warnings_host(&warnings);
    FormatInput input = {.name = "", .palette = &palette, .host = &host};
    CoreError error;
    assert_true(format_make_empty_model(&input.file, &error));
    FormatModel *model = format_open_model(&input, &error);
    assert_non_null(model);
    assert_int_equal(format_model_cell_count(model), 0);
    assert_int_equal(warnings.count, 0);
    format_model_destroy(model);
    core_bytes_free(&input.file);
    core_palette_free(&palette);
}

static void choices_read_as_a_sentence_and_never_overflow(void **state) {
    (void)state;
    const char *const words[] = {"a", "bb", "c", "d"};
    const char *const lists[] = {"a", "a or bb", "a, bb or c", "a, bb, c or d"};
    CoreChoices choices = {0};
    for (size_t i = 0; i < CORE_COUNT(words); i++) {
        core_choices_add(&choices, words[i]);
        assert_string_equal(choices.text, lists[i]);
    }
    for (size_t i = 0; i < sizeof choices.text; i++) core_choices_add(&choices, "word");
    assert_string_equal(choices.text + choices.last_joint, " or word");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_row_is_whole_and_is_found_by_name),
        test_in_folder(each_writer_writes_all_or_nothing_and_is_read_back),
        test_in_folder(each_reader_leaves_games_alone_and_names_a_bad_file),
        cmocka_unit_test(the_empty_model_reads_as_air_with_no_warning),
        cmocka_unit_test(choices_read_as_a_sentence_and_never_overflow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
