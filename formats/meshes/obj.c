// Wavefront OBJ and MTL. Faces share their vertices, so that a smooth mesh is one closed shell.
#include "formats/meshes/obj.h"

#include "core/base/c_locale.h"
#include "core/base/list.h"
#include "core/cells/optics.h"
#include "core/os/path.h"
#include "formats/common/names.h"
#include "formats/meshes/surface.h"

#include <stdarg.h>
#include <stdlib.h>

typedef struct {
    FormatSurface surface;
    CoreOutput *output;
    uint32_t *first_uses; // Of each vertex written so far: 4 * place + corner.
    int capacity;
    CoreIndex vertices;
    bool has_normals;
    struct {
        CoreVec3 *at;
        int count, capacity;
    } slopes; // The normals written so far, after the six of cubes. There are only a few.
} Writer;

CORE_PRINTF(2, 3) static void put(CoreOutput *output, const char *format, ...) {
    char text[PATH_MAX + 256];
    va_list arguments;
    va_start(arguments, format);
    (void)core_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    core_output_write(output, text, strlen(text));
}

static char *append_whole(char *end, uint64_t number) {
    if (number >= 10) end = append_whole(end, number / 10);
    *end = (char)('0' + number % 10);
    return end + 1;
}

// Exactly: a step has eight decimal places.
static char *append_steps(char *end, int64_t steps) {
    *end++ = ' ';
    if (steps < 0) *end++ = '-';
    uint64_t size = (uint64_t)(steps < 0 ? -steps : steps), rest = size % MESH_STEPS;
    end = append_whole(end, size / MESH_STEPS);
    if (rest) *end++ = '.';
    for (; rest; rest = rest * 10 % MESH_STEPS) *end++ = (char)('0' + rest * 10 / MESH_STEPS);
    return end;
}

static bool make_room_for_face(Writer *writer) {
    const size_t count = (size_t)writer->vertices.count + 4;
    return CORE_RESERVE(writer->first_uses, writer->capacity, count) &&
           CORE_RESERVE(writer->slopes.at, writer->slopes.capacity, writer->slopes.count + 1) &&
           core_index_reserve(&writer->vertices, count);
}

// From 1, as in the file. Writes the vertex if this is its first use.
static uint32_t number_vertex(Writer *writer, uint32_t place, int corner) {
    FormatPoint point = format_surface_corner(&writer->surface, place, corner);
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++) hash = core_mix64(hash + (uint64_t)point.at[axis]);
    CORE_EACH_CANDIDATE (vertex, &writer->vertices, hash) {
        const uint32_t use = writer->first_uses[vertex];
        FormatPoint known = format_surface_corner(&writer->surface, use / 4, (int)(use % 4));
        if (memcmp(known.at, point.at, sizeof point.at) == 0) return (uint32_t)vertex + 1;
    }
    writer->first_uses[writer->vertices.count] = 4 * place + (uint32_t)corner;
    (void)core_index_add(&writer->vertices, hash, (int)writer->vertices.count);
    char line[96] = "v", *end = line + 1;
    for (int axis = 0; axis < 3; axis++) end = append_steps(end, point.at[axis]);
    *end++ = '\n';
    core_output_write(writer->output, line, (size_t)(end - line));
    return writer->vertices.count;
}

// Likewise.
static int number_normal(Writer *writer, CoreVec3 normal) {
    if (fabs(normal.x) == 1 || fabs(normal.y) == 1 || fabs(normal.z) == 1)
        return 1 + 2 * ((normal.y != 0) + 2 * (normal.z != 0)) +
               (normal.x + normal.y + normal.z > 0);
    for (int i = 0; i < writer->slopes.count; i++)
        if (core_vec3_dot(normal, writer->slopes.at[i]) > 1 - 1e-9) return CORE_FACES + i + 1;
    writer->slopes.at[writer->slopes.count++] = normal;
    // Adding 0 drops the sign of a zero.
    put(writer->output, "vn %.6g %.6g %.6g\n", normal.x + 0, normal.y + 0, normal.z + 0);
    return CORE_FACES + writer->slopes.count;
}

static void write_face(Writer *writer, uint32_t place, int corner_count) {
    const int normal = writer->has_normals
                           ? number_normal(writer, format_surface_normal(&writer->surface, place))
                           : 0;
    char line[96] = "f", *end = line + 1;
    for (int corner = 0; corner < corner_count; corner++) {
        *end++ = ' ';
        end = append_whole(end, number_vertex(writer, place, corner));
        if (!normal) continue;
        *end++ = '/';
        *end++ = '/';
        end = append_whole(end, (uint64_t)normal);
    }
    *end++ = '\n';
    core_output_write(writer->output, line, (size_t)(end - line));
}

static void write_material(CoreOutput *colors, const CorePalette *palette, CoreMaterialId id) {
    const CoreMaterial *material = &palette->materials[id];
    FormatName name = format_material_name(palette, id);
    double rgb[3], shine = core_plain_shine(material), glow = material->glow;
    for (int channel = 0; channel < 3; channel++)
        rgb[channel] = (material->color >> (16 - 8 * channel) & 255) / 255.0;
    put(colors, "\nnewmtl %s\nKd %.6f %.6f %.6f\n", name.text, rgb[0], rgb[1], rgb[2]);
    put(colors, "Ks %.6g %.6g %.6g\nNs %.6g\n", shine, shine, shine, 1000 * shine * shine);
    if (glow > 0) put(colors, "Ke %.6f %.6f %.6f\n", rgb[0] * glow, rgb[1] * glow, rgb[2] * glow);
    if (material->refraction > 0) put(colors, "Ni %.6g\n", (double)material->refraction);
    put(colors, "d %.6g\nillum %d\n", 1.0 - core_plain_transparency(material), shine > 0 ? 3 : 1);
}

static void write_header(const Writer *writer, const FormatExport *job, CoreOutput *colors) {
    FormatName name = format_plain_name(job->title);
    CoreCell origin = writer->surface.origin;
    put(colors, "# voxkiln " VOXKILN_VERSION "\n");
    put(writer->output,
        "# voxkiln " VOXKILN_VERSION "\n# origin %d %d %d\nmtllib %s\no %s\ns off\n", origin.x,
        origin.y, origin.z, core_path_name(colors->path), name.text);
    if (writer->has_normals)
        put(writer->output, "vn -1 0 0\nvn 1 0 0\nvn 0 -1 0\nvn 0 1 0\nvn 0 0 -1\nvn 0 0 1\n");
}

static bool write_parts(Writer *writer, const FormatExport *job, CoreOutput *colors,
                        CoreError *error) {
    const FormatSurface *surface = &writer->surface;
    for (uint32_t i = 0; i < surface->part_count; i++) {
        const FormatPart *part = &surface->parts[i];
        const CoreMaterialId material = part->coat.material;
        if (i == 0 || material != part[-1].coat.material) {
            write_material(colors, surface->palette, material);
            put(writer->output, "usemtl %s\n",
                format_material_name(surface->palette, material).text);
        }
        for (uint32_t place = part->first;
             place < part->first + part->count && !writer->output->failure; place++) {
            if (!format_surface_proceed(surface, job, place, error)) return false;
            if (!make_room_for_face(writer)) return core_fail_out_of_memory(error);
            write_face(writer, place, part->corner_count);
        }
    }
    return true;
}

bool format_obj_write(const FormatExport *job, FormatOutputs outputs, FormatExportNotes *notes,
                      CoreError *error) {
    Writer writer = {.output = outputs.main, .has_normals = !job->is_smooth};
    bool is_built = format_surface_build(&writer.surface, job, notes, error);
    if (is_built) write_header(&writer, job, outputs.side);
    bool is_written = is_built && write_parts(&writer, job, outputs.side, error);
    format_surface_free(&writer.surface);
    free(writer.first_uses);
    free(writer.slopes.at);
    core_index_free(&writer.vertices);
    return is_written;
}

void format_obj_warn(const CoreHost *host, const char *path, const FormatExportNotes *notes) {
    if (notes->has_cut_outs)
        core_warn(host, "%s: an .obj has no tiles, so cut-outs lost their holes; a .glb keeps them",
                  path);
    format_warn_of_origin(host, path, notes, "keep its precision");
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
    char *end = format_copy_plain(start, strlen(name), name, kept) - strlen(".obj");
    if ((size_t)(end - start) == stem && memcmp(start, name, stem) == 0) {
        memcpy(end, ".mtl", sizeof ".mtl");
        return;
    }
    // Names that differ must not share a file, or one export would take the other's colours.
    const size_t ending = strlen("-01234567.mtl");
    size_t longest = PATH_MAX - 1 - folder < NAME_MAX ? PATH_MAX - 1 - folder : NAME_MAX;
    size_t room = longest > ending ? longest - ending : 0;
    if (room < (size_t)(end - start)) end = format_copy_plain(start, room, name, kept);
    (void)snprintf(end, (size_t)(mtl_path + PATH_MAX - end), "-%08x.mtl", hash_of(name));
}
