#include "core/base/c_locale.h"
#include "gdl/load/loader.h"

#include <stdarg.h>
#include <stdio.h>

void *gdl_allocate(GdlLoader *loader, size_t count, size_t size) {
    void *memory = core_arena_push(&loader->arena, count, size);
    if (!memory) longjmp(loader->out_of_memory, 1);
    return memory;
}

void gdl_stop_if_out_of_memory(GdlLoader *loader, const CoreError *error) {
    if (error->status == VXK_NO_MEMORY) longjmp(loader->out_of_memory, 1);
}

void gdl_keep_file(GdlLoader *loader, const char *path, bool is_library, CoreBytes needed) {
    const GdlLoadOptions *options = &loader->options;
    if (options->keep_file && !options->keep_file(options->context, path, is_library, needed))
        longjmp(loader->out_of_memory, 1);
}

char *gdl_copy_text(GdlLoader *loader, const char *text, size_t length) {
    return memcpy(gdl_allocate(loader, length + 1, 1), text, length);
}

char *gdl_format(GdlLoader *loader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)core_max(core_vsnprintf(NULL, 0, format, arguments), 0) + 1;
    va_end(arguments);
    char *text = gdl_allocate(loader, size, 1);
    va_start(arguments, format);
    (void)core_vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

// A list's capacity is its count rounded up to a power of two, so it need not be stored.
void *gdl_grow(GdlLoader *loader, const void *items, int count, size_t item_size) {
    if (count & (count - 1)) return (void *)items;
    void *grown = gdl_allocate(loader, count ? 2 * (size_t)count : 1, item_size);
    return count ? memcpy(grown, items, (size_t)count * item_size) : grown;
}
