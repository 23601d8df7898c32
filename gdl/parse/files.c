// The game's own file, and those that it includes.
#include "core/os/path.h"
#include "gdl/parse/opening.h"
#include "gdl/parse/parser.h"

static void report_undecoded(GdlLoader *loader, CoreTextResult result, int file) {
    GdlPlace place = {1, 1, file};
    for (const char *at = loader->files[file].text.bytes; at && *at;)
        place = gdl_place_after(place, core_text_next(&at));
    CoreError cause;
    core_text_fail(result, &cause);
    gdl_error(loader, place, "%s", cause.message);
}

// Going by the text, a file is known under any of its paths.
static bool repeats_a_file(const GdlLoader *loader, int file) {
    const CoreText *text = &loader->files[file].text;
    for (int i = 0; i < file; i++) {
        const CoreText *earlier = &loader->files[i].text;
        if (earlier->bytes && earlier->size == text->size &&
            memcmp(earlier->bytes, text->bytes, text->size) == 0)
            return true;
    }
    return false;
}

static bool decode_file(GdlLoader *loader, const char *name, const uint8_t *bytes, size_t size) {
    size_t name_size = strlen(name) + 4;
    int index = loader->file_count++;
    GdlFile *file = &loader->files[index];
    *file = (GdlFile){0};
    file->name = core_text_printable(name, gdl_allocate(loader, name_size, 1), name_size);
    if (size > GDL_MAX_FILE_BYTES - loader->file_bytes) {
        gdl_error_once(loader, (GdlPlace){1, 1, index}, "a GDL file is at most %d MB%s",
                       GDL_MAX_FILE_BYTES >> 20, index ? ", with all that it includes" : "");
        return false;
    }
    CoreTextResult result = core_text_decode(bytes, size, &file->text);
    if (result == CORE_TEXT_OUT_OF_MEMORY) longjmp(loader->out_of_memory, 1);
    if (result != CORE_TEXT_DECODED) report_undecoded(loader, result, index);
    return result == CORE_TEXT_DECODED;
}

bool gdl_add_file(GdlLoader *loader, const char *name, const uint8_t *bytes, size_t size) {
    if (!decode_file(loader, name, bytes, size)) return false;
    loader->file_bytes += size;
    return true;
}

static const char *shown_path(GdlLoader *loader, const char *path, bool is_library) {
    const char *game = loader->options.name;
    if (is_library) return gdl_format(loader, "lib/%s", path);
    return gdl_format(loader, "%.*s%s", core_path_folder_length(game), game, path);
}

// A game may name any file in its folder. With its text gone, no message can quote it.
static void pass_over(GdlLoader *loader, const char *path, bool is_library, GdlOpening opening,
                      GdlPlace place) {
    core_text_free(&loader->files[place.file].text);
    if (opening == GDL_ONLY_COMMENTS) {
        gdl_warning(loader, place, "the file defines nothing");
        gdl_keep_file(loader, path, is_library, (CoreBytes){(uint8_t[]){"\n"}, 1});
    } else {
        gdl_error(
            loader, place,
            "an included file must start with a definition, such as 'Voxel NAME =', or with "
            "Include; this one does not, so it is not taken for GDL, and none of it is shown");
    }
}

// From `loader->included`.
static bool add_included(GdlLoader *loader, const char *path, bool is_library) {
    CoreBytes bytes = loader->included;
    bool is_decoded =
        decode_file(loader, shown_path(loader, path, is_library), bytes.bytes, bytes.size);
    GdlPlace place = {.file = loader->file_count - 1};
    CoreText *text = &loader->files[place.file].text;
    GdlOpening opening = gdl_opening_of(text->bytes ? text->bytes : "", &place);
    if (opening != GDL_OPENS_WITH_DEFINITION && !is_decoded) core_text_free(text);
    if (!is_decoded) return false;
    if (opening != GDL_OPENS_WITH_DEFINITION) {
        pass_over(loader, path, is_library, opening, place);
        return false;
    }
    gdl_keep_file(loader, path, is_library, bytes);
    if (repeats_a_file(loader, place.file)) {
        core_text_free(text);
        loader->file_count--;
        return false;
    }
    loader->file_bytes += bytes.size;
    return true;
}

// A shipped game's own files are asked of the library, under the game's name.
bool gdl_add_include(GdlLoader *loader, const char *name, bool is_part, GdlPlace place) {
    const GdlLoadOptions *options = &loader->options;
    const char *part = is_part ? name : loader->files[place.file].part;
    const bool is_library = part != NULL;
    const char *path = is_part      ? gdl_format(loader, "%s.gdl", name)
                       : is_library ? gdl_format(loader, "%s/%s", part, name)
                                    : name;
    const void *scope = &loader->files[is_library];
    if (gdl_table_add(loader, scope, path, loader)) return false;

    CoreError error = {"files cannot be included here", VXK_BAD_INPUT};
    int faults = loader->fault_count;
    bool is_added = false;
    if (loader->file_count == GDL_MAX_FILES)
        gdl_error_once(loader, place, "a game has at most %d files", GDL_MAX_FILES);
    else if (options->load_include &&
             options->load_include(options->context, path, is_library, &loader->included, &error))
        is_added = add_included(loader, path, is_library);
    else
        gdl_error_once(loader, place, "%s", error.message);
    core_bytes_free(&loader->included);
    if (is_added) {
        loader->files[loader->file_count - 1].is_library = is_library;
        loader->files[loader->file_count - 1].part = part;
    }
    loader->is_cut_short |= loader->fault_count > faults;
    return is_added;
}
