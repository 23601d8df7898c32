#include "formats/minecraft/blocks/pack.h"

#include "core/base/list.h"
#include "core/image/png_decoder.h"
#include "core/math/maths.h"
#include "core/os/file.h"
#include "core/os/path.h"
#include "formats/minecraft/blocks/table.h"

#include <minizip/unzip.h>
#include <stdlib.h>

enum { MOST_TEXTURES = 1 << 17, MOST_PATH_BYTES = 512 };

typedef struct {
    const char *name, *path; // The second is from the top of the pack.
    unz64_file_pos place;
} Texture;

struct FormatPack {
    const char *path;
    const CoreHost *host;
    unzFile zip; // NULL for a folder.
    CoreArena arena;
    FORMAT_LIST_OF(Texture) textures; // By name.
    bool has_old_names;
};

static const char *keep(FormatPack *pack, const char *text) {
    char *copy = core_arena_push(&pack->arena, strlen(text) + 1, 1);
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

// If it is "assets/NAMESPACE/textures/block/NAME.png", maybe in a folder. False when out of memory.
static bool note_file(FormatPack *pack, const char *path, unz64_file_pos place) {
    static const char assets[] = "assets/", folder[] = "/textures/block/";
    const char *space = strstr(path, assets),
               *end = space ? strchr(space + strlen(assets), '/') : NULL;
    pack->has_old_names |= strstr(path, "textures/blocks/") != NULL;
    if (!end || strncmp(end, folder, strlen(folder)) != 0 ||
        !core_path_has_extension(end, ".png") || pack->textures.count == MOST_TEXTURES)
        return true;
    space += strlen(assets);
    const char *stem = end + strlen(folder);
    char name[MOST_PATH_BYTES];
    (void)snprintf(name, sizeof name, "%.*s:%.*s", (int)(end - space), space,
                   (int)(strlen(stem) - strlen(".png")), stem);
    const Texture texture = {keep(pack, format_without_namespace(format_word(name)).at),
                             keep(pack, path), place};
    return texture.name && texture.path && CORE_APPEND(pack->textures, texture);
}

static bool list_zip(FormatPack *pack, CoreError *error) {
    pack->zip = unzOpen64(pack->path);
    if (!pack->zip)
        return core_fail(error, "%s: this is not a whole zip file, as a jar or a resource pack is",
                         pack->path);
    int status = unzGoToFirstFile(pack->zip);
    for (; status == UNZ_OK; status = unzGoToNextFile(pack->zip)) {
        char path[MOST_PATH_BYTES] = "";
        unz64_file_pos place;
        if (unzGetCurrentFileInfo64(pack->zip, NULL, path, sizeof path - 1, NULL, 0, NULL, 0) ||
            unzGetFilePos64(pack->zip, &place))
            break;
        if (!note_file(pack, path, place)) return core_fail_out_of_memory(error);
    }
    return status == UNZ_END_OF_LIST_OF_FILE || pack->textures.count == 0 ||
           core_fail(error, "%s: the zip file's list of contents is damaged", pack->path);
}

static bool list_folder(FormatPack *pack, CoreError *error) {
    char path[PATH_MAX + MOST_PATH_BYTES], name[MOST_PATH_BYTES];
    (void)snprintf(path, sizeof path, "%s/assets/minecraft/textures/blocks", pack->path);
    pack->has_old_names = core_path_is_folder(path);
    (void)snprintf(path, sizeof path, "%s/assets", pack->path);
    CoreFolderList spaces = core_folder_list(path);
    bool has_memory = true;
    for (int space = 0; has_memory && space < spaces.count; space++) {
        (void)snprintf(path, sizeof path, "%s/assets/%s/textures/block", pack->path,
                       spaces.names[space]);
        CoreFolderList files = core_folder_list(path);
        for (int file = 0; has_memory && file < files.count; file++) {
            (void)snprintf(name, sizeof name, "assets/%s/textures/block/%s", spaces.names[space],
                           files.names[file]);
            has_memory = note_file(pack, name, (unz64_file_pos){0});
        }
        core_folder_list_free(&files);
    }
    core_folder_list_free(&spaces);
    return has_memory || core_fail_out_of_memory(error);
}

static int compare_textures(const void *a, const void *b) {
    const Texture *first = a, *second = b;
    const int order = strcmp(first->name, second->name);
    // Of two with one name, the nearer to the top is not in an overlay for some other version.
    return order ? order : (int)strlen(first->path) - (int)strlen(second->path);
}

static bool list_textures(FormatPack *pack, CoreError *error) {
    const CorePathKind kind = core_path_status(pack->path).kind;
    if (kind != CORE_PATH_FILE && kind != CORE_PATH_FOLDER)
        return core_fail(error, "%s: there is no such file or folder of textures", pack->path);
    if (!(kind == CORE_PATH_FILE ? list_zip(pack, error) : list_folder(pack, error))) return false;
    if (pack->textures.count == 0)
        return core_fail(error, "%s: %s", pack->path,
                         pack->has_old_names
                             ? "its textures are for Minecraft 1.12 or earlier; those of 1.13 or "
                               "later are needed, and serve old builds too"
                             : "it has no textures of blocks, in assets/minecraft/textures/block");
    qsort(pack->textures.at, (size_t)pack->textures.count, sizeof(Texture), compare_textures);
    return true;
}

FormatPack *format_pack_open(const char *path, const CoreHost *host, CoreError *error) {
    FormatPack *pack = calloc(1, sizeof *pack);
    if (pack) pack->path = keep(pack, path);
    if (pack && pack->path) {
        pack->host = host;
        if (list_textures(pack, error)) return pack;
    } else {
        core_fail_out_of_memory(error);
    }
    format_pack_close(pack);
    return NULL;
}

void format_pack_close(FormatPack *pack) {
    if (!pack) return;
    if (pack->zip) unzClose(pack->zip);
    core_arena_free(&pack->arena);
    free(pack->textures.at);
    free(pack);
}

static bool is_before(const void *texture, const void *name) {
    return strcmp(((const Texture *)texture)->name, name) < 0;
}

int format_pack_find(const FormatPack *pack, const char *name) {
    const size_t count = (size_t)pack->textures.count;
    const size_t place =
        core_lower_bound(pack->textures.at, count, sizeof(Texture), name, is_before);
    return place < count && strcmp(pack->textures.at[place].name, name) == 0 ? (int)place : -1;
}

int format_pack_count(const FormatPack *pack) { return pack->textures.count; }

static bool unzip(unzFile zip, const Texture *texture, const char *path, CoreBytes *file,
                  CoreError *error) {
    unz_file_info64 info;
    if (unzGoToFilePos64(zip, &texture->place) ||
        unzGetCurrentFileInfo64(zip, &info, NULL, 0, NULL, 0, NULL, 0))
        return core_fail(error, "%s: it is damaged", path);
    if (info.uncompressed_size > FORMAT_MOST_TEXTURE_BYTES)
        return core_fail(error, "%s: it is over %d MB", path, FORMAT_MOST_TEXTURE_BYTES >> 20);
    if (!core_bytes_create(file, info.uncompressed_size, error)) return false;
    const bool is_read =
        unzOpenCurrentFile(zip) == UNZ_OK &&
        unzReadCurrentFile(zip, file->bytes, (unsigned)file->size) == (int)file->size;
    // Packs are often saved with wrong checksums, which the game ignores. A PNG has its own.
    unzCloseCurrentFile(zip);
    return is_read || core_fail(error, "%s: it is damaged", path);
}

static bool decode(const FormatPack *pack, const Texture *texture, CoreImage *image,
                   CoreError *error) {
    enum { WIDTH_PLACE = 16 };
    char path[PATH_MAX + MOST_PATH_BYTES];
    (void)snprintf(path, sizeof path, "%s/%s", pack->path, texture->path);
    if (!pack->zip && !core_path_is_file(path))
        return core_fail(error, "%s: it is not a file", path);
    CoreBytes file = {0};
    bool is_read = pack->zip ? unzip(pack->zip, texture, path, &file, error)
                             : core_file_read(path, FORMAT_MOST_TEXTURE_BYTES, &file, error);
    if (is_read && file.size >= WIDTH_PLACE + 4 && memcmp(file.bytes + 1, "PNG", 3) == 0 &&
        core_get_big(file.bytes + WIDTH_PLACE, 4) > FORMAT_WIDEST_TEXTURE)
        is_read = core_fail(error, "%s: it is over %d pixels wide", path, FORMAT_WIDEST_TEXTURE);
    is_read = is_read && core_png_decode(image, &file, path, CORE_IMAGE_MAX_SIDE, error);
    core_bytes_free(&file);
    return is_read;
}

// The mean of the pixels that lie under one of the smaller square, weighed by their alpha.
static void shrink_pixel(const CoreImage *from, int from_side, CoreImage *to, int x, int y) {
    uint64_t sums[4] = {0}, count = 0;
    for (int row = y * from_side / to->width; row < (y + 1) * from_side / to->width; row++)
        for (int column = x * from_side / to->width; column < (x + 1) * from_side / to->width;
             column++, count++) {
            const uint8_t *pixel =
                from->rgba + 4 * ((size_t)row * (size_t)from->width + (size_t)column);
            for (int channel = 0; channel < 4; channel++)
                sums[channel] += (uint64_t)pixel[3] * (channel < 3 ? pixel[channel] : 1);
        }
    uint8_t *pixel = to->rgba + 4 * (size_t)(y * to->width + x);
    for (int channel = 0; sums[3] && channel < 4; channel++)
        pixel[channel] = (uint8_t)(sums[channel] / (channel < 3 ? sums[3] : count));
}

bool format_pack_read(FormatPack *pack, int texture, int most_side, CoreImage *image,
                      CoreError *error) {
    CoreImage whole = {0};
    *image = (CoreImage){0};
    if (!decode(pack, &pack->textures.at[texture], &whole, error)) {
        if (error->status == VXK_NO_MEMORY) return false;
        core_warn(pack->host, "%s; the texture is left out", error->message);
        return true;
    }
    const int frame = core_min(whole.width, whole.height);
    int side = most_side;
    while (side > frame) side /= 2;
    const bool is_made = core_image_create(image, side, side, CORE_IMAGE_RGBA, error);
    for (int index = 0; is_made && index < side * side; index++)
        shrink_pixel(&whole, frame, image, index % side, index / side);
    core_image_free(&whole);
    return is_made;
}
