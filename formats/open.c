#include "formats/open.h"

#include "core/os/path.h"

#include <assert.h>
#include <string.h>

bool format_is_model(CoreBytes start) { return format_of_content(start) != NULL; }

FormatModel *format_open_model(const FormatInput *input, CoreError *error) {
    const Format *format = format_of_content(input->file);
    if (!format) format = format_of_path(input->name, FORMAT_READ);
    if (format) return format->read(input, error);
    core_fail(error, "%s: not a model that can be read, which is %s", input->name,
              format_list_models().text);
    return NULL;
}

CoreBytes format_trim_model(CoreBytes file) {
    const Format *format = format_of_content(file);
    size_t length = format && format->length ? format->length(file) : file.size;
    assert(length <= file.size);
    return (CoreBytes){file.bytes, length};
}

static bool names_file(char path[PATH_MAX], const char *start, const char *joint, const char *end) {
    return snprintf(path, PATH_MAX, "%s%s%s", start, joint, end) < PATH_MAX &&
           core_path_is_file(path);
}

bool format_find_key_file(const Format *format, const char *folder, char path[PATH_MAX]) {
    return format->key_file &&
           names_file(path, folder, core_path_name(folder)[0] ? "/" : "", format->key_file);
}

bool format_find_in_folder(const char *folder, char path[PATH_MAX]) {
    for (int i = 0; format_at(i); i++)
        if (format_find_key_file(format_at(i), folder, path)) return true;
    return false;
}

bool format_complete_name(const char *stem, char path[PATH_MAX]) {
    for (int i = 0; format_at(i); i++)
        for (const char *const *extension = format_at(i)->extensions; *extension; extension++)
            if (format_is(format_at(i), FORMAT_READ) && names_file(path, stem, "", *extension))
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
