#include "formats/voxelise/assimp.h"

#include "core/base/c_locale.h"
#include "core/math/maths.h"
#include "core/os/process.h"
#include "formats/voxelise/gltf_text.h"
#include "formats/voxelise/tidy.h"

#include <assimp/GltfMaterial.h>
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <errno.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

// The child frees little, since it ends as soon as it is done.

#define OWN_STEM "the mesh"
#define CANNOT_LOAD "a mesh is read by Assimp, and " ASSIMP_LIBRARY " cannot be loaded"
#define PLAIN_GREY 0.8F
#define LEAST_BLENDED_ALPHA 0.05F

enum {
    BATCH = 1024,
    // What the child may take: this much, and so much more for each byte that it reads.
    LEAST_SECONDS = 5,
    BYTES_A_SECOND = 1 << 19,
    LEAST_MEMORY = 512 << 20,
    MEMORY_A_BYTE = 64,
};

#define ASSIMP_FUNCTIONS(X)                                                                        \
    X(aiImportFileEx)                                                                              \
    X(aiGetErrorString)                                                                            \
    X(aiGetMaterialFloatArray)                                                                     \
    X(aiGetMaterialString)                                                                         \
    X(aiGetMaterialTexture)                                                                        \
    X(aiMultiplyMatrix4)

// How a material was sent.
typedef struct {
    uint32_t look;      // Plus 1, or 0 until then.
    unsigned uv_set;    // Of its picture,
    double to_uv[2][3]; // and what is done to that: rows to multiply (u, v, 1) by.
} Use;

typedef struct {
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define DECLARE(name) __typeof__(name) *name;
    ASSIMP_FUNCTIONS(DECLARE)
    CoreBytes file;
    FormatMeshKind kind;
    char own_name[32];
    const CoreChild *parent;
    uint64_t bytes_read;
    const struct aiScene *scene;
    Use *uses; // Two for each material: without colours at the corners, and with them.
    uint32_t look_count;
    json_t *material_names; // As keys: those in an OBJ's libraries. NULL until one is read.
    char *pictures[FORMAT_MOST_PICTURES];
    int picture_count;
    FormatTriangle batch[BATCH];
    size_t batched;
} Job;

bool format_send(const CoreChild *other, int kind, const void *bytes, size_t size) {
    const FormatMessage message = {(unsigned)kind, (uint32_t)size};
    return core_child_send(other, &message, sizeof message) && core_child_send(other, bytes, size);
}

static bool fail(const Job *job, const char *cause) {
    (void)format_send(job->parent, FORMAT_FAILURE, cause, strlen(cause));
    return false;
}

// Files, which all come from the parent

typedef struct {
    struct aiFile file;
    CoreBytes contents;
    size_t at;
    bool owns_contents;
} OpenFile;

static size_t read_file(struct aiFile *file, char *bytes, size_t size, size_t count) {
    OpenFile *open = (OpenFile *)file;
    const size_t left = size ? (open->contents.size - open->at) / size : 0;
    if (count > left) count = left;
    memcpy(bytes, open->contents.bytes + open->at, size * count);
    open->at += size * count;
    return count;
}

static size_t tell_place(struct aiFile *file) { return ((OpenFile *)file)->at; }
static size_t tell_size(struct aiFile *file) { return ((OpenFile *)file)->contents.size; }

static aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    OpenFile *open = (OpenFile *)file;
    offset += origin == aiOrigin_CUR ? open->at : origin == aiOrigin_END ? open->contents.size : 0;
    if (offset > open->contents.size) return aiReturn_FAILURE;
    open->at = offset;
    return aiReturn_SUCCESS;
}

static void allow_for(Job *job, size_t bytes) {
    job->bytes_read += bytes;
    core_child_limit(job->parent, LEAST_SECONDS + job->bytes_read / BYTES_A_SECOND,
                     LEAST_MEMORY + job->bytes_read * MEMORY_A_BYTE);
}

static void note_material_names(Job *job, const char *library) {
    if (!job->material_names) job->material_names = json_object();
    for (const char *at = library; (at = strstr(at, "newmtl"));) {
        at += strlen("newmtl");
        at += strspn(at, " \t");
        char *name = strndup(at, strcspn(at, "\n"));
        if (name) json_object_set_new_nocheck(job->material_names, name, json_true());
        free(name);
    }
}

static bool ask_for(Job *job, const char *name, CoreBytes *contents) {
    FormatMessage answer;
    if (!format_send(job->parent, FORMAT_ASKS, name, strlen(name)) ||
        !core_child_receive(job->parent, &answer, sizeof answer) || answer.kind != FORMAT_FILE)
        return false;
    allow_for(job, answer.size);
    if (!core_bytes_create(contents, answer.size, &(CoreError){0}) ||
        !core_child_receive(job->parent, contents->bytes, contents->size))
        return false;
    CoreBytes tidy;
    if (format_tidy_mesh_text(*contents, job->kind, &tidy, &(CoreError){0}) && tidy.bytes) {
        core_bytes_free(contents);
        *contents = tidy;
        note_material_names(job, (const char *)tidy.bytes);
    }
    return true;
}

static struct aiFile *open_file(struct aiFileIO *system, const char *name, const char *mode) {
    Job *job = (Job *)system->UserData;
    OpenFile *open = mode[0] == 'r' ? calloc(1, sizeof *open) : NULL;
    if (!open) return NULL;
    open->file = (struct aiFile){
        .ReadProc = read_file, .TellProc = tell_place, .FileSizeProc = tell_size, .SeekProc = seek};
    open->contents = job->file;
    open->owns_contents = strcmp(name, job->own_name) != 0;
    // It guesses at a library of materials with the mesh's name, which is made up.
    if (!open->owns_contents ||
        (!strstr(name, OWN_STEM ".") && ask_for(job, name, &open->contents)))
        return &open->file;
    free(open);
    return NULL;
}

static void close_file(struct aiFileIO *system, struct aiFile *file) {
    (void)system;
    OpenFile *open = (OpenFile *)file;
    if (open->owns_contents) core_bytes_free(&open->contents);
    free(open);
}

// Looks

static bool is_gltf(const Job *job) { return job->kind <= FORMAT_GLTF; }

// NaN counts as 0.
static float hold(float value) { return value > 0 ? fminf(value, 1) : 0; }

// glTF's colours are linear. The other formats do not say, and most files mean sRGB.
static float to_srgb(const Job *job, float value) {
    return is_gltf(job) && value != 1 ? (float)core_srgb_from_linear(hold(value)) : hold(value);
}

static void get_floats(const Job *job, const struct aiMaterial *material, const char *key,
                       unsigned type, unsigned index, float *numbers, unsigned count) {
    (void)job->aiGetMaterialFloatArray(material, key, type, index, numbers, &count);
}

static float get_float(const Job *job, const struct aiMaterial *material, const char *key,
                       unsigned type, unsigned index, float fallback) {
    get_floats(job, material, key, type, index, &fallback, 1);
    return fallback;
}

static bool has_text(const Job *job, const struct aiMaterial *material, const char *key,
                     unsigned type, unsigned index, const char *text) {
    struct aiString value;
    return job->aiGetMaterialString(material, key, type, index, &value) == aiReturn_SUCCESS &&
           strcmp(value.data, text) == 0;
}

static int32_t send_picture(Job *job, const char *name) {
    for (int i = 0; i < job->picture_count; i++)
        if (strcmp(job->pictures[i], name) == 0) return i;
    if (job->picture_count == FORMAT_MOST_PICTURES ||
        !(job->pictures[job->picture_count] = strdup(name))) {
        fail(job, "it has more than 1024 textures, which is the limit");
        return FORMAT_NO_PICTURE;
    }
    const unsigned long inside = name[0] == '*' ? strtoul(name + 1, NULL, 10) : ULONG_MAX;
    const struct aiTexture *texture =
        inside < job->scene->mNumTextures ? job->scene->mTextures[inside] : NULL;
    if (texture) // With no height, it is a file's bytes.
        (void)format_send(job->parent, FORMAT_PICTURE, texture->pcData,
                          texture->mHeight ? 0 : texture->mWidth);
    else
        (void)format_send(job->parent, FORMAT_PICTURE_NAME, name, strlen(name));
    return job->picture_count++;
}

typedef struct {
    struct aiString name;
    unsigned uv_set;
    enum aiTextureMapMode modes[3];
} Texture;

static bool find_texture(const Job *job, const struct aiMaterial *material, enum aiTextureType type,
                         Texture *texture) {
    *texture = (Texture){0};
    return job->aiGetMaterialTexture(material, type, 0, &texture->name, NULL, &texture->uv_set,
                                     NULL, NULL, texture->modes, NULL) == aiReturn_SUCCESS &&
           texture->name.length;
}

static void read_emission(Job *job, const struct aiMaterial *material, FormatMeshLook *look) {
    float emission[3] = {0};
    get_floats(job, material, AI_MATKEY_COLOR_EMISSIVE, emission, 3);
    const float most = fmaxf(fmaxf(emission[0], emission[1]), fmaxf(emission[2], 1));
    for (int i = 0; i < 3; i++) look->emission[i] = to_srgb(job, emission[i] / most);
    look->glow = most * get_float(job, material, "$mat.emissiveIntensity", 0, 0, 1);
    Texture texture;
    look->emission_picture = find_texture(job, material, aiTextureType_EMISSIVE, &texture)
                                 ? send_picture(job, texture.name.data)
                                 : FORMAT_NO_PICTURE;
}

static void read_gltf_finish(const Job *job, const struct aiMaterial *material,
                             FormatMeshLook *look) {
    Texture texture;
    if (!find_texture(job, material, aiTextureType_UNKNOWN, &texture)) // Of metal and roughness.
        look->shine = hold(get_float(job, material, "$mat.metallicFactor", 0, 0, 0)) *
                      (1 - hold(get_float(job, material, "$mat.roughnessFactor", 0, 0, 1)));
    const float transmission = hold(get_float(job, material, "$mat.transmission.factor", 0, 0, 0));
    const bool blends = has_text(job, material, AI_MATKEY_GLTF_ALPHAMODE, "BLEND");
    look->blends = blends || transmission > 0;
    if (transmission > 0) look->color[3] = fmaxf(1 - transmission, 2 * LEAST_BLENDED_ALPHA);
    if (has_text(job, material, AI_MATKEY_GLTF_ALPHAMODE, "MASK"))
        look->least_alpha = get_float(job, material, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5F);
    if (blends) look->least_alpha = LEAST_BLENDED_ALPHA;
}

// glTF's KHR_texture_transform. Assimp restates it about the picture's centre, and its own step for
// applying that loses most rotations.
static void read_uv_transform(const Job *job, const struct aiMaterial *material, Use *use) {
    enum { SHIFT_U, SHIFT_V, SCALE_U, SCALE_V, TURN, COUNT };
    float given[COUNT] = {[SCALE_U] = 1, [SCALE_V] = 1};
    if (is_gltf(job))
        get_floats(job, material, AI_MATKEY_UVTRANSFORM(aiTextureType_DIFFUSE, 0), given, COUNT);
    const double degrees = isfinite(given[TURN]) ? -given[TURN] * 180 / CORE_PI : 0;
    const double c = core_cos_degrees(degrees), s = core_sin_degrees(degrees);
    const double x = given[SCALE_U], y = given[SCALE_V];
    const double to_uv[2][3] = {{c * x, -s * y, given[SHIFT_U] + s * y - x * (s - c + 1) / 2},
                                {s * x, c * y, given[SHIFT_V] + y * (3 - 3 * c - s) / 2}};
    memcpy(use->to_uv, to_uv, sizeof to_uv);
}

// Assimp makes up a grey one.
static void report_if_unknown(const Job *job, const struct aiMaterial *material) {
    struct aiString name;
    if (job->material_names &&
        job->aiGetMaterialString(material, AI_MATKEY_NAME, &name) == aiReturn_SUCCESS &&
        strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) != 0 &&
        !json_object_get(job->material_names, name.data))
        (void)format_send(job->parent, FORMAT_UNKNOWN_LOOK, name.data, strlen(name.data));
}

static FormatMeshLook read_look(Job *job, const struct aiMaterial *material, bool has_colors,
                                Use *use) {
    FormatMeshLook look = {.color = {1, 1, 1, 1}, .picture = FORMAT_NO_PICTURE};
    Texture texture;
    if (find_texture(job, material, aiTextureType_DIFFUSE, &texture))
        look.picture = send_picture(job, texture.name.data);
    use->uv_set = texture.uv_set;
    read_uv_transform(job, material, use);
    for (int i = 0; i < 2; i++)
        look.wraps[i] = texture.modes[i] == aiTextureMapMode_Wrap     ? FORMAT_REPEATS
                        : texture.modes[i] == aiTextureMapMode_Mirror ? FORMAT_MIRRORS
                                                                      : FORMAT_CLAMPS;
    // Outside glTF, a picture or the corners' colours replace the material's.
    const bool is_plain = look.picture == FORMAT_NO_PICTURE && !has_colors;
    if (is_plain) report_if_unknown(job, material);
    if (is_gltf(job) || (is_plain && job->kind == FORMAT_OBJ))
        get_floats(job, material, AI_MATKEY_COLOR_DIFFUSE, look.color, 4);
    else if (is_plain)
        look.color[0] = look.color[1] = look.color[2] = PLAIN_GREY;
    for (int i = 0; i < 3; i++) look.color[i] = to_srgb(job, look.color[i]);
    read_emission(job, material, &look);
    if (is_gltf(job)) {
        read_gltf_finish(job, material, &look);
    } else if (job->kind == FORMAT_OBJ) {
        // Some programs write 0 for what is opaque.
        const float opacity = hold(get_float(job, material, AI_MATKEY_OPACITY, 1));
        look.blends = opacity > 0 && opacity < 1;
        look.color[3] = look.blends ? opacity : 1;
        if (find_texture(job, material, aiTextureType_OPACITY, &texture))
            look.least_alpha = look.color[3] / 2;
    }
    return look;
}

// Triangles

static bool flush(Job *job) {
    const size_t size = job->batched * sizeof *job->batch;
    job->batched = 0;
    return format_send(job->parent, FORMAT_TRIANGLES, job->batch, size);
}

static FormatCorner make_corner(const Job *job, const struct aiMesh *mesh, unsigned vertex,
                                const Use *use, const struct aiMatrix4x4 *to_world) {
    const struct aiVector3D at = mesh->mVertices[vertex];
    const struct aiMatrix4x4 m = *to_world;
    const float x = m.a1 * at.x + m.a2 * at.y + m.a3 * at.z + m.a4,
                y = m.b1 * at.x + m.b2 * at.y + m.b3 * at.z + m.b4,
                z = m.c1 * at.x + m.c2 * at.y + m.c3 * at.z + m.c4;
    FormatCorner corner = {{x, y, z}, .color = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}};
    if (job->kind == FORMAT_STL) {
        corner.at[1] = z;
        corner.at[2] = -y;
    }
    if (use->uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh->mTextureCoords[use->uv_set]) {
        const struct aiVector3D uv = mesh->mTextureCoords[use->uv_set][vertex];
        for (int i = 0; i < 2; i++)
            corner.uv[i] =
                (float)(use->to_uv[i][0] * uv.x + use->to_uv[i][1] * uv.y + use->to_uv[i][2]);
    }
    if (!mesh->mColors[0]) return corner;
    const struct aiColor4D color = mesh->mColors[0][vertex];
    const float channels[4] = {to_srgb(job, color.r), to_srgb(job, color.g), to_srgb(job, color.b),
                               is_gltf(job) ? hold(color.a) : 1};
    for (int i = 0; i < 4; i++) corner.color[i] = (uint8_t)lroundf(channels[i] * UINT8_MAX);
    return corner;
}

static bool is_mirror(const struct aiMatrix4x4 *m) {
    return core_vec3_dot(
               core_vec3(m->a1, m->a2, m->a3),
               core_vec3_cross(core_vec3(m->b1, m->b2, m->b3), core_vec3(m->c1, m->c2, m->c3))) < 0;
}

static bool send_mesh(Job *job, const struct aiMesh *mesh, const struct aiMatrix4x4 *to_world) {
    if (mesh->mMaterialIndex >= job->scene->mNumMaterials)
        return fail(job, "a mesh has a material that is not there");
    const bool has_colors = mesh->mColors[0], is_mirrored = is_mirror(to_world);
    Use *use = &job->uses[2 * mesh->mMaterialIndex + has_colors];
    if (!use->look) {
        const FormatMeshLook look =
            read_look(job, job->scene->mMaterials[mesh->mMaterialIndex], has_colors, use);
        use->look = ++job->look_count;
        if (!format_send(job->parent, FORMAT_LOOK, &look, sizeof look)) return false;
    }
    // With no faces, it is a cloud of points.
    for (unsigned i = 0; i < (mesh->mNumFaces ? mesh->mNumFaces : mesh->mNumVertices); i++) {
        const struct aiFace face = mesh->mNumFaces ? mesh->mFaces[i] : (struct aiFace){1, &i};
        if (face.mNumIndices == 0) return fail(job, "a face has no corners");
        FormatTriangle *triangle = &job->batch[job->batched++];
        triangle->look = use->look - 1;
        for (unsigned k = 0; k < 3; k++) {
            const unsigned vertex = face.mIndices[k < face.mNumIndices ? k : face.mNumIndices - 1];
            if (vertex >= mesh->mNumVertices)
                return fail(job, "a face has a corner that is not there");
            triangle->corners[is_mirrored && k ? 3 - k : k] =
                make_corner(job, mesh, vertex, use, to_world);
        }
        if (job->batched == BATCH && !flush(job)) return false;
    }
    return true;
}

static bool send_node(Job *job, const struct aiNode *node, struct aiMatrix4x4 to_world) {
    job->aiMultiplyMatrix4(&to_world, &node->mTransformation);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        if (node->mMeshes[i] >= job->scene->mNumMeshes)
            return fail(job, "a node has a mesh that is not there");
        if (!send_mesh(job, job->scene->mMeshes[node->mMeshes[i]], &to_world)) return false;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (!send_node(job, node->mChildren[i], to_world)) return false;
    return true;
}

static bool load_library(Job *job) {
    void *library = core_process_load_library(ASSIMP_LIBRARY);
    bool is_loaded = library;
#define FIND(name)                                                                                 \
    is_loaded = is_loaded && (*(void **)&job->name = core_process_find_symbol(library, #name));
    ASSIMP_FUNCTIONS(FIND)
    return is_loaded || fail(job, CANNOT_LOAD);
}

static void run(CoreChild *parent, int kind, CoreBytes file) {
    static const char *const extensions[] = {[FORMAT_GLB] = "glb",
                                             [FORMAT_GLTF] = "gltf",
                                             [FORMAT_OBJ] = "obj",
                                             [FORMAT_PLY] = "ply",
                                             [FORMAT_STL] = "stl"};
    Job *job = &(Job){.file = file, .kind = (FormatMeshKind)kind, .parent = parent};
    (void)snprintf(job->own_name, sizeof job->own_name, OWN_STEM ".%s", extensions[kind]);
    if (!load_library(job)) return;
    (void)core_enter_c_locale();
    allow_for(job, job->file.size);
    CoreBytes tidy;
    CoreError error;
    if (!(is_gltf(job) ? format_tidy_gltf : format_tidy_mesh_text)(file, job->kind, &tidy,
                                                                   &error)) {
        fail(job, error.message);
        return;
    }
    if (tidy.bytes) job->file = tidy;
    struct aiFileIO files = {open_file, close_file, (aiUserData)job};
    const struct aiScene *scene = job->scene =
        job->aiImportFileEx(job->own_name, aiProcess_Triangulate, &files);
    if (!scene) {
        const bool is_sound = kind != FORMAT_GLTF || format_check_json(file, &error);
        fail(job, is_sound ? job->aiGetErrorString() : error.message);
        return;
    }
    job->uses = calloc(2 * (size_t)scene->mNumMaterials + 1, sizeof *job->uses);
    const struct aiMatrix4x4 same = {.a1 = 1, .b2 = 1, .c3 = 1, .d4 = 1};
    if (job->uses && (!scene->mRootNode || send_node(job, scene->mRootNode, same)) && flush(job))
        (void)format_send(parent, FORMAT_END, NULL, 0);
    free(job->uses);
}

bool format_load_assimp(void) { return core_process_load_library(ASSIMP_LIBRARY); }

// It is loaded here first, since the child may be unable to open it.
bool format_start_assimp(CoreChild *child, CoreBytes file, FormatMeshKind kind, CoreError *error) {
    if (!format_load_assimp()) return core_fail_as(error, VXK_IO, CANNOT_LOAD);
    return core_child_start(child, run, (int)kind, file) ||
           core_fail_as(error, core_status_of_errno(errno), "cannot start a process to read it: %s",
                        strerror(errno));
}
