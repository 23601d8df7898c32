#include "formats/voxelise/load.h"

#include "core/base/list.h"
#include "core/image/picture_decoder.h"
#include "core/math/maths.h"
#include "core/os/path.h"

#include <ctype.h>
#include <stdlib.h>

enum {
    MOST_SIDE_FILES = 1024,
    MOST_MESSAGE_BYTES = 1 << 30,
    MOST_PICTURE_SIDE = 8192,
    MOST_TEXELS = 1 << 28,
};

typedef struct {
    char *name;
    CoreBytes contents; // {0} if it could not be read.
} SideFile;

typedef struct {
    const FormatInput *input;
    FormatMesh *mesh;
    CoreChild child;
    CoreError *error;
    struct {
        SideFile *at;
        int count, capacity;
    } files;
    CoreError missing; // Why the first of those could not be read.
    double texels;
    bool needs_side_files, has_unknown_look, has_ended;
} Loader;

static bool read_side(const Loader *loader, const char *name, CoreBytes *contents,
                      CoreError *error) {
    const FormatSideFiles *files = &loader->input->side_files;
    *contents = (CoreBytes){0};
    if (!files->read) return core_fail(error, "%s: is not at hand", name);
    return files->read(files->context, name, contents, error) &&
           (contents->size || core_fail(error, "%s: the file is empty", name));
}

static bool keep_side(const Loader *loader, const char *name, CoreBytes needed) {
    const FormatSideFiles *files = &loader->input->side_files;
    return files->keep(files->context, name, needed) ||
           format_fail_out_of_memory(loader->input, loader->error);
}

// Any bytes pass for a buffer or for materials, so the name is all that keeps a mesh from having
// some other file of its folder put in a world.
static bool check_side_name(const char *name, CoreError *error) {
    static const char *const extensions[] = {".mtl", ".bin", ".glbin", ".glbuf"};
    for (size_t i = 0; i < CORE_COUNT(extensions); i++)
        if (core_path_has_extension(name, extensions[i])) return true;
    return core_fail(error, "%s: beside its textures, a mesh may name only .mtl and .bin files",
                     name);
}

// NULL on failure. Assimp asks for each file several times.
static const SideFile *find_side(Loader *loader, const char *name) {
    for (int i = 0; i < loader->files.count; i++)
        if (strcmp(loader->files.at[i].name, name) == 0) return &loader->files.at[i];
    if (loader->files.count == MOST_SIDE_FILES) {
        core_fail(loader->error, "%s: names more than %d files, which is the limit",
                  loader->input->name, MOST_SIDE_FILES);
        return NULL;
    }
    char *copy = strdup(name);
    if (!copy || !CORE_APPEND(loader->files, ((SideFile){.name = copy}))) {
        free(copy);
        format_fail_out_of_memory(loader->input, loader->error);
        return NULL;
    }
    SideFile *file = &loader->files.at[loader->files.count - 1];
    CoreError cause;
    if (check_side_name(name, &cause) && read_side(loader, name, &file->contents, &cause))
        return file;
    core_bytes_free(&file->contents);
    if (!loader->missing.status) loader->missing = cause;
    return file;
}

static bool answer(Loader *loader, const char *name) {
    const SideFile *file = find_side(loader, name);
    // If the child has gone, the next message tells.
    if (file)
        (void)format_send(&loader->child, file->contents.size ? FORMAT_FILE : FORMAT_NO_FILE,
                          file->contents.bytes, file->contents.size);
    return file != NULL;
}

// Without it, the mesh has its material's colour.
static bool do_without(const Loader *loader, const CoreError *cause) {
    if (cause->status == VXK_NO_MEMORY)
        return format_fail_out_of_memory(loader->input, loader->error);
    core_warn(loader->input->host, "%s: a texture is left out: %s", loader->input->name,
              cause->message);
    return true;
}

// `name` is NULL for one that lies in the mesh's own file.
static bool decode_picture(Loader *loader, CoreImage *picture, CoreBytes file, const char *name) {
    const int shift = loader->input->limit_shift;
    CoreError cause;
    if (!core_picture_decode(picture, &file, name ? name : "one in the file",
                             MOST_PICTURE_SIDE >> shift / 2, &cause))
        return do_without(loader, &cause);
    loader->texels += (double)picture->width * picture->height;
    if (loader->texels > MOST_TEXELS >> shift)
        return core_fail(loader->error, "%s: its textures have more than %d pixels in all",
                         loader->input->name, MOST_TEXELS >> shift);
    return !name || keep_side(loader, name, file);
}

// As in a URI, "%20" is a space.
static void unescape(char *name) {
    char *end = name;
    for (; *name; name++) {
        const bool is_escape =
            name[0] == '%' && isxdigit((unsigned char)name[1]) && isxdigit((unsigned char)name[2]);
        if (is_escape)
            *end++ = (char)strtol((char[]){name[1], name[2], '\0'}, NULL, 16);
        else
            *end++ = *name;
        name += is_escape ? 2 : 0;
    }
    *end = '\0';
}

// Programs often write the path that a texture had on its author's machine, so its last part is
// tried too.
static bool read_picture(Loader *loader, CoreImage *picture, char *name) {
    CoreBytes file;
    CoreError cause, ignored;
    bool is_read = read_side(loader, name, &file, &cause);
    if (!is_read && strchr(name, '%')) {
        core_bytes_free(&file);
        unescape(name);
        is_read = read_side(loader, name, &file, &ignored);
    }
    if (!is_read && strpbrk(name, "/\\")) {
        core_bytes_free(&file);
        while (strpbrk(name, "/\\")) name = strpbrk(name, "/\\") + 1;
        is_read = read_side(loader, name, &file, &ignored);
    }
    const bool goes_on =
        is_read ? decode_picture(loader, picture, file, name) : do_without(loader, &cause);
    core_bytes_free(&file);
    return goes_on;
}

static bool fail_unsound(const Loader *loader) {
    return core_fail(loader->error, "%s: is damaged, and Assimp could not read it",
                     loader->input->name);
}

static bool fail_past_limit(const Loader *loader, int limit, const char *things) {
    return core_fail(loader->error, "%s: has more than %d %s, which is the limit",
                     loader->input->name, limit, things);
}

static bool add_picture(Loader *loader, CoreBytes body, bool is_name) {
    FormatMesh *mesh = loader->mesh;
    if (mesh->pictures.count == FORMAT_MOST_PICTURES) return fail_unsound(loader);
    if (!CORE_APPEND(mesh->pictures, (CoreImage){0}))
        return format_fail_out_of_memory(loader->input, loader->error);
    CoreImage *picture = &mesh->pictures.at[mesh->pictures.count - 1];
    return is_name ? read_picture(loader, picture, (char *)body.bytes)
                   : decode_picture(loader, picture, body, NULL);
}

static bool add_look(Loader *loader, CoreBytes body) {
    FormatMesh *mesh = loader->mesh;
    FormatMeshLook look;
    if (body.size != sizeof look) return fail_unsound(loader);
    memcpy(&look, body.bytes, sizeof look);
    if (core_max(look.picture, look.emission_picture) >= mesh->pictures.count ||
        core_min(look.picture, look.emission_picture) < FORMAT_NO_PICTURE)
        return fail_unsound(loader);
    if (mesh->looks.count == FORMAT_MOST_LOOKS)
        return fail_past_limit(loader, FORMAT_MOST_LOOKS, "materials");
    return CORE_APPEND(mesh->looks, look) ||
           format_fail_out_of_memory(loader->input, loader->error);
}

static bool add_triangles(Loader *loader, CoreBytes body) {
    FormatMesh *mesh = loader->mesh;
    const int limit = FORMAT_MOST_TRIANGLES >> loader->input->limit_shift;
    FormatTriangle triangle;
    for (size_t at = 0; at + sizeof triangle <= body.size; at += sizeof triangle) {
        memcpy(&triangle, body.bytes + at, sizeof triangle);
        if (triangle.look >= (uint32_t)mesh->looks.count) return fail_unsound(loader);
        for (int i = 0; i < 9; i++)
            if (!isfinite(triangle.corners[i / 3].at[i % 3]))
                return core_fail(loader->error, "%s: face %d has a corner that is no finite point",
                                 loader->input->name, mesh->triangles.count + 1);
        if (mesh->triangles.count == limit) return fail_past_limit(loader, limit, "triangles");
        if (!CORE_APPEND(mesh->triangles, triangle))
            return format_fail_out_of_memory(loader->input, loader->error);
    }
    return true;
}

static bool take(Loader *loader, FormatMessage message, CoreBytes body) {
    const char *name = loader->input->name, *text = (const char *)body.bytes;
    switch (message.kind) {
    case FORMAT_ASKS:
        return answer(loader, text);
    case FORMAT_PICTURE_NAME:
    case FORMAT_PICTURE:
        return add_picture(loader, body, message.kind == FORMAT_PICTURE_NAME);
    case FORMAT_LOOK:
        return add_look(loader, body);
    case FORMAT_UNKNOWN_LOOK:
        if (!loader->has_unknown_look && !loader->missing.status)
            core_warn(loader->input->host, "%s: no .mtl has the material '%.100s', so it is grey",
                      name, text);
        return loader->has_unknown_look = true;
    case FORMAT_TRIANGLES:
        return add_triangles(loader, body);
    case FORMAT_FAILURE:
        if (loader->missing.status && loader->needs_side_files)
            return core_fail_as(loader->error, loader->missing.status, "%s: %s", name,
                                loader->missing.message);
        return core_fail(loader->error, "%s: cannot be read as a mesh: %.300s", name, text);
    case FORMAT_END:
        return loader->has_ended = true;
    default:
        return fail_unsound(loader);
    }
}

static bool hear_one(Loader *loader) {
    FormatMessage message;
    CoreBytes body;
    if (!core_child_receive(&loader->child, &message, sizeof message) ||
        message.size > MOST_MESSAGE_BYTES)
        return fail_unsound(loader);
    if (!core_bytes_create(&body, message.size, loader->error))
        return format_fail_out_of_memory(loader->input, loader->error);
    const bool goes_on = core_child_receive(&loader->child, body.bytes, body.size)
                             ? take(loader, message, body)
                             : fail_unsound(loader);
    core_bytes_free(&body);
    return goes_on;
}

bool format_mesh_load(FormatMesh *mesh, const FormatInput *input, FormatMeshKind kind,
                      CoreError *error) {
    Loader loader = {input, mesh, .error = error, .needs_side_files = kind != FORMAT_OBJ};
    if (!format_start_assimp(&loader.child, input->file, kind, error))
        return core_blame(error, "%s", input->name);
    while (!loader.has_ended && hear_one(&loader)) continue;
    if (!core_child_finish(&loader.child) && !loader.has_ended)
        core_fail(error, "%s: is damaged, or takes Assimp far too long to read", input->name);
    bool is_loaded = loader.has_ended && (loader.missing.status != VXK_NO_MEMORY ||
                                          format_fail_out_of_memory(input, error));
    for (int i = 0; i < loader.files.count; i++) {
        SideFile *file = &loader.files.at[i];
        is_loaded =
            is_loaded && (!file->contents.size || keep_side(&loader, file->name, file->contents));
        core_bytes_free(&file->contents);
        free(file->name);
    }
    free(loader.files.at);
    if (is_loaded && loader.missing.status)
        core_warn(input->host, "%s: its materials are left out: %s", input->name,
                  loader.missing.message);
    return is_loaded;
}

void format_mesh_free(FormatMesh *mesh) {
    for (int i = 0; i < mesh->pictures.count; i++) core_image_free(&mesh->pictures.at[i]);
    free(mesh->triangles.at);
    free(mesh->looks.at);
    free(mesh->pictures.at);
    *mesh = (FormatMesh){0};
}
