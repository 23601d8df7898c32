// The path tracer against Blender's Cycles. A script runs both programs, and judges their pictures.
#include "core/cells/cell_walk.h"
#include "tests/bench/child.h"
#include "tests/bench/path_views.h"

#include <stdlib.h>

#define PEER_SAMPLES "64"

typedef struct {
    const CorePalette *palette;
    FILE *file;
    bool is_matte;
} Listing;

static bool list_part(void *context, const CoreBlockPart *part) {
    Listing *listing = context;
    const CoreBox box = part->box;
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++) {
                const CoreMaterialId id = core_block_part_cell(part, x, y, z);
                if (id == CORE_AIR) continue;
                const CoreMaterial *material = core_palette_get(listing->palette, id);
                listing->is_matte &= material->transparency == 0 && material->shine == 0;
                (void)fprintf(listing->file, "%d %d %d %06x %g\n", x, y, z, material->color,
                              material->glow);
            }
    return listing->is_matte;
}

static bool list_cells(const char *model, const char *path, CoreError *error) {
    BenchStage stage = {0};
    Listing listing = {.file = fopen(path, "w"), .is_matte = true};
    bool is_listed =
        (listing.file || core_fail(error, "cannot write %s", path)) &&
        bench_stage_open(&stage, &(BenchView){.scene = model, .uses_scene_camera = true}, error);
    if (is_listed) {
        const CoreSource source = engine_scene_exhibit(stage.scene);
        listing.palette = source.palette;
        is_listed = (core_walk_cells(source, source.extent,
                                     (CoreCellVisitor){.visit = list_part, .context = &listing}) ||
                     core_fail_out_of_memory(error)) &&
                    (listing.is_matte ||
                     core_fail(error, "only matte and glowing cells look the same in Cycles"));
    }
    bench_stage_close(&stage);
    return (!listing.file || fclose(listing.file) == 0 ||
            core_fail(error, "cannot write %s", path)) &&
           is_listed;
}

static bool race_in(const char *folder, const BenchView *view, CoreBox extent, CoreError *error) {
    char model[PATH_MAX], cells[PATH_MAX], places[2][96], fov[32], box[96];
    (void)snprintf(box, sizeof box, "%d,%d,%d,%d,%d,%d", extent.low.x, extent.low.y, extent.low.z,
                   extent.high.x - 1, extent.high.y - 1, extent.high.z - 1);
    (void)snprintf(model, sizeof model, "%s/model.vox", folder);
    (void)snprintf(cells, sizeof cells, "%s/cells.txt", folder);
    (void)snprintf(fov, sizeof fov, "%g", bench_view_fov(view));
    for (int i = 0; i < 2; i++) {
        const CoreVec3 at = i ? view->look_at : view->eye;
        (void)snprintf(places[i], sizeof places[i], "%.9g,%.9g,%.9g", at.x, at.y, at.z);
    }
    const char *script = VOXKILN_SOURCE_DIR "/tests/bench/cycles/race.py";
    const char *export[] = {VOXKILN_BINARY, "export", view->scene, "--box", box, "-o", model, NULL};
    // Debian's own Python is the one that has its numpy.
    const char *race[] = {"/usr/bin/python3", script, VOXKILN_BINARY, folder, view->name, places[0],
                          places[1],          fov,    PEER_SAMPLES,   NULL};
    return bench_child_relay(export, error) && list_cells(model, cells, error) &&
           bench_child_relay(race, error);
}

static bool print_row(BenchStage *stage, const BenchView *view, const BenchOptions *options,
                      CoreError *error) {
    (void)options;
    if (view->uses_scene_camera) return core_fail(error, "this table needs --camera");
    char folder[] = "/tmp/voxkiln-cycles-XXXXXX";
    if (!mkdtemp(folder)) return core_fail(error, "cannot make the folder %s", folder);
    const bool has_raced = race_in(folder, view, engine_scene_source(stage->scene).extent, error);
    return bench_child_relay((const char *[]){"rm", "-r", folder, NULL}, &(CoreError){0}) &&
           has_raced;
}

bool bench_cycles(const BenchOptions *options, CoreError *error) {
    return bench_print_path_table("| View | Cycles, s | Its error | Its mean | Unbiased, s | Ratio "
                                  "| Filtered, s | Ratio | No options, s | Its error | Its mean |\n"
                                  "|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n",
                                  print_row, options, error);
}
