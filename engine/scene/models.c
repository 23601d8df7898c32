#include "engine/scene/models.h"

#include "core/base/list.h"
#include "core/os/path.h"
#include "engine/files/assets.h"
#include "engine/files/world_names.h"
#include "engine/scene/import_options.h"
#include "engine/scene/internal.h"
#include "formats/open.h"

#include <xxhash.h>

enum { MAX_OPTION_FILE_BYTES = ENGINE_MAX_ASSET_BYTES };

// Where a model's side files are.
typedef struct {
    EngineScene *scene;
    const char *model; // As the game names it, or a stamp's path. Empty for the scene itself.
} Beside;

static bool name_asset(const Beside *beside, const char *name, char asset[PATH_MAX]) {
    int folder_length = core_path_root_length(name) ? 0 : (int)strlen(beside->model);
    while (folder_length > 0 && !strchr("/\\", beside->model[folder_length - 1])) folder_length--;
    return snprintf(asset, PATH_MAX, "%.*s%s", folder_length, beside->model, name) < PATH_MAX;
}

static bool read_side_asset(void *context, const char *name, CoreBytes *contents,
                            CoreError *error) {
    const Beside *beside = context;
    char asset[PATH_MAX];
    if (!name_asset(beside, name, asset))
        return core_fail(error, "%.80s: the path is too long", name);
    return engine_scene_fetch(beside->scene, asset, ENGINE_MAX_ASSET_BYTES, contents, error);
}

static bool keep_side_asset(void *context, const char *name, CoreBytes needed) {
    const Beside *beside = context;
    char asset[PATH_MAX];
    return name_asset(beside, name, asset) &&
           engine_scene_keep_asset(beside->scene, asset, false, needed);
}

static bool read_side_of_stamp(void *context, const char *name, CoreBytes *contents,
                               CoreError *error) {
    const Beside *beside = context;
    char path[PATH_MAX];
    return engine_find_asset(beside->model, name, path, error) &&
           engine_scene_read_file(beside->scene, path, ENGINE_MAX_ASSET_BYTES, contents, error) &&
           engine_scene_restrict_world(beside->scene, path, error);
}

static bool keep_nothing(void *context, const char *name, CoreBytes needed) {
    (void)context;
    (void)name;
    (void)needed;
    return true;
}

static FormatInput input_for(EngineScene *scene, CoreBytes file, const char *name) {
    return (FormatInput){.file = file,
                         .name = name,
                         .palette = &scene->palette,
                         .host = &scene->options.host,
                         .is_first_generator =
                             scene->world && svo_world_generator(scene->world) == 1,
                         .memory = scene->options.memory,
                         .threads = render_thread_count(scene->options.threads)};
}

static FormatModel *open_model(EngineScene *scene, const FormatInput *input, CoreError *error) {
    return format_protect_model(input->file, scene->manifest, error)
               ? format_open_model(input, error)
               : NULL;
}

// In place of the one that `file` has, unless `path` is NULL.
static bool read_option_file(EngineScene *scene, const char *path, FormatFile *file,
                             CoreError *error) {
    if (!path) return true;
    core_bytes_free(&file->contents);
    file->name = path;
    return engine_scene_read_file(scene, path, MAX_OPTION_FILE_BYTES, &file->contents, error) &&
           (file->contents.size || core_fail(error, "%s: the file is empty", path)) &&
           engine_scene_restrict_world(scene, path, error);
}

// What `def` asks for, of what the format takes, replaces what the options have.
static bool ask(EngineScene *scene, const VxkImportDef *def, unsigned takes, FormatOptions *options,
                CoreError *error) {
    if (takes & FORMAT_TAKES_TEXTURES && def->textures) options->textures = def->textures;
    if (takes & FORMAT_TAKES_DIMENSION && def->dimension) options->dimension = def->dimension;
    if (takes & FORMAT_TAKES_CELLS && def->cells) options->cells = def->cells;
    if (takes & FORMAT_TAKES_CELLS && def->fill) options->fill = def->fill;
    if (takes & FORMAT_TAKES_BLOCKS &&
        !read_option_file(scene, def->blocks, &options->blocks, error))
        return false;
    if (!(takes & FORMAT_TAKES_HEIGHTS)) return true;
    if (def->heights) options->heights = def->heights;
    if (def->height_scale > 0) options->height_scale = def->height_scale;
    return read_option_file(scene, def->colors, &options->colors, error);
}

// The scene's own model

const char *engine_scene_named_format(const EngineScene *scene) {
    const Format *format = format_of_path(scene->path, FORMAT_READ);
    if (scene->is_saved_world) {
        EngineImport import = {0};
        (void)engine_read_saved_import(scene->world, &import, &(CoreError){0});
        format = format_of_extension(import.extension, FORMAT_READ);
        engine_import_free(&import);
    }
    return format && format->goes_by_name ? format->extensions[0] : NULL;
}

static bool changes_cells(const VxkImportDef *def, unsigned takes) {
    return (takes & FORMAT_TAKES_BLOCKS && def->blocks) ||
           (takes & FORMAT_TAKES_CELLS && (def->cells || def->fill)) ||
           (takes & FORMAT_TAKES_HEIGHTS && (def->heights || def->height_scale > 0 || def->colors));
}

// One name for each, however it was typed.
static void note_dimension(EngineScene *scene, const char *name) {
    static const char *const prefixes[] = {"minecraft:", "the_"};
    char *own = scene->dimension;
    (void)snprintf(own, sizeof scene->dimension, "%s", name ? name : "");
    for (char *letter = own; *letter; letter++)
        if (*letter >= 'A' && *letter <= 'Z') *letter += 'a' - 'A';
    for (size_t i = 0; i < CORE_COUNT(prefixes); i++) {
        const char *rest = engine_name_after(own, prefixes[i]);
        if (rest) memmove(own, rest, strlen(rest) + 1);
    }
    if (strcmp(own, "overworld") == 0) own[0] = '\0';
    if (strcmp(own, "dim-1") == 0) memcpy(own, "nether", sizeof "nether");
    if (strcmp(own, "dim1") == 0) memcpy(own, "end", sizeof "end");
}

// The user's options, or else the world's. A world that is the scene takes only those that leave
// its edits on the cells that they were made on.
static bool choose_options(EngineScene *scene, unsigned takes, EngineImport *import,
                           char textures[PATH_MAX], CoreError *error) {
    const VxkImportDef *def = &scene->options.import;
    FormatOptions *options = &import->options;
    if (scene->world && takes && !engine_read_saved_import(scene->world, import, error))
        return false;
    if (scene->is_saved_world && changes_cells(def, takes))
        core_warn(&scene->options.host,
                  "%s: its model is read as it was saved, so the options for importing apply only "
                  "to stamps",
                  scene->path);
    if (options->textures && !def->textures && core_path_is_missing(options->textures)) {
        core_warn(&scene->options.host, "%s: its textures are no longer at %s, so it has none",
                  svo_world_path(scene->world), options->textures);
        options->textures = NULL;
    }
    if (!ask(scene, def,
             scene->is_saved_world ? takes & (FORMAT_TAKES_TEXTURES | FORMAT_TAKES_DIMENSION)
                                   : takes,
             options, error))
        return false;
    if (options->textures && core_path_resolve(options->textures, textures))
        options->textures = textures;
    note_dimension(scene, options->dimension);
    return true;
}

static bool keep_blob(EngineScene *scene, const char *name, CoreBytes contents, CoreError *error) {
    return !contents.size ||
           (engine_scene_add_file(scene, name, "", error) &&
            (engine_scene_keep_blob(scene, name, contents) || core_fail_out_of_memory(error)));
}

static bool keep_options(EngineScene *scene, const EngineImport *import, CoreError *error) {
    CoreBytes packed;
    bool is_kept = engine_pack_import(import, &packed, error) &&
                   keep_blob(scene, ENGINE_OPTIONS_BLOB, packed, error) &&
                   keep_blob(scene, ENGINE_BLOCKS_BLOB, import->options.blocks.contents, error) &&
                   keep_blob(scene, ENGINE_COLORS_BLOB, import->options.colors.contents, error);
    core_bytes_free(&packed);
    return is_kept;
}

static FormatModel *count_in(EngineScene *scene, FormatModel *model, bool is_kept) {
    if (model && is_kept) {
        if (model->digest)
            scene->digest =
                XXH3_64bits_withSeed(&model->digest, sizeof model->digest, scene->digest);
        return model;
    }
    format_model_destroy(model);
    return NULL;
}

FormatModel *engine_scene_read_own_model(EngineScene *scene, CoreBytes file, CoreError *error) {
    FormatInput input = input_for(scene, file, scene->path);
    input.keeps_file = scene->options.keeps_model_file;
    input.extension = engine_scene_named_format(scene);
    input.side_files = (FormatSideFiles){read_side_asset, keep_side_asset, &(Beside){scene, ""}};
    const Format *format = format_choose(&input, error);
    EngineImport import = {0};
    char textures[PATH_MAX];
    FormatModel *model = NULL;
    if (format && choose_options(scene, format->takes, &import, textures, error)) {
        import.extension = format_is_model(file) ? NULL : input.extension;
        input.options = import.options;
        scene->is_model_of_blocks = format->takes & FORMAT_TAKES_BLOCKS;
        model = open_model(scene, &input, error);
        model = count_in(scene, model, model && keep_options(scene, &import, error));
    }
    engine_import_free(&import);
    return model;
}

// A game's models

// One that the format does not take is never read, so no world gets it.
static bool fetch_option_file(EngineScene *scene, bool is_taken, const char *name, FormatFile *file,
                              CoreError *error) {
    if (!name || !is_taken) return true;
    file->name = name;
    return engine_scene_fetch(scene, name, MAX_OPTION_FILE_BYTES, &file->contents, error);
}

static bool keep_option_file(EngineScene *scene, const FormatFile *file) {
    return !file->name || engine_scene_keep_asset(scene, file->name, false, file->contents);
}

static bool note_use(EngineScene *scene, const FormatInput *input) {
    if (!format_is_kept_by_path(input->file)) return true;
    const char *dimension = input->options.dimension;
    EngineSaveUse use;
    (void)snprintf(use.asset, sizeof use.asset, "%s", input->name);
    (void)snprintf(use.dimension, sizeof use.dimension, "%s", dimension ? dimension : "");
    return CORE_APPEND(scene->save_uses, use);
}

FormatModel *engine_scene_read_game_model(EngineScene *scene, const char *name,
                                          const VxkImportDef *def, CoreError *error) {
    CoreBytes file;
    if (!engine_scene_fetch_model(scene, name, &file, error)) return NULL;
    FormatInput input = input_for(scene, file, name);
    FormatOptions *options = &input.options;
    *options = engine_options_from(def);
    options->textures = scene->options.import.textures; // They are the player's own.
    input.side_files = (FormatSideFiles){read_side_asset, keep_side_asset, &(Beside){scene, name}};
    input.is_confined = true;
    input.memory >>= scene->imported_count; // So that all together take less than twice the first.
    const Format *format = format_choose(&input, error);
    FormatModel *model = NULL;
    if (format &&
        fetch_option_file(scene, format->takes & FORMAT_TAKES_BLOCKS, def->blocks, &options->blocks,
                          error) &&
        fetch_option_file(scene, format->takes & FORMAT_TAKES_HEIGHTS, def->colors,
                          &options->colors, error))
        model = open_model(scene, &input, error);
    bool is_kept =
        model && ((engine_scene_keep_asset(scene, name, false, format_trim_model(file)) &&
                   note_use(scene, &input) && keep_option_file(scene, &options->blocks) &&
                   keep_option_file(scene, &options->colors)) ||
                  core_fail_out_of_memory(error));
    core_bytes_free(&options->blocks.contents);
    core_bytes_free(&options->colors.contents);
    core_bytes_free(&file);
    return count_in(scene, model, is_kept);
}

// Stamps

FormatModel *engine_scene_read_stamp(EngineScene *scene, const char *path, const VxkImportDef *def,
                                     CoreError *error) {
    CoreBytes file;
    if (!engine_scene_read_model_file(scene, path, ENGINE_MAX_MODEL_BYTES, &file, error))
        return NULL;
    FormatInput input = input_for(scene, file, path);
    input.is_first_generator = false; // It is an edit, so no saved landscape stands on it.
    input.side_files = (FormatSideFiles){read_side_of_stamp, keep_nothing, &(Beside){scene, path}};
    const Format *format = format_choose(&input, error);
    FormatModel *model = NULL;
    if (format &&
        ask(scene, def ? def : &scene->options.import, format->takes, &input.options, error))
        model = open_model(scene, &input, error);
    engine_import_free(&(EngineImport){.options = input.options});
    core_bytes_free(&file);
    if (!model || engine_scene_restrict_world(scene, path, error)) return model;
    format_model_destroy(model);
    return NULL;
}
