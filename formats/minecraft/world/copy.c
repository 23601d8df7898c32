#include "formats/minecraft/world/copy.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MARK_BYTES = sizeof FORMAT_COPY_MARK - 1 };

FormatCopyName format_copy_name(int64_t number) {
    FormatCopyName name;
    (void)snprintf(name.text, sizeof name.text, "/%" PRId64, number);
    return name;
}

bool format_is_copy(CoreBytes file) {
    return file.size >= MARK_BYTES && memcmp(file.bytes, FORMAT_COPY_MARK, MARK_BYTES) == 0;
}

// Empty once the reader has run out.
static const char *take_text(CoreByteReader *reader) {
    const size_t length = strnlen((const char *)reader->at, reader->left);
    const char *text = (const char *)core_take_bytes(reader, length + 1);
    return text ? text : "";
}

static int32_t take_number(CoreByteReader *reader) { return (int32_t)core_take_little(reader, 4); }

static bool take_head(CoreByteReader *reader, FormatCopyHead *head) {
    int32_t *const numbers[] = {&head->first_file, &head->file_count, &head->dimension,
                                &head->has_spawn,  &head->spawn.x,    &head->spawn.y,
                                &head->spawn.z};
    for (size_t i = 0; i < CORE_COUNT(numbers); i++) *numbers[i] = take_number(reader);
    head->lone = take_text(reader);
    return !reader->has_run_out && head->file_count >= 0 &&
           (size_t)head->file_count <= reader->left;
}

// Leaves the reader at the names of its files.
static bool find_part(CoreByteReader *reader, const char *dimension, FormatCopyHead *head) {
    for (;;) {
        const char *own = take_text(reader);
        if (!take_head(reader, head)) return false;
        if (strcmp(own, dimension) == 0) return true;
        for (int i = 0; i < head->file_count; i++) (void)take_text(reader);
    }
}

static bool refuse(const FormatInput *input, CoreError *error) {
    return core_fail(error, "%s: its list of regions is unsound", input->name);
}

bool format_copy_open(FormatCopy *copy, const FormatInput *input, CoreError *error) {
    const FormatSideFiles *side = &input->side_files;
    if (!core_bytes_create(&copy->index, input->file.size, error)) return false;
    memcpy(copy->index.bytes, input->file.bytes, input->file.size);
    CoreByteReader reader = {copy->index.bytes + MARK_BYTES, .left = copy->index.size - MARK_BYTES};
    FormatCopyHead head;
    if (!side->read ||
        !find_part(&reader, input->options.dimension ? input->options.dimension : "", &head))
        return refuse(input, error);
    copy->files = calloc((size_t)head.file_count + 1, sizeof *copy->files);
    if (!copy->files) return format_fail_out_of_memory(input, error);
    copy->head = head;
    for (int i = 0; i < head.file_count; i++) {
        FormatCopiedFile *file = &copy->files[i];
        file->name = take_text(&reader);
        if (strcmp(i ? file[-1].name : "", file->name) >= 0) return refuse(input, error);
        if (!side->read(side->context, format_copy_name((int64_t)head.first_file + i).text,
                        &file->contents, error))
            return false;
    }
    return true;
}

void format_copy_free(FormatCopy *copy) {
    for (int i = 0; i < copy->head.file_count; i++) core_bytes_free(&copy->files[i].contents);
    free(copy->files);
    core_bytes_free(&copy->index);
    *copy = (FormatCopy){0};
}

static int compare_name(const void *name, const void *file) {
    return strcmp(name, ((const FormatCopiedFile *)file)->name);
}

CoreBytes format_copy_find(const FormatCopy *copy, const char *name) {
    const FormatCopiedFile *file =
        bsearch(name, copy->files, (size_t)copy->head.file_count, sizeof *file, compare_name);
    return file ? file->contents : (CoreBytes){0};
}
