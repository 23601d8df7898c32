#include "gdl/check/pictures.h"

#include "core/image/png_decoder.h"

static const char scope = 0;

static bool check_total(const GdlLoader *loader, const char *name, CoreError *error) {
    return loader->picture_pixels <= GDL_MAX_PICTURE_PIXELS ||
           core_fail(error, "%s: a game's pictures have at most %d pixels in all", name,
                     GDL_MAX_PICTURE_PIXELS);
}

// The image is the loader's at once, so that running out of memory cannot leak it.
static bool read_file(GdlLoader *loader, const GdlValue *path, CoreImage *image, CoreError *error) {
    const GdlLoadOptions *options = &loader->options;
    const bool is_library = loader->files[path->place.file].is_library;
    const char *name = path->string;
    core_bytes_free(&loader->included);
    if (!options->load_art) return core_fail(error, "%s: pictures cannot be loaded here", name);
    if (!check_total(loader, name, error)) return false;
    if (!options->load_art(options->context, name, is_library, &loader->included, &(bool){false},
                           error))
        return false;
    CoreBytes png = loader->included;
    if (png.size > GDL_MAX_PICTURE_FILE_BYTES)
        return core_fail(error, "%s: is larger than the limit of %d MB", name,
                         GDL_MAX_PICTURE_FILE_BYTES >> 20);
    GDL_APPEND(loader, CoreImage *, loader->pictures, loader->picture_count, image);
    if (!core_png_decode(image, &png, name, GDL_MAX_PICTURE_SIDE, error)) return false;
    loader->picture_pixels += (size_t)image->width * (size_t)image->height;
    if (!check_total(loader, name, error)) {
        core_image_free(image);
        return false;
    }
    gdl_keep_file(loader, name, is_library, png);
    return true;
}

static const GdlPicture *load(GdlLoader *loader, const GdlValue *path) {
    GdlPicture *picture = gdl_table_find(loader, &scope, path->string);
    if (picture) return picture;
    picture = GDL_NEW(loader, GdlPicture);
    gdl_table_add(loader, &scope, path->string, picture);
    CoreError error;
    if (!read_file(loader, path, &picture->image, &error)) {
        gdl_stop_if_out_of_memory(loader, &error);
        picture->failure = gdl_format(loader, "%s", error.message);
    }
    core_bytes_free(&loader->included);
    return picture;
}

void gdl_load_picture(GdlLoader *loader, const GdlValue *path) {
    const GdlPicture *picture = load(loader, path);
    if (picture->failure)
        gdl_warning_once(loader, path->place, "%s, so this picture is not shown", picture->failure);
}

void gdl_note_picture(GdlLoader *loader, const GdlValue *value) {
    if (loader->screens.count > 0 && value->type == GDL_TYPE_STRING &&
        gdl_names_picture(value->string))
        load(loader, value);
}

const CoreImage *gdl_find_picture(const GdlLoader *loader, const char *name) {
    const GdlPicture *picture = gdl_table_find(loader, &scope, name);
    return picture && !picture->failure ? &picture->image : NULL;
}
