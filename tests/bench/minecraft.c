// Minecraft worlds against the time that libdeflate needs to inflate their chunks. Whole regions
// are made by repeating the finished chunks of real ones, and a large world by linking to those.
#include "core/os/clock.h"
#include "core/os/path.h"
#include "formats/common/inflate.h"
#include "formats/minecraft/nbt/nbt.h"
#include "tests/bench/bench.h"
#include "tests/bench/child.h"

#include <libdeflate.h>
#include <omp.h>
#include <stdlib.h>
#include <unistd.h>

enum { SIDE = 32, CHUNKS = SIDE * SIDE, SECTOR = 4096, MOST_BYTES = 64 << 20, MOST_SAMPLES = 16 };
enum { WORLD_SIDE = 32, REGION_CELLS = 512 };

typedef struct {
    char text[PATH_MAX];
} Path;

typedef struct {
    const BenchOptions *options;
    Path folder, samples[MOST_SAMPLES];
    int sample_count;
} Workshop;

static Path join(const char *folder, const char *name) {
    Path path;
    if (snprintf(path.text, PATH_MAX, "%s/%s", folder, name) >= PATH_MAX) path.text[0] = 0;
    return path;
}

// False if there is none, or it is not zlib's.
static bool inflate_chunk(FormatInflater *inflater, CoreBytes region, int slot, CoreBytes *plain) {
    const size_t start = core_get_big(region.bytes + 4 * (size_t)slot, 3) * SECTOR;
    return start && start + 5 <= region.size &&
           format_inflate(inflater, FORMAT_ZLIB, region.bytes + start + 5, region.size - start - 5,
                          MOST_BYTES, plain, &(CoreError){0});
}

// False unless it is finished.
static bool move_chunk(CoreBytes plain, int slot) {
    FormatNbt root, tags[3];
    if (!format_nbt_open(plain.bytes, plain.size, &root, &(CoreError){0})) return false;
    const FormatNbt level = format_nbt_member(root, "Level");
    format_nbt_members(level.type ? level : root, (const char *const[]){"xPos", "zPos", "Status"},
                       3, tags);
    if (tags[0].type != FORMAT_NBT_INT || tags[1].type != FORMAT_NBT_INT) return false;
    core_put_big(plain.bytes + (tags[0].at - plain.bytes), (uint64_t)slot % SIDE, 4);
    core_put_big(plain.bytes + (tags[1].at - plain.bytes), (uint64_t)slot / SIDE, 4);
    const FormatWord status = format_nbt_string(tags[2]);
    return !status.length || format_word_is(status, "full") ||
           format_word_is(status, "minecraft:full");
}

// Tiles it with the sample's finished chunks, which keep their neighbours. It has room enough.
static bool fill_region(CoreBytes sample, CoreBytes *region) {
    FormatInflater inflater = {0};
    CoreBytes plain;
    int rows[SIDE][SIDE], lengths[SIDE] = {0}, row_count = 0;
    for (int slot = 0; slot < CHUNKS; slot++) {
        if (inflate_chunk(&inflater, sample, slot, &plain) && move_chunk(plain, slot))
            rows[row_count][lengths[row_count]++] = slot;
        if (slot % SIDE == SIDE - 1 && lengths[row_count]) row_count++;
    }
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(6);
    bool is_filled = row_count && compressor;
    region->size = 2 * (size_t)SECTOR;
    for (int slot = 0; is_filled && slot < CHUNKS; slot++) {
        const int row = slot / SIDE % row_count;
        uint8_t *at = region->bytes + region->size;
        is_filled =
            inflate_chunk(&inflater, sample, rows[row][slot % SIDE % lengths[row]], &plain) &&
            move_chunk(plain, slot) && region->size + SECTOR < MOST_BYTES;
        const size_t size =
            is_filled ? libdeflate_zlib_compress(compressor, plain.bytes, plain.size, at + 5,
                                                 MOST_BYTES - region->size - SECTOR)
                      : 0;
        const size_t sectors = (size + 5 + SECTOR - 1) / SECTOR;
        *core_put_big(at, size + 1, 4) = 2;
        core_put_big(region->bytes + 4 * (size_t)slot, region->size / SECTOR << 8 | sectors, 4);
        region->size += sectors * SECTOR;
    }
    libdeflate_free_compressor(compressor);
    format_inflater_free(&inflater);
    return is_filled;
}

static double time_floor(CoreBytes region, int threads, int repeats) {
    double best = INFINITY;
    for (int i = 0; i < repeats; i++) {
        const double start = core_clock_seconds();
#pragma omp parallel num_threads(threads)
        {
            FormatInflater inflater = {0};
#pragma omp for schedule(dynamic, 8)
            for (int slot = 0; slot < CHUNKS; slot++)
                (void)inflate_chunk(&inflater, region, slot, &(CoreBytes){0});
            format_inflater_free(&inflater);
        }
        best = fmin(best, core_clock_seconds() - start);
    }
    return 1000 * best;
}

static bool time_command(const char *const *words, int repeats, double *ms, CoreError *error) {
    *ms = INFINITY;
    for (int i = 0; i < repeats; i++) {
        BenchChild child;
        const double start = core_clock_seconds();
        if (!bench_child_start(&child, words, error)) return false;
        for (char ignored[4096]; bench_child_read(&child, ignored, sizeof ignored);) continue;
        if (!bench_child_finish(&child, error)) return false;
        *ms = fmin(*ms, 1000 * (core_clock_seconds() - start));
    }
    return true;
}

static bool print_region_row(const Workshop *shop, const char *name, const char *path,
                             CoreBytes region, int threads, CoreError *error) {
    static const char *const sizes[] = {"16x9", "480x270", "1280x720"};
    const int repeats = bench_few_repeats(shop->options);
    const double floor = time_floor(region, threads, 3 * repeats);
    const Path picture = join(shop->folder.text, "picture.png");
    char count[16];
    (void)snprintf(count, sizeof count, "%d", threads);
    printf("| %s | %d | %.1f |", name, threads, floor);
    for (size_t i = 0; i < CORE_COUNT(sizes); i++) {
        const char *words[] = {VOXKILN_BINARY, "render", path, "--threads",  count,
                               "--size",       sizes[i], "-o", picture.text, NULL};
        double ms;
        if (!time_command(words, repeats, &ms, error)) return false;
        printf(" %.0f | %.1f |", ms, ms / floor);
    }
    // The region's folder is a world, where the file alone would be a model.
    Path world;
    (void)snprintf(world.text, PATH_MAX, "%.*s", core_path_folder_length(path), path);
    const Path map = join(shop->folder.text, "map");
    const char *words[] = {VOXKILN_BINARY, "map", world.text, "--threads", count,
                           "--redraw",     "-o",  map.text,   NULL};
    double ms;
    if (!time_command(words, repeats, &ms, error)) return false;
    printf(" %.0f | %.1f |\n", ms, ms / floor);
    return true;
}

static bool try_sample(Workshop *shop, const char *name, const char *path, CoreError *error) {
    CoreBytes sample = {0}, region = {calloc(1, MOST_BYTES), 0};
    bool is_done = (region.bytes || core_fail_out_of_memory(error)) &&
                   core_file_read(path, MOST_BYTES, &sample, error);
    if (is_done && sample.size >= SECTOR && fill_region(sample, &region)) {
        char own[32];
        (void)snprintf(own, sizeof own, "whole-%d", shop->sample_count);
        const Path folder = join(shop->folder.text, own);
        (void)core_folder_create(folder.text, CORE_FOLDER_PRIVATE); // Writing in it finds out.
        const Path *whole = &shop->samples[shop->sample_count];
        shop->samples[shop->sample_count++] = join(folder.text, "r.0.0.mca");
        is_done = core_file_write(whole->text, region.bytes, region.size, error) &&
                  print_region_row(shop, name, whole->text, region, 1, error) &&
                  print_region_row(shop, name, whole->text, region, omp_get_max_threads(), error);
    }
    core_bytes_free(&sample);
    core_bytes_free(&region);
    return is_done;
}

// The first region in each of the corpus's folders.
static bool print_regions(Workshop *shop, const char *corpus, CoreError *error) {
    printf("All of `render`, and of `map`, on a whole region, in ms, and "
           "as a multiple of inflating its chunks.\n\n"
           "| Chunks of | Threads | Inflate | 16x9 | Ratio | 480x270 | Ratio | 1280x720 | Ratio |"
           " Map | Ratio |\n"
           "|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n");
    CoreFolderList folders = core_folder_list(corpus);
    bool is_done = true;
    for (int i = 0; is_done && i < folders.count && shop->sample_count < MOST_SAMPLES; i++) {
        const Path folder = join(corpus, folders.names[i]);
        CoreFolderList files = core_folder_list(folder.text);
        if (files.count && core_path_has_extension(files.names[0], ".mca"))
            is_done =
                try_sample(shop, folders.names[i], join(folder.text, files.names[0]).text, error);
        core_folder_list_free(&files);
    }
    core_folder_list_free(&folders);
    return is_done &&
           (shop->sample_count || core_fail(error, "%s: has no folder of regions", corpus));
}

// `words` run the meter, with this report.
static bool print_metered(const char *const *words, const char *report, int side,
                          CoreError *error) {
    double ms;
    CoreBytes text;
    if (!time_command(words, 1, &ms, error) || !core_file_read(report, 256, &text, error))
        return false;
    char *rest;
    const double busy_ms = strtod((char *)text.bytes, &rest) / 1000,
                 megabytes = strtod(rest, NULL) / 1024;
    printf("| %d | %.2f | %.2f | %.0f | %.0f |\n", side * side, ms / 1000, busy_ms / 1000,
           busy_ms / (side * side), megabytes);
    core_bytes_free(&text);
    return true;
}

static bool print_world_row(const Workshop *shop, const char *world, int side, CoreError *error) {
    const Path report = join(shop->folder.text, "report"),
               picture = join(shop->folder.text, "picture.png");
    char eye[64], target[64], height[16];
    const int middle = side * REGION_CELLS / 2;
    (void)snprintf(eye, sizeof eye, "%d,400,%d", middle, middle);
    (void)snprintf(target, sizeof target, "%d,0,%d", middle, middle);
    (void)snprintf(height, sizeof height, "%d", side * REGION_CELLS);
    const char *words[] = {METER_BINARY, report.text, VOXKILN_BINARY, "render",  world,  "--camera",
                           eye,          "--look-at", target,         "--ortho", height, "--size",
                           "1024x1024",  "-o",        picture.text,   NULL};
    return print_metered(words, report.text, side, error);
}

static bool print_map_row(const Workshop *shop, const char *world, int side, CoreError *error) {
    const Path report = join(shop->folder.text, "report"), map = join(shop->folder.text, "map");
    char box[64];
    (void)snprintf(box, sizeof box, "0,-64,0,%d,319,%d", side * REGION_CELLS - 1,
                   side * REGION_CELLS - 1);
    const char *words[] = {METER_BINARY, report.text, VOXKILN_BINARY, "map",    world, "--box",
                           box,          "--redraw",  "-o",           map.text, NULL};
    return print_metered(words, report.text, side, error);
}

static bool print_world(const Workshop *shop, CoreError *error) {
    const Path world = join(shop->folder.text, "region");
    bool is_done = core_folder_create(world.text, CORE_FOLDER_PRIVATE);
    for (int i = 0; is_done && i < WORLD_SIDE * WORLD_SIDE; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "r.%d.%d.mca", i % WORLD_SIDE, i / WORLD_SIDE);
        is_done = symlink(shop->samples[(i + i / WORLD_SIDE) % shop->sample_count].text,
                          join(world.text, name).text) == 0;
    }
    if (!is_done) return core_fail(error, "%s: cannot link its regions", world.text);
    printf("\nA world of %d such regions, from above at 1024x1024, on every core.\n\n"
           "| Regions in view | Time, s | Processor, s | For each, ms | Peak, MB "
           "|\n|--:|--:|--:|--:|--:|\n",
           WORLD_SIDE * WORLD_SIDE);
    for (int side = 2; is_done && side <= WORLD_SIDE / shop->options->shrink; side *= 2)
        is_done = print_world_row(shop, world.text, side, error);
    printf("\nIts map.\n\n| Regions | Time, s | Processor, s | For each, ms | Peak, MB |\n"
           "|--:|--:|--:|--:|--:|\n");
    for (int side = 2; is_done && side <= WORLD_SIDE / shop->options->shrink; side *= 4)
        is_done = print_map_row(shop, world.text, side, error);
    return is_done;
}

bool bench_minecraft(const BenchOptions *options, CoreError *error) {
    const char *corpus = getenv("VOXKILN_FORMAT_CORPUS"), *scratch = getenv("TMPDIR");
    if (!corpus || !bench_wants(options, &(BenchView){"minecraft", .scene = corpus})) {
        printf(corpus ? "No view matches.\n"
                      : "It needs real regions, in folders of VOXKILN_FORMAT_CORPUS.\n");
        return true;
    }
    Workshop shop = {.options = options,
                     .folder = join(scratch ? scratch : "/tmp", "voxkiln-XXXXXX")};
    if (!mkdtemp(shop.folder.text)) return core_fail(error, "%s: cannot be made", shop.folder.text);
    const bool is_done = print_regions(&shop, corpus, error) && print_world(&shop, error);
    return bench_child_relay((const char *[]){"rm", "-r", shop.folder.text, NULL},
                             is_done ? error : &(CoreError){0}) &&
           is_done;
}
