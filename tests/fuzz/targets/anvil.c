// Minecraft's region files. So that changes reach the parser, an input that starts as NBT data does
// is one chunk, stored plainly; one that starts with a compression's number is one packed chunk.
#include "tests/support/anvil.h"

#include "formats/minecraft/world/source.h"
#include "formats/minecraft/world/survey.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/target.h"

#include <unistd.h>

enum { MOST_CHUNK_BYTES = 1 << 19, MOST_CHUNKS = 8, MEMORY = 1 << 20 };
#define REGION "r.0.0.mca"

// The table of blocks is too slow to open for each input.
// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
static CorePalette palette;
static FormatBlocks *blocks;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

void fuzz_prepare(void) {
    CoreError error;
    if (blocks) return;
    blocks = format_blocks_open(&(FormatInput){.name = REGION, .palette = &palette}, &error);
    assert_true(blocks && format_blocks_add_all(blocks, &error));
}

static void write_region(const uint8_t *bytes, size_t size) {
    const bool is_nbt = size && bytes[0] == FORMAT_NBT_COMPOUND,
               is_packed = size && bytes[0] >= FORMAT_CHUNK_GZIP && bytes[0] <= FORMAT_CHUNK_LZ4;
    (void)unlink(REGION);
    if (size <= MOST_CHUNK_BYTES && (is_nbt || is_packed))
        test_mc_store(".", 0, 0, is_nbt ? FORMAT_CHUNK_PLAIN : bytes[0],
                      (CoreBytes){(uint8_t *)bytes + is_packed, size - is_packed});
    else
        test_write_file(REGION, bytes, size);
}

static void hear(void *error, VxkMessageKind kind, const char *text) {
    assert_int_equal(kind, VXK_SKIPPED);
    assert_contains(text, REGION);
    core_fail(error, "%s", text);
}

static void look_at(FormatStore *store) {
    bool is_held[CORE_MAX_MATERIALS] = {false};
    const uint64_t count = format_store_count(store, &store->extent, is_held);
    assert_true((count == 0) == core_box_is_empty(store->extent));
    assert_true((double)count <= core_box_volume(store->extent));
    if (!count) return;
    const CoreSource source = format_store_source(store);
    fuzz_check_source(source, store->extent.low);
    fuzz_check_source(source, core_cell_subtract(store->extent.high, core_cell(1, 1, 1)));
}

// A full header allows seconds of work, which would pass for a hang.
static bool is_modest(FormatRegions *regions) {
    int count = 0;
    for (int slot = 0; slot < FORMAT_REGION_CHUNKS; slot++)
        count += format_regions_find(regions, core_cell(slot % 32, 0, slot / 32)) != NULL;
    return count <= MOST_CHUNKS;
}

bool fuzz_try(const uint8_t *bytes, size_t size, CoreError *error) {
    write_region(bytes, size);
    error->message[0] = 0;
    const FormatInput input = {.name = REGION,
                               .path = "./" REGION,
                               .host = &(CoreHost){.message = hear, .context = error}};
    FormatStore store = {.blocks = blocks, .palette = &palette, .threads = 1, .is_surveyed = true};
    core_mutex_init(&store.regions.lock);
    store.regions.damage = format_damage_create(&input);
    assert_true(store.regions.damage && format_place_find(&input, &store.regions.place, error) &&
                format_regions_list(&store.regions, &input, error) &&
                format_store_open(&store, MEMORY));
    if (is_modest(&store.regions)) look_at(&store);
    format_store_free(&store);
    format_regions_free(&store.regions);
    format_damage_destroy(store.regions.damage);
    format_blocks_warn(blocks, NULL, REGION);
    return !error->message[0];
}

static void write_seed(const char *folder, const char *kind, int number, CoreBytes seed) {
    char name[64];
    (void)snprintf(name, sizeof name, "%s_%d", kind, number);
    test_write_file(test_path(folder, name).text, seed.bytes, seed.size);
}

void fuzz_write_seeds(const char *folder) {
    for (int age = 0; age < TEST_MC_AGES; age++) {
        CoreBytes plain = test_mc_chunk(&(TestMcStyle){.age = (TestMcAge)age}, 0, 0);
        write_seed(folder, "good_age", age, plain);
        write_seed(folder, "bad_short", age, (CoreBytes){plain.bytes, plain.size / 2});
        const int compression = FORMAT_CHUNK_GZIP + age % 4;
        CoreBytes packed = test_mc_compress(plain, compression);
        memmove(packed.bytes + 1, packed.bytes, packed.size++);
        packed.bytes[0] = (uint8_t)compression;
        write_seed(folder, "good_packed", age, packed);
        core_bytes_free(&packed);
        core_bytes_free(&plain);
    }
    (void)unlink(REGION);
    test_mc_add(".", &(TestMcStyle){.age = TEST_MC_1_18}, 0, 0);
    test_mc_add(".", &(TestMcStyle){.age = TEST_MC_1_12, .compression = FORMAT_CHUNK_LZ4}, 31, 2);
    CoreBytes region = test_read_file(REGION);
    write_seed(folder, "good_region", 0, region);
    write_seed(folder, "bad_region", 0, (CoreBytes){region.bytes, region.size - 100});
    core_bytes_free(&region);
}
