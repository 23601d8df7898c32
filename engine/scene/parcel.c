#include "engine/scene/parcel.h"

#include "core/base/list.h"
#include "core/base/text.h"
#include "engine/files/assets.h"
#include "engine/files/world_names.h"
#include "engine/scene/internal.h"
#include "formats/open.h"

#include <stdlib.h>

// The options of a model are left out, since they may name a pack of textures on the disk.
static bool belongs(const char *name) {
    return strcmp(name, ENGINE_SCENE_BLOB) == 0 || strcmp(name, ENGINE_LEVELS_BLOB) == 0 ||
           strcmp(name, ENGINE_SCATTERS_BLOB) == 0 ||
           engine_name_after(name, ENGINE_ASSET_PREFIX) ||
           engine_name_after(name, ENGINE_LIBRARY_PREFIX);
}

static bool check_file(const EngineParcelFile *file, CoreError *error) {
    if (!belongs(file->name)) return core_fail(error, "%.200s: is no part of a game", file->name);
    if (strcmp(file->name, ENGINE_SCENE_BLOB) == 0 && format_is_model(file->contents))
        return core_fail(error, "a model has no game to share");
    return !format_is_kept_by_path(file->contents) ||
           core_fail(error, "%.200s: is a Minecraft world's path, not its regions", file->name);
}

bool engine_parcel_add(EngineParcel *parcel, const char *name, CoreError *error) {
    const EngineParcelFile file = {.name = strdup(name)};
    if (file.name && CORE_APPEND(*parcel, file)) return true;
    free(file.name);
    return core_fail_out_of_memory(error);
}

void engine_parcel_free(EngineParcel *parcel) {
    for (int i = 0; i < parcel->count; i++) {
        free(parcel->at[i].name);
        core_bytes_free(&parcel->at[i].contents);
    }
    free(parcel->at);
    *parcel = (EngineParcel){0};
}

// Takes the contents.
static bool add_file(EngineParcel *parcel, const char *name, CoreBytes contents, CoreError *error) {
    if (!engine_parcel_add(parcel, name, error)) {
        core_bytes_free(&contents);
        return false;
    }
    parcel->at[parcel->count - 1].contents = contents;
    return check_file(&parcel->at[parcel->count - 1], error);
}

static bool add_region(void *parcel, const char *name, CoreBytes contents, CoreError *error) {
    return add_file(parcel, engine_world_name(ENGINE_ASSET_PREFIX, name).text, contents, error);
}

// Turns the contents from the save's path into the index of its copy.
static bool copy_save(const EngineScene *scene, FormatCopier *copier, const char *asset,
                      CoreBytes *contents, CoreError *error) {
    CoreBytes index = {0};
    bool is_copied = true;
    for (int i = 0; is_copied && i < scene->save_uses.count; i++) {
        const EngineSaveUse *use = &scene->save_uses.at[i];
        const FormatInput input = {*contents, asset, .is_confined = true,
                                   .options.dimension = use->dimension[0] ? use->dimension : NULL};
        is_copied =
            strcmp(use->asset, asset) != 0 || format_copy_model(copier, &input, &index, error);
    }
    if (!is_copied) core_bytes_free(&index);
    core_bytes_free(contents);
    *contents = index;
    if (is_copied || error->status != VXK_OVER_BUDGET) return is_copied;
    return core_fail(error,
                     "%.200s: is too large to send: a shared game's files hold at most %d MB, with "
                     "its Minecraft regions; serve a copy that has fewer of them",
                     asset, ENGINE_MAX_ASSET_BYTES >> 20);
}

static bool pack_file(const EngineScene *scene, FormatCopier *copier, const char *name,
                      CoreError *error) {
    const char *asset = engine_name_after(name, ENGINE_ASSET_PREFIX);
    CoreBytes contents;
    if (!svo_world_read_blob(scene->world, name, &contents, error) ||
        (asset && format_is_kept_by_path(contents) &&
         !copy_save(scene, copier, asset, &contents, error)))
        return false;
    if (contents.size) return add_file(copier->context, name, contents, error);
    core_bytes_free(&contents); // It was removed.
    return true;
}

bool engine_pack_parcel(const EngineScene *scene, EngineParcel *parcel, CoreError *error) {
    enum { INDEX_ROOM = 1 << 20 }; // A guest counts the saves' indexes too.
    SvoWorld *world = scene->world;
    *parcel =
        (EngineParcel){.seed = svo_world_seed(world), .generator = svo_world_generator(world)};
    core_text_printable(scene->title, parcel->title, sizeof parcel->title);
    const size_t taken = scene->asset_bytes + INDEX_ROOM;
    FormatCopier copier = {parcel, add_region,
                           .room =
                               taken < ENGINE_MAX_ASSET_BYTES ? ENGINE_MAX_ASSET_BYTES - taken : 0};
    for (int i = 0; i < svo_world_name_count(world); i++) {
        const char *name = svo_world_name(world, i);
        if (!belongs(name) || pack_file(scene, &copier, name, error)) continue;
        engine_parcel_free(parcel);
        return core_blame(error, "%s", scene->path);
    }
    return true;
}

// A title goes into the names of files, such as a snapshot's.
static void take_title(EngineScene *scene, const char *title) {
    (void)snprintf(scene->title, sizeof scene->title, "%s", title[0] ? title : "game");
    core_make_printable(scene->title);
    for (char *letter = scene->title; (letter = strpbrk(letter, "/\\:")); letter++) *letter = '_';
    if (scene->title[0] == '.') scene->title[0] = '_';
    (void)snprintf(scene->path, sizeof scene->path, "(the server's %s)", scene->title);
}

static bool unpack(EngineScene *scene, const EngineParcel *parcel, CoreError *error) {
    if (parcel->generator < 1 || parcel->generator > GDL_GENERATOR_VERSION)
        return core_fail(error, "its landscape needs generator %u", parcel->generator);
    scene->world = svo_world_create(&(SvoWorldOptions){.generator = parcel->generator,
                                                       .seed = parcel->seed,
                                                       .budget = engine_scene_stage_budget(scene)},
                                    error);
    for (int i = 0; scene->world && i < parcel->count; i++) {
        const EngineParcelFile *file = &parcel->at[i];
        if (!check_file(file, error) ||
            !svo_world_write_blob(scene->world, file->name, file->contents.bytes,
                                  file->contents.size, error))
            return false;
    }
    return scene->world != NULL;
}

static bool read_parcel(EngineScene *scene, const void *context) {
    const EngineParcel *parcel = context;
    CoreError error;
    take_title(scene, parcel->title);
    scene->is_saved_world = scene->is_world_new = true;
    if (unpack(scene, parcel, &error)) return engine_scene_read_contents(scene);
    core_blame(&error, "%s", scene->path);
    return engine_scene_report(scene, &error);
}

EngineScene *engine_scene_read_parcel(const EngineParcel *parcel, const EngineSceneOptions *options,
                                      CoreError *error) {
    const EngineSceneOptions own = {.use = ENGINE_PLAY_UNSAVED,
                                    .seed = parcel->seed,
                                    .threads = options->threads,
                                    .memory = options->memory,
                                    .simd = options->simd,
                                    .host = options->host};
    return engine_scene_read_by(read_parcel, parcel, &own, error);
}

uint64_t engine_scene_spilled_bytes(const EngineScene *scene) {
    return svo_world_spilled_bytes(scene->world);
}
