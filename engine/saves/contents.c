#include "engine/saves/contents.h"

#include "core/base/text.h"
#include "engine/files/assets.h"
#include "engine/files/old_text.h"
#include "engine/files/world_names.h"
#include "formats/open.h"
#include "gdl/parse/opening.h"
#include "gdl/parse/parser.h"
#include "gdl/syntax/limits.h"

#include <stdlib.h>

// Each of several files may include the same ones.
enum { MOST_INCLUDES = 8 * GDL_MAX_FILES };

typedef struct {
    const char *scene_path; // NULL if the files are those of the world.
    SvoWorld *world;
    CoreText texts[GDL_MAX_FILES];
    int count, asked;
    size_t size;
} Files;

static bool is_known(const Files *files, CoreText text) {
    for (int i = 0; i < files->count; i++)
        if (strcmp(files->texts[i].bytes, text.bytes) == 0) return true;
    return false;
}

// These are false only when out of memory.
static bool add_text(Files *files, CoreBytes file) {
    CoreText text = {0};
    if (files->count == GDL_MAX_FILES || files->size + file.size > GDL_MAX_FILE_BYTES) return true;
    CoreTextResult result = core_text_decode(file.bytes, file.size, &text);
    if (result == CORE_TEXT_DECODED && !is_known(files, text) &&
        (!files->count || gdl_opening_of(text.bytes, &(GdlPlace){0}) != GDL_OPENS_OTHERWISE)) {
        files->texts[files->count++] = text;
        files->size += text.size;
    } else {
        core_text_free(&text);
    }
    return result != CORE_TEXT_OUT_OF_MEMORY;
}

static bool fetch(const Files *files, const char *name, CoreBytes *file, CoreError *error) {
    char path[PATH_MAX];
    EngineWorldName blob = engine_world_name(ENGINE_ASSET_PREFIX, name);
    if (!files->scene_path) return svo_world_read_blob(files->world, blob.text, file, error);
    return engine_find_asset(files->scene_path, name, path, error) &&
           core_file_read(path, GDL_MAX_FILE_BYTES, file, error);
}

static bool add_included(Files *files, GdlToken token) {
    char name[PATH_MAX];
    CoreBytes file = {0};
    CoreError error;
    (void)snprintf(name, sizeof name, "%.*s", (int)token.length, token.text);
    bool is_done = fetch(files, name, &file, &error) ? !file.size || add_text(files, file)
                                                     : error.status != VXK_NO_MEMORY;
    core_bytes_free(&file);
    return is_done;
}

static bool add_all_included(Files *files, const char *text) {
    GdlLexer lexer = {text, {1, 1, 0}, 0};
    for (GdlToken token = gdl_lexer_next(&lexer); token.kind != GDL_TOKEN_END;) {
        bool follows_include = gdl_token_is(&token, "Include");
        token = gdl_lexer_next(&lexer);
        if (follows_include && token.kind == GDL_TOKEN_STRING && files->asked++ < MOST_INCLUDES &&
            !add_included(files, token))
            return false;
    }
    return true;
}

static bool join(const Files *files, CoreBytes *whole) {
    whole->bytes = calloc(files->size + (size_t)files->count + 1, 1);
    for (int i = 0; whole->bytes && i < files->count; i++) {
        memcpy(whole->bytes + whole->size, files->texts[i].bytes, files->texts[i].size);
        whole->size += files->texts[i].size;
        whole->bytes[whole->size++] = '\n';
    }
    return whole->bytes != NULL;
}

static bool read_whole(Files *files, EngineContents *contents, CoreError *error) {
    if (!contents->own.size || format_is_model(contents->own)) return true;
    bool is_read = add_text(files, contents->own);
    for (int i = 0; is_read && i < files->count; i++)
        is_read = add_all_included(files, files->texts[i].bytes);
    is_read = is_read && (files->count < 2 || join(files, &contents->whole));
    for (int i = 0; i < files->count; i++) core_text_free(&files->texts[i]);
    return is_read || core_fail_out_of_memory(error);
}

bool engine_read_contents(const char *scene_path, EngineContents *contents, CoreError *error) {
    *contents = (EngineContents){0};
    return format_read_file(scene_path, ENGINE_MAX_MODEL_BYTES, GDL_MAX_FILE_BYTES, &contents->own,
                            error) &&
           read_whole(&(Files){.scene_path = scene_path}, contents, error);
}

bool engine_read_saved_contents(SvoWorld *world, EngineContents *contents, CoreError *error) {
    *contents = (EngineContents){0};
    return engine_migrate_text(world, error) &&
           svo_world_read_blob(world, ENGINE_SCENE_BLOB, &contents->own, error) &&
           read_whole(&(Files){.world = world}, contents, error);
}

void engine_contents_free(EngineContents *contents) {
    core_bytes_free(&contents->own);
    core_bytes_free(&contents->whole);
}
