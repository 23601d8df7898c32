#include "formats/minecraft/world/copier.h"

#include "formats/minecraft/world/spawn.h"

#include <stdlib.h>
#include <string.h>

static bool append(CoreBytes *index, const void *bytes, size_t size, CoreError *error) {
    uint8_t *longer = realloc(index->bytes, index->size + size + 1);
    if (!longer) return core_fail_out_of_memory(error);
    memcpy(longer + index->size, bytes, size);
    *index = (CoreBytes){longer, index->size + size};
    longer[index->size] = 0;
    return true;
}

static bool append_text(CoreBytes *index, const char *text, CoreError *error) {
    return append(index, text, strlen(text) + 1, error);
}

static bool append_head(CoreBytes *index, const FormatCopyHead *head, CoreError *error) {
    const int32_t numbers[] = {head->first_file, head->file_count, head->dimension, head->has_spawn,
                               head->spawn.x,    head->spawn.y,    head->spawn.z};
    uint8_t bytes[sizeof numbers], *at = bytes;
    for (size_t i = 0; i < CORE_COUNT(numbers); i++)
        at = core_put_little(at, (uint32_t)numbers[i], 4);
    return append(index, bytes, sizeof bytes, error) && append_text(index, head->lone, error);
}

static bool holds_chunks(const FormatPlace *place, const char *name) {
    return core_path_has_extension(name, ".mcc") ||
           (place->lone[0] ? strcmp(name, place->lone) == 0
                           : format_parse_region_name(name, &(int32_t){0}, &(int32_t){0}));
}

// One that cannot be opened is left out, as it is where the save is.
static bool copy_file(FormatCopier *copier, const FormatPlace *place, const char *name,
                      CoreBytes *names, CoreError *error) {
    char path[PATH_MAX];
    FormatPlaceFile file;
    if (!holds_chunks(place, name) || !format_join_path(path, place->regions, name) ||
        !format_place_open(place, path, &file, &(CoreError){0}))
        return true;
    format_place_close(&file);
    if (file.size == 0) return true;
    if ((uint64_t)file.size > copier->room)
        return core_fail_as(error, VXK_OVER_BUDGET, "its regions are too large");
    CoreBytes contents;
    if (!format_place_read(place, path, copier->room, &contents, error)) {
        core_bytes_free(&contents);
        return core_blame(error, "%s", path);
    }
    copier->room -= contents.size;
    return copier->add(copier->context, format_copy_name(copier->file_count++).text, contents,
                       error) &&
           append_text(names, name, error);
}

static bool copy_place(FormatCopier *copier, const FormatInput *input, const FormatPlace *place,
                       CoreBytes *index, CoreError *error) {
    FormatCopyHead head = {copier->file_count, .dimension = (int32_t)place->dimension,
                           .lone = place->lone};
    CoreCell spawn;
    head.has_spawn = format_read_spawn(input, place, &spawn);
    if (head.has_spawn) head.spawn = spawn;
    CoreFolderList list = core_folder_list(place->regions);
    CoreBytes names = {0};
    bool is_copied = true;
    for (int i = 0; is_copied && i < list.count; i++)
        is_copied = copy_file(copier, place, list.names[i], &names, error);
    head.file_count = copier->file_count - head.first_file;
    is_copied = is_copied && append_head(index, &head, error) &&
                (!names.size || append(index, names.bytes, names.size, error));
    core_bytes_free(&names);
    core_folder_list_free(&list);
    return is_copied;
}

bool format_copy_dimension(FormatCopier *copier, const FormatInput *input, CoreBytes *index,
                           CoreError *error) {
    FormatPlace place;
    return format_place_find(input, &place, error) &&
           (index->size || append(index, FORMAT_COPY_MARK, strlen(FORMAT_COPY_MARK), error)) &&
           append_text(index, input->options.dimension ? input->options.dimension : "", error) &&
           copy_place(copier, input, &place, index, error);
}
