#include "formats/minecraft/world/anvil.h"

#include "formats/minecraft/world/source.h"
#include "formats/minecraft/world/spawn.h"
#include "formats/minecraft/world/survey.h"

#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

enum {
    MEMORY_DIVISOR = 4,
    USUAL_MEMORY = 256 << 20,
    USUAL_FLOOR = -64,
    USUAL_CEILING = 320,
    LOWEST_Y = FORMAT_LOWEST_SECTION * CORE_BLOCK_SIDE,
    NETHER_SCALE = 8,
    MIDDLE_HEIGHT = 64,
};

typedef struct {
    FormatModel model;
    FormatStore store;
    CoreHost host;
    char name[PATH_MAX];
    uint64_t looks; // A hash of the options that change its cells' looks.
    bool is_counted;
    uint64_t cell_count;
    CoreBox tight_box;
    bool is_held[CORE_MAX_MATERIALS];
    uint32_t first_added, end_added; // Of the palette's ids.
} Anvil;

// Its caches change, but no answer does.
static Anvil *anvil_of(const FormatModel *model) { return (Anvil *)model; }

static void tell(const FormatModel *model) {
    Anvil *anvil = anvil_of(model);
    if (anvil->store.blocks) format_blocks_warn(anvil->store.blocks, &anvil->host, anvil->name);
}

static void destroy(FormatModel *model) {
    Anvil *anvil = anvil_of(model);
    tell(model);
    format_store_free(&anvil->store);
    format_regions_free(&anvil->store.regions);
    format_blocks_close(anvil->store.blocks);
    free(anvil);
}

static CoreSource source_of(const FormatModel *model) {
    return format_store_source(&anvil_of(model)->store);
}

static uint64_t count_cells(const FormatModel *model) {
    Anvil *anvil = anvil_of(model);
    if (!anvil->is_counted)
        anvil->cell_count = format_store_count(&anvil->store, &anvil->tight_box, anvil->is_held);
    anvil->is_counted = true;
    return anvil->cell_count;
}

static CoreBox measure(const FormatModel *model) {
    count_cells(model);
    return anvil_of(model)->tight_box;
}

static void list_materials(const FormatModel *model, bool *is_spare, bool *is_held) {
    const Anvil *anvil = anvil_of(model);
    count_cells(model);
    for (uint32_t id = 0; id < CORE_MAX_MATERIALS; id++) {
        is_spare[id] |= id >= anvil->first_added && id < anvil->end_added;
        is_held[id] |= anvil->is_held[id];
    }
}

static uint64_t fingerprint(const FormatModel *model, CoreBox box) {
    Anvil *anvil = anvil_of(model);
    const CoreBox chunks = format_chunks_of(core_box_intersect(box, anvil->store.extent));
    const uint64_t saved = format_regions_fingerprint(&anvil->store.regions, chunks);
    return saved ? core_mix64(saved + anvil->looks) | 1 : 0;
}

FormatAnvilUsage format_anvil_usage(const FormatModel *model) {
    FormatStore *store = &anvil_of(model)->store;
    return (FormatAnvilUsage){atomic_load(&store->loads), format_cache_bytes(store->chunks) +
                                                              format_cache_bytes(store->stacks) +
                                                              format_cache_bytes(store->outlines)};
}

// One that has been renamed lies where its first chunk says.
static void place_lone_region(FormatStore *store) {
    FormatRegion *region = store->regions.at;
    CoreCell chunk;
    if (format_parse_region_name(store->regions.place.lone, &chunk.x, &chunk.z) ||
        !format_regions_pick(&store->regions, format_region_chunks(region), &chunk))
        return;
    FormatStoreReader reader = format_store_reader(store);
    const FormatDecoded decoded = format_load_chunk(&reader.loader, region, chunk);
    format_store_reader_free(&reader);
    free(decoded.chunk);
    const int32_t x = decoded.x >> FORMAT_REGION_LEVEL, z = decoded.z >> FORMAT_REGION_LEVEL;
    if (abs(x) > FORMAT_FARTHEST_REGION || abs(z) > FORMAT_FARTHEST_REGION) return;
    region->x = x;
    region->z = z;
}

static CoreBox bound_stored(FormatStore *store) {
    return format_regions_bound(&store->regions, format_chunks_of(core_box_world()));
}

// All of it is framed, so all is read at once.
static void open_lone_region(Anvil *anvil) {
    FormatStore *store = &anvil->store;
    place_lone_region(store);
    store->is_surveyed = true;
    store->extent = format_store_measure(store);
}

// `spawn` is the overworld's, or NULL.
static CoreCell choose_spawn(const CoreCell *spawn, const FormatPlace *place, CoreBox extent) {
    if (!spawn)
        return core_cell((extent.low.x + extent.high.x) / 2, MIDDLE_HEIGHT,
                         (extent.low.z + extent.high.z) / 2);
    if (place->dimension == FORMAT_OVERWORLD) return *spawn;
    if (place->dimension != FORMAT_NETHER) return core_cell(0, MIDDLE_HEIGHT, 0);
    return core_cell(spawn->x / NETHER_SCALE, MIDDLE_HEIGHT, spawn->z / NETHER_SCALE);
}

// A data pack may set other heights than the game's. Every finished chunk lists its sections up to
// them, so the one at the spawn tells.
static void open_landscape(Anvil *anvil, const FormatInput *input) {
    FormatStore *store = &anvil->store;
    const CoreBox chunks = bound_stored(store);
    store->extent = format_cells_of(chunks, LOWEST_Y, -LOWEST_Y);
    CoreCell spawn;
    const bool has_spawn = format_read_spawn(input, &store->regions.place, &spawn);
    spawn = choose_spawn(has_spawn ? &spawn : NULL, &store->regions.place, store->extent);
    CoreCell land = format_chunk_holding(spawn);
    int32_t floor = USUAL_FLOOR, ceiling = USUAL_CEILING;
    if (format_store_find_land(store, &land)) {
        FormatStoreReader reader = format_store_reader(store);
        const FormatChunk *chunk = format_store_chunk(&reader, land);
        floor = core_min(floor, chunk ? chunk->floor_y : 0);
        ceiling = core_max(ceiling, chunk ? chunk->ceiling_y : 0);
        format_store_reader_free(&reader);
    }
    if (!core_cell_equal(land, format_chunk_holding(spawn)))
        spawn = core_cell(land.x * CORE_BLOCK_SIDE + CORE_BLOCK_SIDE / 2, spawn.y,
                          land.z * CORE_BLOCK_SIDE + CORE_BLOCK_SIDE / 2);
    store->extent = core_box_is_empty(chunks) ? chunks : format_cells_of(chunks, floor, ceiling);
    anvil->model.landscape =
        (FormatLandscape){.is_one = true,
                          .is_roofed = store->regions.place.dimension == FORMAT_NETHER,
                          .has_spawn = has_spawn,
                          .spawn = spawn};
}

static uint64_t hash_looks(const FormatOptions *options) {
    const CoreBytes blocks = options->blocks.contents;
    const char *textures = options->textures ? options->textures : "";
    return XXH3_64bits_withSeed(textures, strlen(textures), XXH3_64bits(blocks.bytes, blocks.size));
}

static bool open_store(Anvil *anvil, const FormatInput *input, CoreError *error) {
    FormatStore *store = &anvil->store;
    FormatModel *model = &anvil->model;
    if (!format_place_find(input, &store->regions.place, error)) return false;
    store->regions.damage = model->damage = format_damage_create(input);
    if (!model->damage) return format_fail_out_of_memory(input, error);
    if (!format_regions_list(&store->regions, input, error)) return false;
    const size_t caches = (input->memory ? input->memory : USUAL_MEMORY) / MEMORY_DIVISOR,
                 list = (size_t)store->regions.count * sizeof(FormatRegion);
    model->memory = caches + (list < caches / 4 ? list : caches / 4);
    model->digest = store->regions.digest;
    if (!format_store_open(store, caches)) return format_fail_out_of_memory(input, error);
    store->palette = input->palette;
    store->threads = core_max(input->threads, 1);
    store->blocks = format_blocks_open(input, error);
    return store->blocks && (format_blocks_add_all(store->blocks, error) ||
                             core_blame(error, "%s: with every block of the table", input->name));
}

FormatModel *format_anvil_read(const FormatInput *input, CoreError *error) {
    static const FormatModelType type = {
        .destroy = destroy, .source = source_of, .cell_count = count_cells};
    static const FormatLazyType lazy = {measure, fingerprint, tell, list_materials};
    Anvil *anvil = calloc(1, sizeof *anvil);
    if (!anvil) {
        format_fail_out_of_memory(input, error);
        return NULL;
    }
    anvil->model.type = &type;
    anvil->model.lazy = &lazy;
    anvil->model.lacks_entities = true;
    core_mutex_init(&anvil->store.regions.lock);
    if (input->host) anvil->host = *input->host;
    (void)snprintf(anvil->name, sizeof anvil->name, "%s", input->name);
    anvil->looks = hash_looks(&input->options);
    anvil->first_added = input->palette->count;
    if (!open_store(anvil, input, error)) {
        format_model_destroy(&anvil->model);
        return NULL;
    }
    anvil->end_added = input->palette->count;
    if (anvil->store.regions.place.lone[0])
        open_lone_region(anvil);
    else
        open_landscape(anvil, input);
    return &anvil->model;
}
