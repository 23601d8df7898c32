#include "formats/export/names.h"

#include "core/base/text.h"
#include "core/os/path.h"
#include "formats/export/export.h"

// Beyond ASCII, only what some reader would take for a space or a line's end is ruled out.
static bool is_plain(uint32_t character) {
    if (character < 0xc0)
        return character == '-' || (character >= '0' && character <= '9') ||
               ((character | 0x20) >= 'a' && (character | 0x20) <= 'z');
    return (character < 0x2000 || character > 0x206f) && character != 0x1680 &&
           character != 0x3000 && character != 0xfeff && character != CORE_TEXT_REPLACEMENT;
}

// Copies whole characters while they fit in `room` bytes, and returns the end.
static char *copy_plain(char *to, size_t room, const char *from, const char *also_allowed) {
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
    copy_plain(plain.text, FORMAT_NAME_BYTES, *name ? name : "_", "");
    return plain;
}

FormatName format_material_name(const CorePalette *palette, CoreMaterialId material) {
    const CoreMaterial *found = &palette->materials[material];
    char color[16];
    (void)snprintf(color, sizeof color, "%06x", found->color);
    FormatName name;
    char *end = copy_plain(name.text, sizeof name.text - sizeof ".65535",
                           found->name[0] ? found->name : color, "");
    (void)snprintf(end, sizeof ".65535", ".%u", material);
    return name;
}

// FNV-1a.
static uint32_t hash_of(const char *text) {
    uint32_t hash = 0x811c9dc5;
    for (; *text; text++) hash = (hash ^ (uint8_t)*text) * 0x01000193;
    return hash;
}

void format_mtl_path(const char *obj_path, char mtl_path[PATH_MAX]) {
    const char *name = core_path_name(obj_path);
    const char *const kept = ".+,=@()";
    size_t folder = (size_t)(name - obj_path), stem = strlen(name) - strlen(".obj");
    memcpy(mtl_path, obj_path, folder);
    // The extension is plain, so each of its bytes is one character.
    char *start = mtl_path + folder;
    char *end = copy_plain(start, strlen(name), name, kept) - strlen(".obj");
    if ((size_t)(end - start) == stem && memcmp(start, name, stem) == 0) {
        memcpy(end, ".mtl", sizeof ".mtl");
        return;
    }
    // Names that differ must not share a file, or one export would take the other's colours.
    const size_t ending = strlen("-01234567.mtl");
    size_t longest = PATH_MAX - 1 - folder < NAME_MAX ? PATH_MAX - 1 - folder : NAME_MAX;
    size_t room = longest > ending ? longest - ending : 0;
    if (room < (size_t)(end - start)) end = copy_plain(start, room, name, kept);
    (void)snprintf(end, (size_t)(mtl_path + PATH_MAX - end), "-%08x.mtl", hash_of(name));
}
