// Reads a scene's game or model, from its files or from the world that holds them.
#include "core/base/host.h"
#include "core/base/list.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "core/os/path.h"
#include "engine/files/assets.h"
#include "engine/files/bundle.h"
#include "engine/files/shipped.h"
#include "engine/files/world_names.h"
#include "engine/scene/internal.h"
#include "engine/scene/models.h"
#include "formats/foreign.h"
#include "formats/open.h"
#include "gdl/behavior/sounds.h"
#include "gdl/parse/opening.h"
#include "gdl/syntax/limits.h"

#include <errno.h>
#include <stdlib.h>
#include <xxhash.h>

static bool load_model(void *context, const char *name, const VxkImportDef *import,
                       CorePalette *palette, CoreGrid *grid, CoreError *error) {
    (void)palette; // It is the scene's.
    FormatModel *model = engine_scene_read_game_model(context, name, import, error);
    bool is_loaded = model && format_model_to_grid(model, grid, error);
    format_model_destroy(model);
    return is_loaded;
}

// A save keeps its own places, since its lowest corner moves as its players explore.
static bool load_land(void *context, const char *name, const VxkImportDef *import, CoreGrid *grid,
                      GdlImported *imported, CoreError *error) {
    EngineScene *scene = context;
    FormatModel *model = engine_scene_read_game_model(scene, name, import, error);
    if (model && model->lazy && scene->imported_count < GDL_MAX_IMPORTED) {
        scene->imported[scene->imported_count++] = model;
        imported->source = format_model_source(model);
        if (!model->landscape.is_one) imported->anchor = imported->source.extent.low;
        return true;
    }
    bool is_loaded =
        model &&
        (model->lazy
             ? core_fail(error,
                         "a game has at most %d Minecraft saves and regions in its landscapes",
                         GDL_MAX_IMPORTED)
             : format_model_to_grid(model, grid, error));
    format_model_destroy(model);
    return is_loaded;
}

// A world keeps the library's files too, so that it plays the same with any later library.
static bool fetch_library(EngineScene *scene, const char *file, CoreBytes *contents,
                          CoreError *error) {
    EngineWorldName name = engine_world_name(ENGINE_LIBRARY_PREFIX, file);
    if (scene->is_saved_world) return engine_scene_fetch_saved(scene, name.text, contents, error);
    const char *folder = scene->options.scenes_folder;
    if (!folder) {
        const char *bundled = engine_bundled_library_file(file);
        return engine_scene_fetch_bundled(scene, name.text, bundled ? "" : "lib/",
                                          bundled ? bundled : file, contents, error);
    }
    char path[PATH_MAX];
    return engine_find_library_file(folder, file, path, error) &&
           engine_scene_add_file(scene, name.text, path, error) &&
           engine_scene_read_file(scene, path, GDL_MAX_FILE_BYTES, contents, error);
}

// A world could not keep it.
static bool refuse_empty(const char *name, CoreBytes *file, CoreError *error) {
    if (file->size) return true;
    core_bytes_free(file);
    return core_fail(error, "%s: the file is empty", name);
}

static bool load_include(void *context, const char *name, bool is_library, CoreBytes *file,
                         CoreError *error) {
    size_t limit = gdl_names_sound_file(name) ? GDL_MAX_SOUND_BYTES : GDL_MAX_FILE_BYTES;
    return (is_library ? fetch_library(context, name, file, error)
                       : engine_scene_fetch(context, name, limit, file, error)) &&
           refuse_empty(name, file, error);
}

// A file that is absent is watched all the same, so that it shows as soon as it is drawn.
static bool load_art(void *context, const char *name, bool is_library, CoreBytes *file,
                     bool *is_absent, CoreError *error) {
    EngineScene *scene = context;
    EngineWorldName blob =
        engine_world_name(is_library ? ENGINE_LIBRARY_PREFIX : ENGINE_ASSET_PREFIX, name);
    if (scene->is_saved_world) {
        if (!svo_world_read_blob(scene->world, blob.text, file, error)) return false;
        *is_absent = file->size == 0;
        return !*is_absent || core_fail(error, "%s: holds no %s", scene->path, blob.text);
    }
    if (is_library ? !scene->options.scenes_folder : scene->is_built_in) {
        bool is_read = engine_scene_fetch_bundled(
            scene, blob.text, is_library ? "lib/" : scene->path, name, file, error);
        *is_absent = !is_read && error->status == VXK_IO;
        return is_read;
    }
    char path[PATH_MAX];
    if (is_library)
        engine_library_art_path(scene->options.scenes_folder, name, path);
    else if (!engine_locate_asset(scene->path, name, path, error))
        return false;
    if (is_library ? engine_scene_add_file(scene, blob.text, path, error) &&
                         engine_scene_read_file(scene, path, GDL_MAX_ATLAS_BYTES, file, error)
                   : engine_scene_fetch(scene, name, GDL_MAX_IMAGE_BYTES, file, error))
        return refuse_empty(name, file, error);
    *is_absent = !core_path_is_taken(path) && errno == ENOENT;
    return false;
}

static bool read_game(EngineScene *scene, CoreBytes file) {
    char name[PATH_MAX];
    memcpy(name, scene->path, sizeof name);
    core_make_printable(name);
    GdlLoadOptions options = {
        name,         file.bytes, file.size, &scene->palette,         load_model,
        load_include, load_art,   scene,     engine_scene_keep_asset, scene->options.checks_sounds,
        load_land};
    scene->game = gdl_game_load(&options);
    if (!scene->game) {
        CoreError error;
        core_fail_as(&error, VXK_NO_MEMORY, "%s: out of memory", name);
        return engine_scene_report(scene, &error);
    }
    // The game would go on without a picture or a sound, which would then be written over.
    if (scene->clash.message[0]) return engine_scene_report(scene, &scene->clash);
    for (int i = 0; i < gdl_game_message_count(scene->game); i++) {
        const GdlMessage *message = gdl_game_message(scene->game, i);
        CoreError error;
        core_tell(&scene->options.host, VXK_DIAGNOSTIC, "%s", message->text);
        core_fail_as(&error, VXK_BAD_GAME, "%s", message->text);
        if (message->is_error) engine_scene_note_error(scene, message->place.line, &error);
    }
    int errors = scene->failure.error_count = gdl_game_error_count(scene->game);
    if (errors)
        core_tell(&scene->options.host, VXK_DIAGNOSTIC, "%s: %d error%s", name, errors,
                  errors == 1 ? "" : "s");
    return errors == 0;
}

static bool opens_as_gdl(CoreBytes file) {
    CoreText text = {0};
    bool is_gdl = core_text_decode(file.bytes, file.size, &text) == CORE_TEXT_DECODED &&
                  gdl_opening_of(text.bytes, &(GdlPlace){0}) != GDL_OPENS_OTHERWISE;
    core_text_free(&text);
    return is_gdl;
}

// NULL unless it is well known. The name counts only where the content is none of ours.
static const char *other_format(const EngineScene *scene, CoreBytes file) {
    const char *format = format_by_content(file);
    if (!format && file.size) format = format_by_name(scene->path);
    return format && !opens_as_gdl(file) ? format : NULL;
}

static bool refuse_format(EngineScene *scene, const char *format) {
    CoreError error;
    core_fail(&error,
              "%s: not a file that can be opened, but %s; the formats are a GDL game (.gdl), %s "
              "and a saved world (.world)",
              scene->path, format, format_list_models().text);
    return engine_scene_report(scene, &error);
}

// Text in another encoding cannot be told from binary data, but for its name.
static bool is_meant_as_game(const EngineScene *scene, CoreBytes file, CoreError *error) {
    size_t valid = core_text_valid_length(file.bytes, file.size), line = 1;
    if (valid == file.size || core_path_has_extension(scene->path, ".gdl")) return true;
    for (size_t i = 0; i < valid; i++) line += file.bytes[i] == '\n';
    return core_fail(
        error,
        "%s: not a model that can be read, and not GDL text or a saved world; if it is a "
        "game, save it as UTF-8, which line %zu is not",
        scene->path, line);
}

static bool read_by_content(EngineScene *scene, CoreBytes file) {
    CoreError error;
    if (format_is_model(file) ||
        (file.size && engine_scene_named_format(scene) && !opens_as_gdl(file))) {
        scene->model = engine_scene_read_own_model(scene, file, &error);
        return scene->model || engine_scene_report(scene, &error);
    }
    const char *format = other_format(scene, file);
    if (format) return refuse_format(scene, format);
    if (file.size && is_meant_as_game(scene, file, &error)) return read_game(scene, file);
    if (!file.size) core_fail(&error, "%s: the file is empty", scene->path);
    return engine_scene_report(scene, &error);
}

static bool restrict_world(EngineScene *scene) {
    CoreError error;
    for (int i = 0; i < scene->file_count; i++)
        if (scene->files[i].contents.size && scene->files[i].path[0] &&
            !engine_scene_restrict_world(scene, scene->files[i].path, &error))
            return engine_scene_report(scene, &error);
    return true;
}

bool engine_scene_load(EngineScene *scene) {
    CoreError error;
    CoreBytes file;
    if (!engine_scene_fetch_own(scene, &file, &error)) {
        bool is_too_large =
            !scene->is_saved_world && core_path_status(scene->path).size > GDL_MAX_FILE_BYTES;
        const char *format = is_too_large ? format_by_name(scene->path) : NULL;
        return format ? refuse_format(scene, format) : engine_scene_report(scene, &error);
    }
    bool is_read = read_by_content(scene, file);
    scene->digest = XXH3_64bits_withSeed(file.bytes, file.size, scene->digest);
    if (scene->world && !scene->is_saved_world)
        scene->files[0].contents = file;
    else
        core_bytes_free(&file);
    return is_read && restrict_world(scene);
}
