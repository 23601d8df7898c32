// Opening, saving and closing worlds.
#include "engine/api/world.h"

#include "engine/scene/fingerprint.h"
#include "engine/scene/import_options.h"
#include "engine/scene/internal.h"
#include "engine/viewpoints/public.h"

#include <stdlib.h>

enum { LEAST_MEMORY = 1 << 20 };
#define LEAST_FOV 0.001
#define MOST_FOV 179.9

const char *vxk_version(void) { return VOXKILN_VERSION; }

const CoreHost *engine_host_of(const VxkWorld *world) { return engine_scene_host(world->scene); }

void engine_drop_readers(VxkWorld *world) {
    for (VxkRenderer *renderer = world->renderers; renderer; renderer = renderer->next) {
        engine_renderer_destroy(renderer->built);
        renderer->built = NULL;
        core_arena_free(&renderer->objects);
    }
    raycast_caster_destroy(world->caster);
    svo_tree_destroy(world->ray_tree);
    if (world->cell_reader) world->reader_type->close_reader(world->cell_reader);
    world->cell_reader = NULL;
    world->caster = NULL;
    world->ray_tree = NULL;
}

static bool has_cells(const EngineScene *scene) {
    return scene->edits || !engine_scene_is_editable(scene);
}

bool engine_check_world(const VxkWorld *world, CoreError *error) {
    return ENGINE_GIVEN(world, error) &&
           (has_cells(world->scene) ||
            core_fail_as(
                error, VXK_BAD_GAME,
                "%s: is in no level, as the last could not be entered: restart or reload it",
                world->scene->path));
}

bool engine_check_box(VxkBox box, CoreError *error) {
    CoreBox cells = engine_box_from(box);
    for (int axis = 0; axis < 3; axis++) {
        int32_t low = cells.low.at[axis], high = cells.high.at[axis];
        if (!ENGINE_REQUIRE(low <= high, error, "the box's low corner is above its high one") ||
            !ENGINE_REQUIRE(low >= VXK_WORLD_MIN && high <= VXK_WORLD_MAX + 1, error,
                            "the box reaches outside the world"))
            return false;
    }
    return true;
}

bool engine_check_fov(double fov, CoreError *error) {
    return ENGINE_REQUIRE(fov >= LEAST_FOV && fov <= MOST_FOV, error, "fov must be from %g to %g",
                          LEAST_FOV, MOST_FOV);
}

static bool check_def(const VxkWorldDef *def, CoreError *error) {
    return ENGINE_REQUIRE(def->access <= VXK_READ_ONLY, error, "there is no such access") &&
           ENGINE_REQUIRE(def->simd <= VXK_SIMD_AVX512, error, "there is no such simd") &&
           ENGINE_REQUIRE(def->threads >= 0 && def->threads <= VXK_MAX_THREADS, error,
                          "threads must be from 0 to %d", VXK_MAX_THREADS) &&
           ENGINE_REQUIRE(def->memory == 0 ||
                              (def->memory >= LEAST_MEMORY && def->memory <= PTRDIFF_MAX),
                          error, "memory is in bytes, and must be 0, or from %d to %td",
                          LEAST_MEMORY, PTRDIFF_MAX) &&
           ENGINE_REQUIRE(!def->plays || def->access != VXK_READ_ONLY, error,
                          "a game cannot be played in a world that is read only") &&
           ENGINE_REQUIRE(def->plays || !(def->input_file || def->record_file || def->traced_kind),
                          error, "an input file, a recording or a trace needs `plays`") &&
           engine_check_import_def(&def->imports, error);
}

static bool copy_strings(VxkWorldDef *def, CoreArena *arena, CoreError *error) {
    const char **strings[] = {&def->scene,
                              &def->save,
                              &def->level,
                              &def->output,
                              &def->input_file,
                              &def->record_file,
                              &def->traced_kind,
                              &def->scenes_folder,
                              &def->imports.textures,
                              &def->imports.blocks,
                              &def->imports.dimension,
                              &def->imports.colors};
    for (size_t i = 0; i < CORE_COUNT(strings); i++) {
        if (!*strings[i]) continue;
        char *copy = core_arena_push(arena, strlen(*strings[i]) + 1, 1);
        if (!copy) return core_fail_out_of_memory(error);
        *strings[i] = memcpy(copy, *strings[i], strlen(*strings[i]) + 1);
    }
    return true;
}

static void leave_level(void *context) { engine_drop_readers(context); }

// A game chooses its own level, once its files have passed.
static bool open_scene(VxkWorld *world, const VxkWorldDef *def, CoreError *error) {
    EngineSceneOptions options = engine_scene_options_from(def);
    world->scene = (def->plays ? engine_scene_read : engine_scene_open)(&options, error);
    if (!world->scene || !def->plays) return world->scene != NULL;
    EngineGameOptions game = {def->input_file, def->record_file, def->traced_kind, leave_level,
                              .context = world};
    world->session = engine_game_open(world->scene, &game, error);
    return world->session || engine_tell_error(&def->host, error);
}

VxkWorld *vxk_world_open(const VxkWorldDef *def, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    if (!ENGINE_GIVEN(def, error)) return NULL;
    VxkWorldDef own = *def;
    VxkWorld *world = calloc(1, sizeof *world);
    bool is_ready = world ? check_def(def, error) && copy_strings(&own, &world->strings, error)
                          : core_fail_out_of_memory(error);
    if (world) world->own_renderer.world = world;
    if (world) world->renderers = &world->own_renderer;
    if (!is_ready) engine_tell_error(&def->host, error);
    if (world && is_ready && open_scene(world, &own, error)) return world;
    vxk_world_close(world);
    return NULL;
}

VxkWorld *vxk_world_open_scene(const char *scene, VxkError *error) {
    return vxk_world_open(&(VxkWorldDef){.scene = scene}, error);
}

void vxk_world_close(VxkWorld *world) {
    if (!world) return;
    engine_drop_readers(world);
    for (VxkRenderer *renderer = world->renderers; renderer; renderer = renderer->next)
        renderer->world = NULL;
    engine_game_close(world->session);
    engine_scene_close(world->scene);
    engine_panorama_free(&world->panorama);
    core_arena_free(&world->strings);
    core_arena_free(&world->values);
    core_arena_free(&world->player);
    core_arena_free(&world->screen);
    free(world);
}

bool vxk_world_save(VxkWorld *world, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    return ENGINE_GIVEN(world, error) && engine_scene_check(world->scene, error) &&
           engine_scene_save(world->scene, error);
}

bool vxk_world_reload(VxkWorld *world, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    if (!ENGINE_GIVEN(world, error)) return false;
    EngineReloadFailure failure;
    EngineScene *old = world->scene, *next = engine_scene_reload(old, &failure);
    if (!next) {
        *error = failure.first;
        return false;
    }
    engine_drop_readers(world);
    engine_panorama_free(&world->panorama);
    world->scene = next;
    world->pose = 0;
    bool goes_on = !world->session || engine_game_move(world->session, next, error);
    if (!goes_on) {
        engine_game_close(world->session);
        world->session = NULL;
    }
    engine_scene_close(old);
    return goes_on || engine_tell_error(engine_host_of(world), error);
}

// A source that can be edited claims all of space.
static CoreBox bounds_of(const EngineScene *scene) {
    if (!has_cells(scene)) return (CoreBox){0};
    const CoreBox own = engine_scene_unedited_source(scene).extent;
    return scene->edits ? core_box_join(own, svo_edits_reach(scene->edits)) : own;
}

bool vxk_world_info(const VxkWorld *world, VxkWorldInfo *info, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    if (!ENGINE_GIVEN(world, error) || !ENGINE_GIVEN(info, error)) return false;
    const EngineScene *scene = world->scene;
    *info = (VxkWorldInfo){.path = scene->path,
                           .title = scene->title,
                           .level = scene->level ? scene->level->name : NULL,
                           .is_model = engine_scene_is_exhibit(scene),
                           .bounds = engine_public_box(bounds_of(scene)),
                           .seed = scene->options.seed,
                           .material_count = core_max((int)scene->palette.count, 1),
                           .last_frame = scene->model ? scene->model->last_frame : 0,
                           .threads = render_thread_count(scene->options.threads)};
    return true;
}

bool vxk_world_fingerprint(VxkWorld *world, VxkBox box, uint64_t *fingerprint, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    return engine_check_world(world, error) && ENGINE_GIVEN(fingerprint, error) &&
           engine_check_box(box, error) && engine_scene_settle_liquids(world->scene, error) &&
           engine_scene_fingerprint(world->scene, engine_box_from(box), fingerprint, error);
}

bool vxk_claim_file(VxkWorld *world, const char *path, VxkFileUse use, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    if (!ENGINE_GIVEN(world, error) || !ENGINE_GIVEN(path, error) ||
        !ENGINE_REQUIRE(use <= VXK_CHECK_WRITE, error, "there is no such use"))
        return false;
    CoreManifest *manifest = engine_scene_manifest(world->scene);
    return use == VXK_CHECK_WRITE
               ? core_manifest_check_output(manifest, path, error)
               : core_manifest_add(manifest, path, use == VXK_WILL_READ ? CORE_INPUT : CORE_OUTPUT,
                                   error);
}

const char *vxk_file_read(const VxkWorld *world, int index) {
    return world ? core_manifest_input(engine_scene_manifest(world->scene), index) : NULL;
}
