#include "formats/minecraft/world/place.h"

#include "core/base/text.h"
#include "core/math/cell.h"
#include "core/os/descriptor.h"
#include "core/os/path.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool format_join_path(char path[PATH_MAX], const char *folder, const char *name) {
    return snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX;
}

bool format_parse_region_name(const char *name, int32_t *x, int32_t *z) {
    if (strncmp(name, "r.", 2) != 0) return false;
    char *end, usual[32];
    const long across = strtol(name + 2, &end, 10), down = *end ? strtol(end + 1, NULL, 10) : 0;
    if (across < -FORMAT_FARTHEST_REGION || across > FORMAT_FARTHEST_REGION ||
        down < -FORMAT_FARTHEST_REGION || down > FORMAT_FARTHEST_REGION)
        return false;
    *x = (int32_t)across;
    *z = (int32_t)down;
    (void)snprintf(usual, sizeof usual, "r.%d.%d.mca", *x, *z);
    return strcmp(name, usual) == 0;
}

static bool has_file_like(const char *folder, const char *extension) {
    CoreFolderList list = core_folder_list(folder);
    bool has_one = false;
    for (int i = 0; i < list.count && !has_one; i++)
        has_one = strncmp(list.names[i], "r.", 2) == 0 &&
                  core_path_has_extension(list.names[i], extension);
    core_folder_list_free(&list);
    return has_one;
}

static bool has_regions_in(const char *folder, const char *name) {
    char path[PATH_MAX];
    return format_join_path(path, folder, name) && has_file_like(path, ".mca");
}

bool format_anvil_owns_path(const char *path) {
    if (core_path_has_extension(path, ".mca") || strcmp(core_path_name(path), "level.dat") == 0)
        return core_path_is_file(path);
    char level[PATH_MAX];
    return core_path_is_folder(path) &&
           ((format_join_path(level, path, "level.dat") && core_path_is_file(level)) ||
            has_regions_in(path, "region") || has_regions_in(path, "."));
}

static void go_up(char path[PATH_MAX]) { path[core_max(core_path_folder_length(path) - 1, 1)] = 0; }

bool format_anvil_find_save(const char *path, char save[PATH_MAX]) {
    enum { DEEPEST_REGIONS = 4 }; // dimensions/SPACE/NAME/region
    char folder[PATH_MAX], level[PATH_MAX];
    (void)snprintf(save, PATH_MAX, "%s", path);
    if (!core_path_is_folder(path)) go_up(save);
    if (core_path_has_extension(path, ".mca") && !core_path_is_folder(path) &&
        strcmp(core_path_name(save), "region") != 0)
        return false;
    memcpy(folder, save, strlen(save) + 1);
    for (int up = 0; up <= DEEPEST_REGIONS; up++, go_up(folder)) {
        const char *below = path + strlen(folder);
        const bool is_its_own = up == 0 || strncmp(below, "/region", 7) == 0 ||
                                strncmp(below, "/DIM", 4) == 0 ||
                                strncmp(below, "/dimensions/", 12) == 0;
        if (is_its_own && format_join_path(level, folder, "level.dat") &&
            core_path_is_file(level)) {
            memcpy(save, folder, strlen(folder) + 1);
            break;
        }
    }
    return true;
}

// Dimensions

typedef struct {
    const char *name, *full_name;
    const char *old_folder; // Before 26.1.
} Dimension;

// In the order of FormatPlace's. A server keeps each in a save of its own.
static const Dimension dimensions[] = {{"overworld", "overworld", ""},
                                       {"nether", "the_nether", "DIM-1/"},
                                       {"end", "the_end", "DIM1/"}};
enum { OWN_DIMENSIONS = CORE_COUNT(dimensions) };

static bool try_folder(FormatPlace *place, const char *dimension_folder) {
    return snprintf(place->regions, PATH_MAX, "%s/%sregion", place->save, dimension_folder) <
               PATH_MAX &&
           has_file_like(place->regions, ".mca");
}

static bool try_named(FormatPlace *place, int space_length, const char *space, const char *name) {
    char folder[PATH_MAX];
    return snprintf(folder, PATH_MAX, "dimensions/%.*s/%s/", space_length, space, name) <
               PATH_MAX &&
           try_folder(place, folder);
}

static bool try_own(FormatPlace *place, int index) {
    place->dimension = (FormatDimension)index;
    return try_named(place, PATH_MAX, "minecraft", dimensions[index].full_name) ||
           try_folder(place, dimensions[index].old_folder);
}

// As "nether", "minecraft:the_nether", "a_pack:moon", or an old mod's "DIM7".
static bool try_asked(FormatPlace *place, const char *asked) {
    const char *colon = strchr(asked, ':'), *name = colon ? colon + 1 : asked;
    if (strstr(asked, "..")) return false;
    for (int i = 0; i < OWN_DIMENSIONS && (!colon || strncmp(asked, "minecraft:", 10) == 0); i++)
        if (core_text_equal_any_case(name, strlen(name), dimensions[i].name) ||
            core_text_equal_any_case(name, strlen(name), dimensions[i].full_name))
            return try_own(place, i);
    place->dimension = strcmp(asked, "DIM-1") == 0 ? FORMAT_NETHER : FORMAT_OTHER_DIMENSION;
    char folder[PATH_MAX];
    if (colon) return try_named(place, (int)(colon - asked), asked, name);
    return strncmp(asked, "DIM", 3) == 0 && format_join_path(folder, asked, "") &&
           try_folder(place, folder);
}

typedef struct {
    char text[256];
} Names;

static void add_if_there(Names *names, FormatPlace *place, const char *space, const char *name) {
    char asked[PATH_MAX];
    (void)snprintf(asked, sizeof asked, "%s%s%s", space, space[0] ? ":" : "", name);
    const size_t used = strlen(names->text);
    if (try_asked(place, asked) && used + strlen(asked) + sizeof ", " <= sizeof names->text)
        (void)sprintf(names->text + used, "%s%.250s", used ? ", " : "", asked);
}

static Names list_dimensions(FormatPlace *place) {
    Names names = {0};
    for (int i = 0; i < OWN_DIMENSIONS; i++) add_if_there(&names, place, "", dimensions[i].name);
    char all[PATH_MAX], folder[PATH_MAX];
    if (!format_join_path(all, place->save, "dimensions")) return names;
    CoreFolderList spaces = core_folder_list(all);
    for (int i = 0; i < spaces.count; i++) {
        const char *space = spaces.names[i];
        if (strcmp(space, "minecraft") == 0 || !format_join_path(folder, all, space)) continue;
        CoreFolderList own = core_folder_list(folder);
        for (int j = 0; j < own.count; j++) add_if_there(&names, place, space, own.names[j]);
        core_folder_list_free(&own);
    }
    core_folder_list_free(&spaces);
    return names;
}

static bool refuse_save(const FormatInput *input, FormatPlace *place, CoreError *error) {
    const Names names = list_dimensions(place);
    const char *asked = input->options.dimension;
    char path[PATH_MAX];
    if (names.text[0])
        return core_fail(error, "%s: has no regions in the dimension '%.80s'; it has %s",
                         input->name, asked ? asked : "overworld", names.text);
    if (format_join_path(path, place->save, "db") && core_path_is_folder(path))
        return core_fail(error, "%s: is a Bedrock Edition world; only Java Edition's can be read",
                         input->name);
    if (format_join_path(path, place->save, "region") && has_file_like(path, ".mcr"))
        return core_fail(error,
                         "%s: has the .mcr files of a version before 1.2; open it once in a later "
                         "one, which converts them",
                         input->name);
    return core_fail(error, "%s: has no region files (region/r.X.Z.mca)", input->name);
}

// Of a folder that was given by itself.
static void guess_dimension(FormatPlace *place) {
    for (int i = FORMAT_NETHER; i < OWN_DIMENSIONS; i++) {
        char old[32], new[32];
        (void)snprintf(old, sizeof old, "/%sregion", dimensions[i].old_folder);
        (void)snprintf(new, sizeof new, "/%s/region", dimensions[i].full_name);
        if (strstr(place->regions, old) || strstr(place->regions, new))
            place->dimension = (FormatDimension)i;
    }
}

static bool open_copy(const FormatInput *input, FormatPlace *place, CoreError *error) {
    const FormatCopyHead *head = &place->copy.head;
    if (!format_copy_open(&place->copy, input, error)) return false;
    (void)snprintf(place->regions, PATH_MAX, "%s", input->name);
    (void)snprintf(place->lone, sizeof place->lone, "%s", head->lone);
    place->dimension =
        (FormatDimension)core_clamp(head->dimension, FORMAT_OVERWORLD, FORMAT_OTHER_DIMENSION);
    return true;
}

bool format_place_find(const FormatInput *input, FormatPlace *place, CoreError *error) {
    *place = (FormatPlace){.is_confined = input->is_confined};
    if (!input->path) return open_copy(input, place, error);
    const char *path = input->path, *asked = input->options.dimension;
    const bool is_file = !core_path_is_folder(path);
    const int length = is_file ? core_path_folder_length(path) : PATH_MAX - 1;
    (void)snprintf(place->save, PATH_MAX, "%.*s", length, path);
    const size_t end = strlen(place->save);
    if (end > 1 && place->save[end - 1] == '/') place->save[end - 1] = 0;
    if (is_file && strcmp(core_path_name(path), "level.dat") != 0)
        (void)snprintf(place->lone, sizeof place->lone, "%s", core_path_name(path));
    if (place->lone[0] || (!is_file && has_file_like(path, ".mca"))) {
        memcpy(place->regions, place->save, PATH_MAX);
        if (asked)
            core_warn(input->host, "%s: is not a whole save, so it has no other dimension",
                      input->name);
    } else if (asked ? !try_asked(place, asked)
                     : !try_own(place, 0) && !try_own(place, 1) && !try_own(place, 2)) {
        return refuse_save(input, place, error);
    }
    if (place->dimension == FORMAT_OVERWORLD) guess_dimension(place);
    return true;
}

// Files

bool format_fail_to_read(CoreError *error) {
    return core_fail_as(error, core_status_of_errno(errno), "cannot read: %s", strerror(errno));
}

CorePathStatus format_place_status(const FormatPlace *place, const char *path) {
    if (!place->copy.files) return core_path_status(path);
    const CoreBytes copied = format_copy_find(&place->copy, core_path_name(path));
    return (CorePathStatus){.kind = CORE_PATH_FILE, .size = (int64_t)copied.size};
}

bool format_place_open(const FormatPlace *place, const char *path, FormatPlaceFile *file,
                       CoreError *error) {
    *file = (FormatPlaceFile){.descriptor = -1};
    if (place->copy.files) {
        const CoreBytes copied = format_copy_find(&place->copy, core_path_name(path));
        file->bytes = copied.bytes;
        file->size = (int64_t)copied.size;
        return copied.bytes || core_fail(error, "is not in the copy");
    }
    char resolved[PATH_MAX];
    if (place->is_confined && core_path_resolve(path, resolved) &&
        !core_path_lies_in(resolved, place->save))
        return core_fail(error, "is a link that leads out of the game's folder");
    file->descriptor = core_descriptor_open(path, false);
    if (file->descriptor < 0) return format_fail_to_read(error);
    const CorePathStatus status = core_path_status_of_open(file->descriptor);
    file->size = status.size;
    if (status.kind == CORE_PATH_FILE) return true;
    format_place_close(file);
    return core_fail(error, "is not a plain file");
}

int64_t format_place_read_at(const FormatPlaceFile *file, uint64_t offset, void *bytes,
                             size_t size) {
    if (!file->bytes) return core_descriptor_read_at(file->descriptor, offset, bytes, size);
    if (offset >= (uint64_t)file->size) return 0;
    if (size > (uint64_t)file->size - offset) size = (size_t)((uint64_t)file->size - offset);
    memcpy(bytes, file->bytes + offset, size);
    return (int64_t)size;
}

void format_place_close(const FormatPlaceFile *file) { core_descriptor_close(file->descriptor); }

bool format_place_read(const FormatPlace *place, const char *path, size_t limit,
                       CoreBytes *contents, CoreError *error) {
    *contents = (CoreBytes){0};
    FormatPlaceFile file;
    if (!format_place_open(place, path, &file, error)) return false;
    int64_t size = file.size;
    bool is_read = ((uint64_t)size <= limit ||
                    core_fail(error, "is larger than the limit of %zu MB", limit >> 20)) &&
                   core_bytes_create(contents, (size_t)size, error);
    if (is_read) size = format_place_read_at(&file, 0, contents->bytes, contents->size);
    is_read = is_read && (size >= 0 || format_fail_to_read(error));
    if (is_read) contents->size = (size_t)size;
    format_place_close(&file);
    return is_read;
}
