// A damaged chunk is named and left out, and a save that changes while it is read is not damaged.
#include "core/os/descriptor.h"
#include "core/os/path.h"
#include "core/os/thread.h"
#include "tests/support/anvil.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const TestMcStyle style = {.age = TEST_MC_1_18, .seed = 3};
#define REGIONS "save/region"
#define REGION REGIONS "/r.0.0.mca"

static void start_save(void) {
    test_folder_remove("save");
    test_mc_save("save", style.age, core_cell(0, 0, 0));
    test_mc_add(REGIONS, &style, 0, 0);
}

// Only chunk 0, 0 is sound.
static void assert_skipped(const char *place, const char *cause, FormatInput input) {
    TestMcWorld world;
    assert_true(test_mc_open(&world, "save", input));
    const uint64_t count = format_model_cell_count(world.model);
    test_mc_close(&world);
    assert_contains(world.heard, cause);
    assert_contains(world.heard, place);
    assert_int_equal(count, test_mc_count(&style, 0, 0));
    assert_int_equal(world.skipped, 1);
    start_save();
}

static void assert_second_skipped(const char *cause) {
    assert_skipped("r.0.0.mca: chunk 1, 0 (at x 16, z 0): ", cause, (FormatInput){0});
}

static void store_second(CoreBytes plain, int compression) {
    CoreBytes packed = test_mc_compress(plain, compression % FORMAT_CHUNK_IS_OUTSIDE);
    test_mc_store(REGIONS, 1, 0, compression, packed);
    core_bytes_free(&packed);
}

static void overwrite(uint64_t offset, uint64_t number, int size) {
    uint8_t bytes[8];
    core_put_big(bytes, number, size);
    const int file = core_descriptor_open(REGION, true);
    assert_true(core_descriptor_write_at(file, offset, bytes, (size_t)size));
    core_descriptor_close(file);
}

static uint32_t location_of(int slot) {
    CoreBytes file = test_read_file(REGION);
    const uint32_t location = (uint32_t)core_get_big(file.bytes + 4 * (size_t)slot, 4);
    core_bytes_free(&file);
    return location;
}

static void faults_of_a_region_are_named(void **state) {
    (void)state;
    test_mc_save("save", style.age, core_cell(0, 0, 0));
    start_save();
    overwrite(4, 1 << 8 | 1, 4);
    assert_second_skipped("the header gives it no place");
    overwrite(4, 9000 << 8 | 1, 4);
    assert_second_skipped("past the end of the file");
    overwrite(4, location_of(0), 4);
    assert_second_skipped("its place holds chunk 0, 0");
    test_mc_add(REGIONS, &style, 1, 0);
    overwrite((uint64_t)(location_of(1) >> 8) * 4096, 1 << 30, 4);
    assert_second_skipped("does not suit its");
    test_mc_add(REGIONS, &style, 1, 0);
    assert_int_equal(truncate(REGION, core_path_status(REGION).size - 1), 0);
    assert_second_skipped("the file ends within it");
    test_mc_store(REGIONS, 1, 0, 127, (CoreBytes){(uint8_t *)"zstd", 4});
    assert_second_skipped("compression, 127, is unknown");
    test_mc_add(REGIONS, &(TestMcStyle){.compression = 130}, 1, 0);
    assert_int_equal(unlink(REGIONS "/c.1.0.mcc"), 0);
    assert_second_skipped("c.1.0.mcc: cannot read");

    test_write_text(REGIONS "/r.1.0.mca", "short");
    assert_skipped("r.1.0.mca: ", "ends within its header", (FormatInput){0});
    assert_int_equal(mkfifo(REGIONS "/r.1.0.mca", 0600), 0);
    assert_skipped("r.1.0.mca: ", "is not a plain file", (FormatInput){0});
    test_mc_add(".", &style, 32, 0);
    assert_int_equal(symlink("../../r.1.0.mca", REGIONS "/r.1.0.mca"), 0);
    assert_skipped("r.1.0.mca: ", "leads out", (FormatInput){.is_confined = true});
}

static uint8_t *find(CoreBytes bytes, const char *text) {
    const size_t length = strlen(text);
    for (size_t i = 0; i + length <= bytes.size; i++)
        if (memcmp(bytes.bytes + i, text, length) == 0) return bytes.bytes + i + length;
    fail_msg("no %s", text);
    return bytes.bytes;
}

static void faults_of_a_chunk_are_named(void **state) {
    (void)state;
    test_mc_save("save", style.age, core_cell(0, 0, 0));
    start_save();
    static const int checked[] = {FORMAT_CHUNK_GZIP, FORMAT_CHUNK_ZLIB, FORMAT_CHUNK_LZ4};
    for (size_t i = 0; i < CORE_COUNT(checked); i++) {
        CoreBytes plain = test_mc_chunk(&style, 1, 0), packed = test_mc_compress(plain, checked[i]);
        packed.bytes[packed.size / 2] ^= 4;
        test_mc_store(REGIONS, 1, 0, checked[i], packed);
        assert_second_skipped("compressed data is damaged");
        core_bytes_free(&packed);
        core_bytes_free(&plain);
    }
    static const struct {
        TestMcAge age;
        const char *after; // The byte so far on from this text is changed.
        int offset;
        uint8_t byte;
        const char *cause;
    } changes[] = {
        {TEST_MC_1_18, "\004data", 700, 0xff, "section -1: has a block that is not in its palette"},
        {TEST_MC_1_16, "BlockStates", 701, 0xff,
         "section 0: has a block that is not in its palette"},
        {TEST_MC_1_13, "BlockStates", 703, 0xff,
         "section 0: has a block that is not in its palette"},
        {TEST_MC_1_16, "BlockState", 0, 'e', "has 0 words of blocks"},
        {TEST_MC_1_18, "\004Nam", 0, 'a', "has a block with no name"},
        {TEST_MC_1_12, "\004Dat", 0, 'e', "of the wrong length"},
        {TEST_MC_1_18, "sections", 0, 77, "NBT"},
    };
    for (size_t i = 0; i < CORE_COUNT(changes); i++) {
        CoreBytes plain = test_mc_chunk(&(TestMcStyle){.age = changes[i].age}, 1, 0);
        find(plain, changes[i].after)[changes[i].offset] = changes[i].byte;
        store_second(plain, FORMAT_CHUNK_PLAIN);
        assert_second_skipped(changes[i].cause);
        core_bytes_free(&plain);
    }
}

static void bombs_are_refused_and_large_chunks_are_not(void **state) {
    (void)state;
    test_mc_save("save", style.age, core_cell(0, 0, 0));
    start_save();
    CoreBytes chunk = test_mc_chunk(&style, 1, 0);
    CoreBytes padded = {calloc(1, 2 * (size_t)FORMAT_CHUNK_LEAST_LIMIT),
                        FORMAT_CHUNK_LEAST_LIMIT + 1};
    memcpy(padded.bytes, chunk.bytes, chunk.size);
    store_second(padded, FORMAT_CHUNK_ZLIB);
    assert_second_skipped("more than the limit of 4 MB");
    store_second(padded, FORMAT_CHUNK_GZIP + FORMAT_CHUNK_IS_OUTSIDE);
    assert_second_skipped("more than the limit of 4 MB");
    CoreBytes framed = test_mc_compress(chunk, FORMAT_CHUNK_LZ4);
    core_put_little(framed.bytes + 13, UINT32_MAX, 4);
    test_mc_store(REGIONS, 1, 0, FORMAT_CHUNK_LZ4, framed);
    assert_second_skipped("more than the limit of 4 MB");
    store_second(chunk, FORMAT_CHUNK_PLAIN + FORMAT_CHUNK_IS_OUTSIDE);
    assert_int_equal(truncate(REGIONS "/c.1.0.mcc", FORMAT_CHUNK_MOST_BYTES + 1), 0);
    assert_second_skipped("larger than the limit of 64 MB");

    TestRandom random = {1};
    for (int is_dense = 0; is_dense < 2; is_dense++) {
        padded.size = (size_t)FORMAT_CHUNK_LEAST_LIMIT << is_dense;
        for (size_t i = 0; is_dense && i < 1 << 18; i++)
            padded.bytes[chunk.size + i] = (uint8_t)test_random_bits(&random);
        store_second(padded, FORMAT_CHUNK_ZLIB);
        TestMcWorld world;
        assert_true(test_mc_open(&world, REGION, (FormatInput){0}));
        assert_int_equal(world.source.extent.high.x, 32);
        test_mc_close(&world);
        assert_string_equal(world.heard, "");
    }
    core_bytes_free(&framed);
    core_bytes_free(&padded);
    core_bytes_free(&chunk);
}

enum { MOVED_CHUNKS = 8, PLACE_SECTORS = 4 };

typedef struct {
    CoreBytes file; // Chunk i is in place i, and one place is spare.
    atomic_bool stops;
} Game;

// Saves each chunk in turn into the place that the last one left.
static void *keep_saving(void *context) {
    Game *game = context;
    const int file = core_descriptor_open(REGION, true);
    for (uint64_t turn = 0; !atomic_load(&game->stops); turn++) {
        const uint64_t slot = turn % MOVED_CHUNKS,
                       sector = 2 + (turn + MOVED_CHUNKS) % (MOVED_CHUNKS + 1) * PLACE_SECTORS;
        const uint8_t *chunk =
            game->file.bytes + (core_get_big(game->file.bytes + 4 * slot, 4) >> 8) * 4096;
        uint8_t location[4];
        core_put_big(location, sector << 8 | PLACE_SECTORS, 4);
        if (!core_descriptor_write_at(file, sector * 4096, chunk, 4 + core_get_big(chunk, 4)) ||
            !core_descriptor_write_at(file, 4 * slot, location, 4))
            break;
        core_thread_yield();
    }
    core_descriptor_close(file);
    return NULL;
}

static void a_save_may_be_written_while_it_is_read(void **state) {
    (void)state;
    test_mc_save("save", style.age, core_cell(0, 0, 0));
    for (int x = 0; x < MOVED_CHUNKS; x++) {
        test_mc_add(REGIONS, &style, x, 0);
        assert_true((location_of(x) & 255) <= PLACE_SECTORS);
        assert_int_equal(truncate(REGION, (off_t)(2 + (x + 1) * PLACE_SECTORS) * 4096), 0);
    }
    Game game = {.file = test_read_file(REGION)};
    TestMcWorld world;
    assert_true(test_mc_open(&world, "save", (FormatInput){.memory = 1024})); // It keeps nothing.
    CoreThread thread;
    assert_true(core_thread_start(&thread, keep_saving, &game));
    int missing = 0;
    for (int i = 0; i < test_trials(3000); i++)
        missing += !world.source.type->cell(world.reader, core_cell(i % MOVED_CHUNKS * 16, -20, 0));
    atomic_store(&game.stops, true);
    core_thread_join(thread);
    assert_true(format_anvil_usage(world.model).loads >= (uint64_t)test_trials(3000) - 1);
    test_mc_close(&world);
    core_bytes_free(&game.file);
    assert_string_equal(world.heard, "");
    assert_int_equal(missing, 0);
}

static void what_is_no_java_world_says_so(void **state) {
    (void)state;
    test_mc_save("save", style.age, core_cell(0, 0, 0));
    assert_outcome(test_voxkiln("info", "save"), 1, "has no region files");
    test_write_text(REGIONS "/r.0.0.mcr", "");
    assert_outcome(test_voxkiln("info", "save"), 1, "before 1.2");
    assert_true(core_folder_create("save/db", CORE_FOLDER_SHARED));
    assert_outcome(test_voxkiln("info", "save"), 1, "Bedrock");
    start_save();
    test_write_text("save/level.dat", "");
    TestMcWorld world;
    assert_true(test_mc_open(&world, "save", (FormatInput){0}));
    test_mc_close(&world);
    assert_contains(world.heard, "the spawn point is unknown");
    assert_int_equal(world.skipped, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(faults_of_a_region_are_named),
        test_in_folder(faults_of_a_chunk_are_named),
        test_in_folder(bombs_are_refused_and_large_chunks_are_not),
        test_in_folder(a_save_may_be_written_while_it_is_read),
        test_in_folder(what_is_no_java_world_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
