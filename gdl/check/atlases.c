// Reads an atlas, and the files that go with it by name.
#include "gdl/check/atlases.h"

#include "core/base/spelling.h"
#include "core/image/png_decoder.h"

#include <ctype.h>

#define STANDARD_ATLAS "atlas.png"
#define UNUSED_NAME "\"" // No string of a game can be this.

typedef struct GdlTileNames {
    const char *path;
    const char **words;  // In the tiles' order. NULL if the file could not be read,
    const char *failure; // for this reason.
    bool *is_used;
    int count;
    bool is_quotable; // It has nothing but plain names, so it is not some other text.
} GdlTileNames;

// "art/walls.png" and "_gloss.png" give "art/walls_gloss.png".
static const char *beside(GdlLoader *loader, const char *path, const char *ending) {
    const char *dot = strrchr(path, '.');
    size_t length = dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path);
    return gdl_format(loader, "%.*s%s", (int)length, path, ending);
}

// Into `loader->included`.
static bool fetch(GdlLoader *loader, const GdlAtlas *atlas, const char *path, bool *is_absent,
                  CoreError *error) {
    const GdlLoadOptions *options = &loader->options;
    *is_absent = false;
    core_bytes_free(&loader->included);
    if (!options->load_art) return core_fail(error, "%s: atlases cannot be loaded here", path);
    if (!options->load_art(options->context, path, atlas->is_library, &loader->included, is_absent,
                           error))
        return false;
    return loader->included.size <= GDL_MAX_ATLAS_BYTES ||
           core_fail(error, "%s: is larger than the limit of %d MB", path,
                     GDL_MAX_ATLAS_BYTES >> 20);
}

static bool read_map(GdlLoader *loader, GdlAtlas *atlas, CoreMap map, const char *path,
                     CoreError *error) {
    bool is_absent;
    if (!fetch(loader, atlas, path, &is_absent, error)) return is_absent && map != CORE_MAP_COLOR;
    CoreImage *image = &atlas->maps[map];
    const CoreImage *color = &atlas->maps[CORE_MAP_COLOR];
    CoreBytes png = loader->included;
    if (!core_png_decode(image, &png, path, GDL_MAX_ATLAS_SIDE, error)) return false;
    if (image->width == color->width && image->height == color->height) {
        gdl_keep_file(loader, path, atlas->is_library, png);
        return true;
    }
    core_fail(error, "%s: is %dx%d, but its atlas is %dx%d", path, image->width, image->height,
              color->width, color->height);
    core_image_free(image);
    return false;
}

static void read_maps(GdlLoader *loader, GdlAtlas *atlas, GdlPlace place) {
    static const char *const endings[CORE_MAP_COUNT] = {NULL, "_normal.png", "_gloss.png",
                                                        "_emission.png"};
    CoreError error;
    if (!read_map(loader, atlas, CORE_MAP_COLOR, atlas->path, &error)) {
        gdl_stop_if_out_of_memory(loader, &error);
        gdl_warning(loader, place, "%s; the voxels that use it keep their colour", error.message);
        return;
    }
    for (CoreMap map = CORE_MAP_NORMAL; map < CORE_MAP_COUNT; map++)
        if (!read_map(loader, atlas, map, beside(loader, atlas->path, endings[map]), &error)) {
            gdl_stop_if_out_of_memory(loader, &error);
            gdl_warning(loader, place, "%s; this map is left out", error.message);
        }
}

GdlAtlas *gdl_load_atlas(GdlLoader *loader, const char *path, GdlPlace place) {
    const void *scope = path ? (const void *)&loader->atlases : &loader->atlas_count;
    const char *key = path ? path : STANDARD_ATLAS;
    GdlAtlas *atlas = gdl_table_find(loader, scope, key);
    if (!atlas) {
        atlas = GDL_NEW(loader, GdlAtlas);
        *atlas = (GdlAtlas){.path = key,
                            .shown = path ? gdl_shown(loader, path) : "the standard atlas",
                            .is_library = !path};
        gdl_table_add(loader, scope, key, atlas);
        GDL_APPEND(loader, GdlAtlas *, loader->atlases, loader->atlas_count, atlas);
        if (loader->atlas_count <= GDL_MAX_ATLASES)
            read_maps(loader, atlas, place);
        else
            gdl_warning_once(loader, place, "a game has at most %d atlases, so the colour is used",
                             GDL_MAX_ATLASES);
    }
    return atlas->maps[CORE_MAP_COLOR].rgba ? atlas : NULL;
}

static char *read_names_text(GdlLoader *loader, const GdlAtlas *atlas, const char *path,
                             CoreError *error) {
    enum { MAX_BYTES = 1 << 16 }; // Bounds the search for each name.
    bool is_absent;
    if (!fetch(loader, atlas, path, &is_absent, error)) return NULL;
    CoreText text = {0};
    CoreBytes file = loader->included;
    if (atlas->is_library) gdl_keep_file(loader, path, true, file);
    if (file.size > MAX_BYTES) {
        core_fail(error, "%s: is not plain text of at most %d KB", path, MAX_BYTES >> 10);
        return NULL;
    }
    if (!core_text_accept(file.bytes, file.size, path, &text, error)) return NULL;
    // The loader owns it while it is copied, so that running out of memory cannot leak it.
    core_bytes_free(&loader->included);
    loader->included = (CoreBytes){(uint8_t *)text.bytes, text.size};
    return gdl_copy_text(loader, text.bytes, text.size);
}

static bool is_plain_name(const char *word) {
    for (const unsigned char *at = (const unsigned char *)word; *at; at++)
        if (*at < 0x80 && !isalnum(*at) && *at != '_' && *at != '-') return false;
    return true;
}

static void read_names(GdlLoader *loader, const GdlAtlas *atlas, GdlTileNames *names) {
    CoreError error;
    char *text = read_names_text(loader, atlas, names->path, &error), *rest = NULL;
    if (!text) {
        gdl_stop_if_out_of_memory(loader, &error);
        names->failure = gdl_format(loader, "%s", error.message);
        return;
    }
    names->is_quotable = true;
    for (const char *word; (word = strtok_r(text, " \t\r\n,", &rest)); text = NULL) {
        GDL_APPEND(loader, const char *, names->words, names->count, word);
        names->is_quotable &= is_plain_name(word);
    }
    names->is_used = gdl_allocate(loader, (size_t)names->count + 1, sizeof(bool));
}

// Two atlases that differ only in their extensions share them.
static GdlTileNames *names_of(GdlLoader *loader, GdlAtlas *atlas) {
    if (atlas->names) return atlas->names;
    const char *path = beside(loader, atlas->path, "_names.txt");
    for (int i = 0; i < loader->atlas_count; i++) {
        const GdlAtlas *other = loader->atlases[i];
        if (other->names && other->is_library == atlas->is_library &&
            strcmp(other->names->path, path) == 0)
            return atlas->names = other->names;
    }
    atlas->names = GDL_NEW(loader, GdlTileNames);
    atlas->names->path = path;
    read_names(loader, atlas, atlas->names);
    return atlas->names;
}

int gdl_find_named_tile(GdlLoader *loader, GdlAtlas *atlas, const GdlValue *name) {
    GdlTileNames *names = names_of(loader, atlas);
    const char *shown = gdl_shown(loader, name->string);
    if (names->failure) {
        gdl_warning(loader, name->place, "%s; the colour is used in place of the tile \"%s\"",
                    names->failure, shown);
        return -1;
    }
    for (int index = 0; index < names->count; index++) {
        if (!core_spelling_is_same(names->words[index], name->string)) continue;
        names->is_used[index] = true;
        return index;
    }
    CoreSuggestion suggestion = {.typed = name->string};
    for (int index = 0; names->is_quotable && index < names->count; index++)
        if (!gdl_offer_name(loader, &suggestion, names->words[index])) break;
    gdl_warning(loader, name->place, "%s has no tile named \"%s\", so the colour is used%s",
                atlas->shown, shown, gdl_suggest(loader, &suggestion));
    return -1;
}

static void keep_used_names(GdlLoader *loader, const GdlTileNames *names) {
    int count = names->count;
    while (count > 0 && !names->is_used[count - 1]) count--;
    if (count == 0) return;
    size_t room = 1;
    for (int i = 0; i < count; i++) room += strlen(names->words[i]) + 1;
    char *text = gdl_allocate(loader, room, 1), *end = text;
    for (int i = 0; i < count; i++)
        end = stpcpy(stpcpy(end, names->is_used[i] ? names->words[i] : UNUSED_NAME), "\n");
    gdl_keep_file(loader, names->path, false, (CoreBytes){(uint8_t *)text, (size_t)(end - text)});
}

void gdl_keep_tile_names(GdlLoader *loader) {
    for (int i = 0; i < loader->atlas_count; i++)
        if (loader->atlases[i]->names && !loader->atlases[i]->is_library)
            keep_used_names(loader, loader->atlases[i]->names);
}

void gdl_free_atlases(GdlLoader *loader) {
    for (int index = 0; index < loader->atlas_count; index++)
        for (int map = 0; map < CORE_MAP_COUNT; map++)
            core_image_free(&loader->atlases[index]->maps[map]);
}
