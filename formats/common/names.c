#include "formats/common/names.h"

#include "core/base/text.h"

#include <stdio.h>
#include <string.h>

// Beyond ASCII, only what some reader would take for a space or a line's end is ruled out.
static bool is_plain(uint32_t character) {
    if (character < 0xc0)
        return character == '-' || (character >= '0' && character <= '9') ||
               ((character | 0x20) >= 'a' && (character | 0x20) <= 'z');
    return (character < 0x2000 || character > 0x206f) && character != 0x1680 &&
           character != 0x3000 && character != 0xfeff && character != CORE_TEXT_REPLACEMENT;
}

char *format_copy_plain(char *to, size_t room, const char *from, const char *also_allowed) {
    while (*from) {
        const char *start = from;
        bool is_kept = is_plain(core_text_next(&from)) || strchr(also_allowed, *start);
        size_t size = is_kept ? (size_t)(from - start) : 1;
        if (size > room) break;
        memcpy(to, is_kept ? start : "_", size);
        to += size;
        room -= size;
    }
    *to = '\0';
    return to;
}

FormatName format_plain_name(const char *name) {
    FormatName plain;
    format_copy_plain(plain.text, FORMAT_NAME_BYTES, *name ? name : "_", "");
    return plain;
}

FormatName format_material_name(const CorePalette *palette, CoreMaterialId material) {
    const CoreMaterial *found = &palette->materials[material];
    char color[16];
    (void)snprintf(color, sizeof color, "%06x", found->color);
    FormatName name;
    char *end = format_copy_plain(name.text, sizeof name.text - sizeof ".65535",
                                  found->name[0] ? found->name : color, "");
    (void)snprintf(end, sizeof ".65535", ".%u", material);
    return name;
}
