#include "raycast/schedule.h"

#include "raycast/trace/cut.h"

#include <omp.h>
#include <stdlib.h>

#define PROVISIONAL_LOD_FACTOR 4

typedef enum { TILE_WANTED, TILE_PUT_OFF, TILE_DONE } TileState;

// The tiles of one picture.
typedef struct {
    int columns, rows, count, wanted;
    uint8_t *states;   // TileState.
    int allowance;     // See SvoReader.
    atomic_int passed; // Those that are wanted no longer.
    atomic_bool starved, stopped;
} Tiles;

// Tiles share them. Every thread of the team calls this, and takes some of the work.
static void draw_shadow_maps(RaycastTeam *team, const RaycastFrame *frame, RaycastTracer *tracer,
                             Tiles *tiles) {
    SvoReader *reader = tracer->reader;
#pragma omp for schedule(dynamic) nowait
    for (int job = 0; job < team->carried.count_with_maps * RAYCAST_MAP_FACES; job++)
        CORE_SIMD_PICK_WIDE(frame->options.tuning.simd, raycast_draw_shadow_map)
    (tracer, frame->reach, &team->carried.casters, team->carried.all[job / RAYCAST_MAP_FACES].map,
     job % RAYCAST_MAP_FACES);
    if (reader->starved) atomic_store(&tiles->starved, true);
#pragma omp barrier
}

static void check_in(const RenderOptions *options, Tiles *tiles, int passed) {
    if (!core_progress(options->tuning.host, VXK_RENDERING, (double)passed / tiles->wanted))
        atomic_store(&tiles->stopped, true);
}

static void draw_tile(const RaycastTeam *team, const RaycastFrame *frame, RaycastWorker *worker,
                      Tiles *tiles, int tile) {
    const RenderOptions *options = &frame->options;
    SvoReader *reader = raycast_worker_tracer(worker)->reader;
    RaycastTileDepths *depths =
        frame->tuning.part && frame->tuning.part->depths ? &frame->tuning.part->depths[tile] : NULL;
    int column = tile % tiles->columns, row = tile / tiles->columns;
    int x = column * RAYCAST_TILE_SIDE, y = row * RAYCAST_TILE_SIDE;
    team->kernels->draw_tile(worker, x, y, depths);
    if (reader->starved && !reader->has_refused) {
        atomic_store(&tiles->starved, true);
        return;
    }
    tiles->states[tile] = reader->has_refused ? TILE_PUT_OFF : TILE_DONE;
    if (reader->has_refused) { // What it remembers may have holes.
        svo_reader_rest(reader);
        team->kernels->start(worker, frame);
        reader->allowance = 0;
    }
    int passed = atomic_fetch_add(&tiles->passed, 1) + 1;
    if (omp_get_thread_num() == 0) check_in(options, tiles, passed);
}

// A square of tiles, which see the same branches and so go to one thread.
typedef struct {
    int left, top, side;
} Patch;

// As large as leaves each thread enough patches for all to end together.
static int patch_side(const Tiles *tiles, int threads) {
    enum { MOST_PATCH_TILES = 6, PATCHES_A_THREAD = 12 };
    int side = MOST_PATCH_TILES;
    while (side > 1 && threads > 1 && tiles->wanted < PATCHES_A_THREAD * threads * side * side)
        side--;
    return side;
}

static void draw_patch(const RaycastTeam *team, const RaycastFrame *frame, RaycastWorker *worker,
                       Tiles *tiles, Patch patch) {
    float low[2], high[2];
    raycast_frame_place(frame, patch.left * RAYCAST_TILE_SIDE, patch.top * RAYCAST_TILE_SIDE, low);
    for (int side = 0; side < 2; side++) {
        low[side] -= 1; // Samples lie between the pixels' centres.
        high[side] = low[side] + (float)(patch.side * RAYCAST_TILE_SIDE + 1);
    }
    raycast_cuts_enter_patch(raycast_worker_tracer(worker)->cuts, low, high);
    const int right = core_min(patch.left + patch.side, tiles->columns);
    for (int row = patch.top; row < core_min(patch.top + patch.side, tiles->rows); row++)
        for (int tile = row * tiles->columns + patch.left; tile < row * tiles->columns + right;
             tile++)
            if (tiles->states[tile] == TILE_WANTED && !atomic_load(&tiles->starved) &&
                !atomic_load(&tiles->stopped))
                draw_tile(team, frame, worker, tiles, tile);
}

// Goes on until no tile is wanted, or until one cannot be built within the tree's budget.
static void draw_wanted(RaycastTeam *team, RaycastFrame *frame, Tiles *tiles, int threads) {
    RaycastTracer *first = raycast_worker_tracer(team->workers[0]);
    first->method = frame->tuning.method;
    raycast_frame_find_liquid(frame, first);
    if (frame->options.view.pass == RENDER_PASS_COLOR)
        render_sky_find_eye(&frame->sky, first->reader, &frame->options.scene, &frame->camera);
    atomic_store(&tiles->starved, first->reader->starved);
    const int side = patch_side(tiles, threads);
#pragma omp parallel num_threads(threads)
    {
        RaycastWorker *worker = team->workers[omp_get_thread_num()];
        team->kernels->start(worker, frame);
        if (frame->options.view.pass == RENDER_PASS_COLOR && team->carried.count_with_maps > 0)
            draw_shadow_maps(team, frame, raycast_worker_tracer(worker), tiles);
        raycast_worker_tracer(worker)->reader->allowance = tiles->allowance;
#pragma omp for schedule(dynamic) collapse(2) nowait
        for (int top = 0; top < tiles->rows; top += side)
            for (int left = 0; left < tiles->columns; left += side)
                draw_patch(team, frame, worker, tiles, (Patch){left, top, side});
        svo_reader_rest(raycast_worker_tracer(worker)->reader);
    }
}

// When the budget runs out, the tree starts afresh for the tiles that are left.
static bool draw_within_memory(RaycastTeam *team, RaycastFrame *frame, Tiles *tiles,
                               RenderStats *stats, CoreError *error) {
    int threads = stats->threads;
    for (bool is_fresh = false;; is_fresh = true) {
        int passed_before = atomic_load(&tiles->passed);
        draw_wanted(team, frame, tiles, threads);
        if (atomic_load(&tiles->passed) == tiles->wanted) return true;
        if (atomic_load(&tiles->stopped))
            return core_fail_as(error, VXK_CANCELLED, "the picture was abandoned");
        bool lacks_memory = svo_tree_lacks_memory(team->tree);
        svo_tree_clear(team->tree);
        stats->restarts++;
        if (!is_fresh || atomic_load(&tiles->passed) > passed_before) continue;
        if (threads == 1 && lacks_memory) return core_fail_out_of_memory(error);
        if (threads == 1 && raycast_cache_give_way(frame->cache)) continue;
        if (threads == 1 && raycast_carried_give_way(&team->carried, stats->threads)) continue;
        stats->over_budget = threads == 1;
        if (stats->over_budget)
            return core_fail_as(
                error, VXK_OVER_BUDGET,
                "one tile of the picture needs more than the %zu MB allowed for the "
                "world",
                svo_tree_usage(team->tree).budget >> 20);
        threads = 1; // Several tiles at once may be too many, where one is not.
    }
}

// The tiles that were put off are drawn with coarser cells, which are soon built.
static bool draw_provisionally(RaycastTeam *team, RaycastFrame *frame, Tiles *tiles,
                               RenderStats *stats, CoreError *error) {
    const RaycastPart *part = frame->tuning.part;
    for (int tile = 0; tile < tiles->count; tile++) {
        bool is_put_off = tiles->states[tile] == TILE_PUT_OFF;
        if (part && part->is_provisional) part->is_provisional[tile] = is_put_off;
        if (is_put_off) tiles->states[tile] = TILE_WANTED;
        stats->provisional_tiles += is_put_off;
    }
    if (stats->provisional_tiles == 0) return true;
    tiles->wanted += stats->provisional_tiles;
    tiles->allowance = SVO_ANY_ALLOWANCE;
    frame->options.view.lod *= PROVISIONAL_LOD_FACTOR;
    return raycast_frame_set_view(frame, true, error) &&
           draw_within_memory(team, frame, tiles, stats, error);
}

bool raycast_draw_tiles(RaycastTeam *team, RaycastFrame *frame, RenderStats *stats,
                        CoreError *error) {
    Tiles tiles = {.columns = raycast_tiles_across(frame->image->width),
                   .allowance = SVO_ANY_ALLOWANCE};
    tiles.rows = raycast_tiles_across(frame->image->height);
    tiles.count = tiles.columns * tiles.rows;
    if (frame->tuning.growth_budget > 0 && raycast_has_coarse(&frame->primary.detail))
        tiles.allowance = frame->tuning.growth_budget;
    tiles.states = malloc((size_t)tiles.count);
    if (!tiles.states) return core_fail_out_of_memory(error);
    const bool *is_wanted = frame->tuning.part ? frame->tuning.part->is_wanted : NULL;
    for (int tile = 0; tile < tiles.count; tile++) {
        tiles.states[tile] = !is_wanted || is_wanted[tile] ? TILE_WANTED : TILE_DONE;
        tiles.wanted += tiles.states[tile] == TILE_WANTED;
    }
    bool is_drawn = draw_within_memory(team, frame, &tiles, stats, error) &&
                    draw_provisionally(team, frame, &tiles, stats, error);
    free(tiles.states);
    return is_drawn;
}
