// The same work through voxkiln.h and by the shortest path inside, in turns, in one run.
#include "core/cells/cell_walk.h"
#include "core/os/clock.h"
#include "engine/api/world.h"
#include "engine/renderer/view.h"
#include "engine/viewpoints/public.h"
#include "raycast/trace/loose_rays.h"
#include "tests/bench/bench.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    WIDE = 128, // A box of cells is WIDE x TALL x WIDE.
    TALL = 64,
    MILLION = WIDE * TALL * WIDE, // As many rays, too.
    BLOCKS = MILLION / CORE_BLOCK_CELLS,
    RAY_SIDE = 1024,
    RAY_RANGE = 512,
    PITCH = 4 * BENCH_WIDTH + 256, // Of a picture with gaps.
};

typedef struct {
    VxkMaterialId cells[MILLION];
    CoreBlock blocks[BLOCKS]; // The same cells, as the engine keeps them.
    VxkRay rays[MILLION];
    VxkHit hits[2][MILLION];
    _Alignas(64) uint8_t pixels[2][BENCH_HEIGHT * PITCH];
} Arrays;

enum { INNER, PUBLIC };

typedef struct {
    Arrays *arrays;
    int threads;
    VxkWorld *world, *blank; // The second is new for each write.
    VxkWorld *read;          // One of those.
    VxkView view;
    VxkBox box;
    size_t stride;
    EngineRenderer *renderer;
    SvoTree *tree;
    RaycastTracer *tracers[RENDER_MAX_THREADS];
} Rig;

typedef bool Step(Rig *rig, CoreError *error);

typedef struct {
    Step *sides[2];
    Step *prepare; // Before each side, and not timed. May be NULL.
} Job;

static bool print_row(Rig *rig, const char *name, Job job, int repeats, CoreError *error) {
    double best[2] = {INFINITY, INFINITY};
    for (int turn = 0; turn < 2 * (repeats + 1); turn++) {
        if (job.prepare && !job.prepare(rig, error)) return false;
        double start = core_clock_seconds();
        if (!job.sides[turn % 2](rig, error)) return false;
        best[turn % 2] = fmin(best[turn % 2], 1000 * (core_clock_seconds() - start));
    }
    printf("| %s | %d | %.2f | %.2f | %.2f |\n", name, rig->threads, best[INNER], best[PUBLIC],
           best[PUBLIC] / best[INNER]);
    return true;
}

static bool agree(bool is_so, CoreError *error) {
    return is_so || core_fail(error, "the two sides gave different answers");
}

static bool draw_inside(Rig *rig, CoreError *error) {
    CoreCamera camera = engine_camera_from(rig->view.camera);
    RenderOptions options = engine_view_options(rig->world->scene, &rig->view);
    CoreImage image = {BENCH_WIDTH, BENCH_HEIGHT, CORE_IMAGE_RGBA, {rig->arrays->pixels[INNER]}};
    return engine_renderer_draw(rig->renderer, &camera, &options, &image, NULL, error);
}

static bool draw(Rig *rig, CoreError *error) {
    VxkImage image = {BENCH_WIDTH, BENCH_HEIGHT, VXK_RGBA, rig->stride,
                      rig->arrays->pixels[PUBLIC]};
    return vxk_draw(rig->world, &rig->view, &image, error);
}

static bool time_frames(Rig *rig, int repeats, CoreError *error) {
    rig->renderer = engine_renderer_create(rig->world->scene,
                                           &(EngineRendererOptions){.lod = rig->view.lod}, error);
    Job job = {.sides = {draw_inside, draw}};
    if (!rig->renderer || !print_row(rig, "A frame", job, repeats, error) ||
        !agree(memcmp(rig->arrays->pixels[INNER], rig->arrays->pixels[PUBLIC],
                      (size_t)4 * BENCH_WIDTH * BENCH_HEIGHT) == 0,
               error))
        return false;
    rig->stride = PITCH;
    return print_row(rig, "A frame with gaps between rows", job, repeats, error);
}

static CoreBlock *block_at(const Rig *rig, CoreCell cell) {
    CoreCell at = core_cell_subtract(cell, engine_cell_from(rig->box.low));
    const int across = WIDE / CORE_BLOCK_SIDE, level = CORE_BLOCK_LEVEL;
    return &rig->arrays
                ->blocks[(at.x >> level) + across * ((at.z >> level) + across * (at.y >> level))];
}

typedef struct {
    const Rig *rig;
    const CoreSourceType *type;
    void *reader;
} Reading;

static bool read_block(void *context, const CoreCubePart *part) {
    const Reading *reading = context;
    reading->type->block(reading->reader, part->origin, 0, block_at(reading->rig, part->origin));
    return true;
}

// Straight into whole blocks, passing over air and leaving its blocks as they are.
static bool read_inside(Rig *rig, CoreError *error) {
    const CoreSource source = engine_scene_source(rig->read->scene);
    const int across = WIDE / TALL;
    bool is_read = true;
#pragma omp parallel num_threads(rig->threads) reduction(&& : is_read)
    {
        Reading reading = {rig, source.type, source.type->open_reader(source.self)};
        CoreCubeVisitor visitor = {
            CORE_BLOCK_LEVEL, {7, 6, 3, 2, 5, 4, 1, 0}, NULL, read_block, &reading};
#pragma omp for schedule(dynamic)
        for (int i = 0; i < across * across; i++) {
            VxkCell low = rig->box.low;
            CoreCell from = core_cell(low.x + i % across * TALL, low.y, low.z + i / across * TALL);
            CoreBox cube = {from, core_cell(from.x + TALL, from.y + TALL, from.z + TALL)};
            is_read = is_read && reading.reader &&
                      core_walk_cubes(&source, reading.reader, cube, &visitor);
        }
        if (reading.reader) source.type->close_reader(reading.reader);
    }
    return is_read || core_fail_out_of_memory(error);
}

static bool read_cells(Rig *rig, CoreError *error) {
    return vxk_cells_read(rig->read, rig->box, rig->arrays->cells, error);
}

static bool blocks_match_cells(const Rig *rig) {
    const VxkMaterialId *next = rig->arrays->cells;
    for (int32_t y = rig->box.low.y; y < rig->box.high.y; y++)
        for (int32_t z = rig->box.low.z; z < rig->box.high.z; z++)
            for (int32_t x = rig->box.low.x; x < rig->box.high.x; x++) {
                CoreCell cell = core_cell(x, y, z);
                if (*next++ != block_at(rig, cell)->cells[core_block_index_of(cell)]) return false;
            }
    return true;
}

static bool open_blank(Rig *rig, CoreError *error) {
    vxk_world_close(rig->blank);
    rig->blank = vxk_world_open(&(VxkWorldDef){.threads = rig->threads}, error);
    const uint32_t count = engine_scene_palette(rig->world->scene)->count;
    bool is_open = rig->blank != NULL;
    for (uint32_t id = 1; is_open && id < count; id++)
        is_open =
            vxk_material_add(rig->blank, &(VxkMaterial){.color = id}, &(VxkMaterialId){0}, error);
    return is_open;
}

static void *open_blocks(const void *self) { return (void *)self; }
static void close_blocks(void *reader) { (void)reader; }

static void copy_block(void *reader, CoreCell origin, int detail, CoreBlock *block) {
    (void)detail;
    *block = *block_at(reader, origin);
}

static CoreBound bound_blocks(void *reader, CoreCell origin, int level, int coarsest) {
    (void)reader, (void)coarsest;
    return (CoreBound){.box = core_box_cube(origin, level)};
}

// A stamp of cells that are in blocks already. It need not gather them or check them first.
static bool write_inside(Rig *rig, CoreError *error) {
    static const CoreSourceType type = {open_blocks, close_blocks, NULL, copy_block, bound_blocks};
    SvoEdits *edits = engine_scene_edits(rig->blank->scene);
    CoreBox box = engine_box_from(rig->box);
    SvoEdit stamp = {SVO_EDIT_STAMP, .cell = box.low, .model = {&type, rig, .extent = box},
                     .clears = true};
    svo_edits_begin_step(edits);
    bool is_written = svo_edits_apply(edits, &stamp, error);
    svo_edits_end_step(edits);
    return is_written;
}

static bool write_cells(Rig *rig, CoreError *error) {
    return vxk_cells_write(rig->blank, rig->box, rig->arrays->cells, error);
}

static bool time_cells(Rig *rig, int repeats, CoreError *error) {
    Job reading = {.sides = {read_inside, read_cells}};
    rig->read = rig->world;
    if (!print_row(rig, "Reading a million cells of a landscape", reading, repeats, error) ||
        !agree(blocks_match_cells(rig), error) ||
        !print_row(rig, "Writing them", (Job){{write_inside, write_cells}, open_blank}, repeats,
                   error))
        return false;
    rig->read = rig->blank;
    return print_row(rig, "Reading them back", reading, repeats, error) &&
           agree(blocks_match_cells(rig), error);
}

// The kernel alone, with no checks, and no care for a budget that runs out.
static bool cast_inside(Rig *rig, CoreError *error) {
    RaycastLooseKernel *kernel = CORE_SIMD_PICK_WIDE(core_simd_best(), raycast_trace_loose);
    atomic_int taken = 0, finished = 0;
#pragma omp parallel for schedule(static, 1) num_threads(rig->threads)
    for (int thread = 0; thread < rig->threads; thread++) {
        size_t count = 0;
        for (int first; (first = atomic_fetch_add(&taken, RAYCAST_LOOSE_RAYS)) < MILLION;)
            count += kernel(rig->tracers[thread], &rig->arrays->rays[first],
                            &rig->arrays->hits[INNER][first], RAYCAST_LOOSE_RAYS,
                            (RaycastStretch){0, INFINITY});
        svo_reader_rest(rig->tracers[thread]->reader);
        finished += (int)count;
    }
    svo_tree_tidy(rig->tree);
    return finished == MILLION || core_fail(error, "the rays went over the budget");
}

static bool cast(Rig *rig, CoreError *error) {
    return vxk_cast(rig->world, rig->arrays->rays, rig->arrays->hits[PUBLIC], MILLION, error);
}

static bool hits_match(const Arrays *arrays) {
    for (int i = 0; i < MILLION; i++)
        if (arrays->hits[INNER][i].distance != arrays->hits[PUBLIC][i].distance) return false;
    return true;
}

static double random_share(int index, int which) {
    return (double)(core_mix64((uint64_t)index * 8 + (uint64_t)which) >> 11) * 0x1p-52 - 1;
}

// From the air over the box of cells, in every direction.
static VxkRay scattered_ray(const Rig *rig, int index) {
    VxkCell high = rig->box.high;
    return (VxkRay){{high.x + WIDE * random_share(index, 0),
                     high.y + TALL / 4.0 * random_share(index, 1),
                     high.z + WIDE * random_share(index, 2)},
                    {random_share(index, 3), random_share(index, 4), random_share(index, 5)},
                    RAY_RANGE};
}

// Straight down from close by. These are the cheapest, so any overhead shows most.
static VxkRay plumb_ray(const Rig *rig, int index) {
    VxkCell low = rig->box.low;
    int row = index / RAY_SIDE, column = index % RAY_SIDE;
    return (VxkRay){
        {low.x + (column + 0.5) / 8, low.y + TALL, low.z + (row + 0.5) / 8}, {0, -1, 0}, TALL};
}

static bool time_rays(Rig *rig, int repeats, CoreError *error) {
    rig->tree = engine_scene_create_tree(rig->world->scene, 0);
    for (int i = 0; i < rig->threads; i++) {
        RaycastTracer *tracer = rig->tracers[i] = rig->tree ? calloc(1, sizeof *tracer) : NULL;
        if (tracer) tracer->reader = svo_reader_create(rig->tree);
        if (!tracer || !tracer->reader) return core_fail_out_of_memory(error);
    }
    Job job = {.sides = {cast_inside, cast}};
    for (int i = 0; i < MILLION; i++) rig->arrays->rays[i] = scattered_ray(rig, i);
    if (!print_row(rig, "A million scattered rays", job, repeats, error) ||
        !agree(hits_match(rig->arrays), error))
        return false;
    for (int i = 0; i < MILLION; i++) rig->arrays->rays[i] = plumb_ray(rig, i);
    return print_row(rig, "A million short rays, straight down", job, repeats, error) &&
           agree(hits_match(rig->arrays), error);
}

static bool draw_depths(Rig *rig, CoreError *error) {
    CoreCamera camera = engine_camera_from(rig->view.camera);
    RenderOptions options = engine_view_options(rig->world->scene, &rig->view);
    options.view = (RenderView){RAY_SIDE, RAY_SIDE, .pass = RENDER_PASS_DEPTH,
                                .distance = RAY_RANGE, .samples = 1};
    CoreImage image = {RAY_SIDE, RAY_SIDE, CORE_IMAGE_DEPTH, {(uint8_t *)rig->arrays->hits[INNER]}};
    return engine_renderer_draw(rig->renderer, &camera, &options, &image, NULL, error);
}

// Not the same job, since a picture's rays share their walks. It shows what a caller gains by that.
static bool time_camera_rays(Rig *rig, int repeats, CoreError *error) {
    const CoreCamera camera = engine_camera_from(rig->view.camera);
    const double pixel = core_camera_pixel_size(&camera, RAY_SIDE), middle = (RAY_SIDE - 1) / 2.0;
    for (int y = 0; y < RAY_SIDE; y++)
        for (int x = 0; x < RAY_SIDE; x++) {
            CoreVec3 aside = core_vec3_add(core_vec3_scale(camera.right, (x - middle) * pixel),
                                           core_vec3_scale(camera.up, (middle - y) * pixel));
            rig->arrays->rays[y * RAY_SIDE + x] =
                (VxkRay){rig->view.camera.position,
                         engine_public_vec3(core_vec3_add(camera.forward, aside)), RAY_RANGE};
        }
    engine_renderer_destroy(rig->renderer);
    rig->renderer = engine_renderer_create(rig->world->scene, &(EngineRendererOptions){0}, error);
    return rig->renderer && print_row(rig, "A camera's million rays, against a depth picture",
                                      (Job){.sides = {draw_depths, cast}}, repeats, error);
}

// On the ground under the scene's camera, so that about half of the box's cells are air.
static bool take_place(Rig *rig, CoreError *error) {
    VxkFraming framing = {.width = BENCH_WIDTH, .height = BENCH_HEIGHT};
    VxkHit ground;
    if (!vxk_view_frame(rig->world, &framing, &rig->view, error) ||
        !vxk_cast(rig->world, &(VxkRay){rig->view.camera.position, {0, -1, 0}, VXK_MAX_DISTANCE},
                  &ground, 1, error))
        return false;
    if (ground.material == VXK_AIR) return core_fail(error, "there is no ground under the camera");
    VxkVec3 eye = {ground.cell.x + 0.5, ground.cell.y + 3.5, ground.cell.z + 0.5};
    rig->view.camera = vxk_camera_look_at(eye, (VxkVec3){eye.x + 100, eye.y - 3, eye.z + 60},
                                          rig->view.camera.fov);
    VxkCell low = {ground.cell.x & -TALL, (ground.cell.y - TALL / 2) & -CORE_BLOCK_SIDE,
                   ground.cell.z & -TALL};
    rig->box = (VxkBox){low, {low.x + WIDE, low.y + TALL, low.z + WIDE}};
    return true;
}

static void close_rig(Rig *rig) {
    for (int i = 0; i < rig->threads && rig->tracers[i]; i++) {
        svo_reader_destroy(rig->tracers[i]->reader);
        free(rig->tracers[i]);
    }
    svo_tree_destroy(rig->tree);
    engine_renderer_destroy(rig->renderer);
    vxk_world_close(rig->blank);
    vxk_world_close(rig->world);
    free(rig->arrays);
}

static bool skips(const BenchOptions *options, const char *name) {
    return !bench_wants(options, &(BenchView){name, .scene = BENCH_HIGHLANDS});
}

static bool print_rows(int threads, const BenchOptions *options, CoreError *error) {
    Rig rig = {aligned_alloc(_Alignof(Arrays), sizeof(Arrays)), .threads = threads};
    if (!rig.arrays) return core_fail_out_of_memory(error);
    memset(rig.arrays, 0, sizeof *rig.arrays);
    VxkWorldDef def = {options->extra.scene ? options->extra.scene : BENCH_HIGHLANDS,
                       .access = VXK_READ_ONLY, .threads = threads};
    rig.world = vxk_world_open(&def, error);
    const int few = bench_few_repeats(options);
    bool is_measured = rig.world && take_place(&rig, error) &&
                       (skips(options, "frames") || time_frames(&rig, options->repeats, error)) &&
                       (skips(options, "cells") || time_cells(&rig, 4 * options->repeats, error)) &&
                       (skips(options, "rays") ||
                        (time_rays(&rig, few, error) && time_camera_rays(&rig, few, error)));
    close_rig(&rig);
    return is_measured;
}

bool bench_api(const BenchOptions *options, CoreError *error) {
    printf("| Work | Threads | Inside, ms | Through the header, ms | Ratio "
           "|\n|---|--:|--:|--:|--:|\n");
    int cores = render_thread_count(0);
    return print_rows(1, options, error) && (cores == 1 || print_rows(cores, options, error));
}
