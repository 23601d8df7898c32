// Reads an atlas, and the files that go with it by name.
#include "gdl/check/atlases.h"

#include "core/image_file.h"

#define STANDARD_ATLAS "atlas.png"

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
           core_fail(error, "%s: is larger than %d MB", path, GDL_MAX_ATLAS_BYTES >> 20);
}

static bool read_map(GdlLoader *loader, GdlAtlas *atlas, CoreMap map, const char *path,
                     CoreError *error) {
    bool is_absent;
    if (!fetch(loader, atlas, path, &is_absent, error)) return is_absent && map != CORE_MAP_COLOR;
    CoreImage *image = &atlas->maps[map];
    const CoreImage *color = &atlas->maps[CORE_MAP_COLOR];
    if (!core_image_decode_png(image, loader->included, path, GDL_MAX_ATLAS_SIDE, error))
        return false;
    if (image->width == color->width && image->height == color->height) return true;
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

static char *read_names_text(GdlLoader *loader, GdlAtlas *atlas, CoreError *error) {
    enum { MAX_BYTES = 1 << 16 }; // Bounds the search for each name.
    const char *path = beside(loader, atlas->path, "_names.txt");
    bool is_absent;
    if (!fetch(loader, atlas, path, &is_absent, error)) return NULL;
    CoreText text = {0};
    CoreBytes file = loader->included;
    CoreTextResult result =
        file.size > MAX_BYTES ? CORE_TEXT_BINARY : core_text_decode(file.bytes, file.size, &text);
    if (result != CORE_TEXT_DECODED) {
        core_text_free(&text);
        if (result == CORE_TEXT_OUT_OF_MEMORY) longjmp(loader->out_of_memory, 1);
        core_fail(error, "%s: is not plain text of at most %d KB", path, MAX_BYTES >> 10);
        return NULL;
    }
    // The loader owns it while it is copied, so that running out of memory cannot leak it.
    core_bytes_free(&loader->included);
    loader->included = (CoreBytes){(uint8_t *)text.bytes, text.size};
    return gdl_copy_text(loader, text.bytes, text.size);
}

static void read_names(GdlLoader *loader, GdlAtlas *atlas) {
    CoreError error;
    char *text = read_names_text(loader, atlas, &error), *rest = NULL;
    if (!text) {
        gdl_stop_if_out_of_memory(loader, &error);
        atlas->why_no_names = gdl_format(loader, "%s", error.message);
        return;
    }
    int count = 0;
    for (const char *name = ""; name; text = NULL) {
        name = strtok_r(text, " \t\r\n,", &rest);
        GDL_APPEND(loader, const char *, atlas->names, count, name);
    }
}

int gdl_find_named_tile(GdlLoader *loader, GdlAtlas *atlas, const GdlValue *name) {
    if (!atlas->names && !atlas->why_no_names) read_names(loader, atlas);
    const char *shown = gdl_shown(loader, name->string);
    if (!atlas->names) {
        gdl_warning(loader, name->place, "%s; the colour is used in place of the tile \"%s\"",
                    atlas->why_no_names, shown);
        return -1;
    }
    CoreSuggestion suggestion = {.typed = name->string};
    for (int index = 0; atlas->names[index]; index++)
        if (strcmp(atlas->names[index], name->string) == 0) return index;
    for (const char **known = atlas->names; *known; known++)
        if (!gdl_offer_name(loader, &suggestion, *known)) break;
    gdl_warning(loader, name->place, "%s has no tile named \"%s\", so the colour is used%s",
                atlas->shown, shown, gdl_suggest(loader, &suggestion));
    return -1;
}

void gdl_free_atlases(GdlLoader *loader) {
    for (int index = 0; index < loader->atlas_count; index++)
        for (int map = 0; map < CORE_MAP_COUNT; map++)
            core_image_free(&loader->atlases[index]->maps[map]);
}
