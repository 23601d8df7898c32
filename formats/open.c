#include "formats/open.h"

#include "core/os/path.h"
#include "formats/minecraft/world/copy.h"

#include <assert.h>
#include <errno.h>
#include <string.h>

// What stands for a model that is kept by path: this, and then the path.
static const char LINK_MARK[] = "\x89voxkiln model at ";
enum { LINK_MARK_BYTES = sizeof LINK_MARK - 1 };

static const char *linked_path(CoreBytes file) {
    bool is_link = file.size > LINK_MARK_BYTES && !memcmp(file.bytes, LINK_MARK, LINK_MARK_BYTES);
    return is_link ? (const char *)file.bytes + LINK_MARK_BYTES : NULL;
}

static bool make_link(const char *path, CoreBytes *link, CoreError *error) {
    char resolved[PATH_MAX];
    if (!core_path_resolve(path, resolved))
        return core_fail_as(error, VXK_IO, "%s: cannot read: %s", path, strerror(errno));
    if (!core_bytes_create(link, LINK_MARK_BYTES + strlen(resolved), error)) return false;
    (void)snprintf((char *)link->bytes, link->size + 1, "%s%s", LINK_MARK, resolved);
    return true;
}

bool format_read_file(const char *path, size_t limit, size_t unknown_limit, CoreBytes *contents,
                      CoreError *error) {
    *contents = (CoreBytes){0};
    if (format_of_place(path)) return make_link(path, contents, error);
    const Format *named = format_of_path(path, FORMAT_READ);
    if (named && named->goes_by_name && core_path_is_file(path)) unknown_limit = limit;
    if (!core_file_read_probed(path, limit, format_is_model, unknown_limit, contents, error))
        return false;
    if (!linked_path(*contents) && !format_is_copy(*contents)) return true;
    // Or else a game could lead out of its folder.
    core_bytes_free(contents);
    return core_fail(error, "%s: is a part of a saved world, and not a model", path);
}

bool format_protect_place(const char *path, CoreManifest *manifest, CoreError *error) {
    char resolved[PATH_MAX], folder[PATH_MAX];
    const Format *format = core_path_resolve(path, resolved) ? format_of_place(resolved) : NULL;
    return !format || !format->find_folder(resolved, folder) ||
           core_manifest_add_folder(manifest, folder, error);
}

bool format_protect_model(CoreBytes file, CoreManifest *manifest, CoreError *error) {
    return !linked_path(file) || format_protect_place(linked_path(file), manifest, error);
}

bool format_is_kept_by_path(CoreBytes file) { return linked_path(file) != NULL; }

bool format_copy_model(FormatCopier *copier, const FormatInput *input, CoreBytes *index,
                       CoreError *error) {
    FormatInput own = *input;
    own.path = linked_path(input->file);
    return format_copy_dimension(copier, &own, index, error);
}

bool format_is_model(CoreBytes file) {
    return linked_path(file) || format_is_copy(file) || format_of_content(file);
}

const Format *format_choose(const FormatInput *input, CoreError *error) {
    if (format_is_copy(input->file)) return format_of_extension(".mca", FORMAT_READ);
    const char *path = linked_path(input->file);
    const Format *format = path ? format_of_place(path) : format_of_content(input->file);
    if (!format && !path)
        format = input->extension ? format_of_extension(input->extension, FORMAT_READ)
                                  : format_of_path(input->name, FORMAT_READ);
    if (format && (path || format->probe)) return format;
    if (path)
        core_fail_as(error, VXK_IO,
                     "%s: its model is no longer at %s; open it from its new place, with this "
                     "world as its save",
                     input->name, path);
    else if (format)
        core_fail(error, "%s: is not %s", input->name, format->words);
    else
        core_fail(error, "%s: not a model that can be read, which is %s", input->name,
                  format_list_models().text);
    return NULL;
}

FormatModel *format_open_model(const FormatInput *input, CoreError *error) {
    const Format *format = format_choose(input, error);
    if (!format) return NULL;
    FormatInput own = *input;
    own.path = linked_path(input->file);
    if (own.path) own.file = (CoreBytes){0};
    return format->read(&own, error);
}

CoreBytes format_trim_model(CoreBytes file) {
    const Format *format = format_of_content(file);
    size_t length = format && format->length ? format->length(file) : file.size;
    assert(length <= file.size);
    return (CoreBytes){file.bytes, length};
}

bool format_complete_name(const char *stem, char path[PATH_MAX]) {
    for (int i = 0; format_at(i); i++)
        for (const char *const *extension = format_at(i)->extensions; *extension; extension++)
            if (format_is(format_at(i), FORMAT_READ) &&
                snprintf(path, PATH_MAX, "%s%s", stem, *extension) < PATH_MAX &&
                core_path_is_file(path))
                return true;
    return false;
}

FormatList format_list_models(void) {
    FormatList list = {0};
    for (int i = 0; format_at(i); i++) {
        const Format *format = format_at(i);
        if (!format_is(format, FORMAT_READ)) continue;
        CoreChoices extensions = {0};
        for (const char *const *extension = format->extensions; *extension; extension++)
            core_choices_add(&extensions, *extension);
        size_t used = strlen(list.text);
        (void)snprintf(list.text + used, sizeof list.text - used, "%s%s (%s)", used ? ", " : "",
                       format->words, extensions.text);
    }
    return list;
}
