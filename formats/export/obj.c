// Wavefront OBJ and MTL. Faces share their vertices, so that a smooth mesh is one closed shell.
#include "core/base/c_locale.h"
#include "core/os/path.h"
#include "formats/export/names.h"
#include "formats/export/surface.h"

#include <stdarg.h>
#include <stdlib.h>

typedef struct {
    uint32_t number; // In the file, from 1. 0 in an unused slot.
    uint32_t corner; // Its first use: 4 * place + corner.
} Slot;

typedef struct {
    FormatSurface surface;
    CoreOutput *output;
    Slot *slots; // An open hash table of the vertices written so far.
    uint32_t slot_count, vertex_count;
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

static FormatPoint point_of(const Writer *writer, Slot slot) {
    return format_surface_corner(&writer->surface, slot.corner / 4, (int)(slot.corner % 4));
}

// The point's slot, or the unused one where it belongs.
static Slot *find_slot(const Writer *writer, FormatPoint point) {
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++) hash = core_mix64(hash + (uint64_t)point.at[axis]);
    for (;; hash++) {
        Slot *slot = &writer->slots[hash & (writer->slot_count - 1)];
        if (!slot->number) return slot;
        FormatPoint held = point_of(writer, *slot);
        if (memcmp(held.at, point.at, sizeof point.at) == 0) return slot;
    }
}

static bool make_room_for_face(Writer *writer) {
    if (writer->vertex_count + 4 <= writer->slot_count / 2) return true;
    Slot *old = writer->slots;
    uint32_t old_count = writer->slot_count, count = old_count ? 2 * old_count : 1024;
    Slot *slots = calloc(count, sizeof *slots);
    if (!slots) return false;
    writer->slots = slots;
    writer->slot_count = count;
    for (uint32_t i = 0; i < old_count; i++)
        if (old[i].number) *find_slot(writer, point_of(writer, old[i])) = old[i];
    free(old);
    return true;
}

// Writes the vertex if this is its first use.
static uint32_t number_vertex(Writer *writer, uint32_t place, int corner) {
    FormatPoint point = format_surface_corner(&writer->surface, place, corner);
    Slot *slot = find_slot(writer, point);
    if (slot->number) return slot->number;
    *slot = (Slot){++writer->vertex_count, 4 * place + (uint32_t)corner};
    char line[96] = "v", *end = line + 1;
    for (int axis = 0; axis < 3; axis++) end = append_steps(end, point.at[axis]);
    *end++ = '\n';
    core_output_write(writer->output, line, (size_t)(end - line));
    return slot->number;
}

static void write_face(Writer *writer, uint32_t place) {
    bool is_square = writer->surface.corner_count == 4;
    CoreVec3 normal = format_surface_normal(&writer->surface, place);
    int face = 2 * ((normal.y != 0) + 2 * (normal.z != 0)) + (normal.x + normal.y + normal.z > 0);
    char line[96] = "f", *end = line + 1;
    for (int corner = 0; corner < writer->surface.corner_count; corner++) {
        *end++ = ' ';
        end = append_whole(end, number_vertex(writer, place, corner));
        if (!is_square) continue;
        *end++ = '/';
        *end++ = '/';
        *end++ = (char)('1' + face);
    }
    *end++ = '\n';
    core_output_write(writer->output, line, (size_t)(end - line));
}

static void write_material(CoreOutput *colors, const CorePalette *palette, CoreMaterialId id) {
    const CoreMaterial *material = &palette->materials[id];
    FormatName name = format_material_name(palette, id);
    double rgb[3], shine = material->shine, glow = material->glow;
    for (int channel = 0; channel < 3; channel++)
        rgb[channel] = (material->color >> (16 - 8 * channel) & 255) / 255.0;
    put(colors, "\nnewmtl %s\nKd %.6f %.6f %.6f\n", name.text, rgb[0], rgb[1], rgb[2]);
    put(colors, "Ks %.6g %.6g %.6g\nNs %.6g\n", shine, shine, shine, 1000 * shine * shine);
    if (glow > 0) put(colors, "Ke %.6f %.6f %.6f\n", rgb[0] * glow, rgb[1] * glow, rgb[2] * glow);
    put(colors, "d %.6g\nillum %d\n", 1.0 - material->transparency, shine > 0 ? 3 : 1);
}

static void write_header(const Writer *writer, const FormatExport *job, CoreOutput *colors) {
    FormatName name = format_plain_name(job->title);
    CoreCell origin = writer->surface.origin;
    put(colors, "# voxkiln " VOXKILN_VERSION "\n");
    put(writer->output,
        "# voxkiln " VOXKILN_VERSION "\n# origin %d %d %d\nmtllib %s\no %s\ns off\n", origin.x,
        origin.y, origin.z, core_path_name(colors->path), name.text);
    if (!job->is_smooth)
        put(writer->output, "vn -1 0 0\nvn 1 0 0\nvn 0 -1 0\nvn 0 1 0\nvn 0 0 -1\nvn 0 0 1\n");
}

static bool write_parts(Writer *writer, const FormatExport *job, CoreOutput *colors,
                        CoreError *error) {
    const FormatSurface *surface = &writer->surface;
    for (uint32_t i = 0; i < surface->part_count; i++) {
        const FormatPart *part = &surface->parts[i];
        FormatName name = format_material_name(job->source.palette, part->material);
        write_material(colors, job->source.palette, part->material);
        put(writer->output, "usemtl %s\n", name.text);
        for (uint32_t place = part->first;
             place < part->first + part->count && !writer->output->failure; place++) {
            if (!format_surface_proceed(surface, job, place, error)) return false;
            if (!make_room_for_face(writer)) return core_fail_out_of_memory(error);
            write_face(writer, place);
        }
    }
    return true;
}

bool format_export_obj(const FormatExport *job, CoreOutput *output, CoreOutput *colors,
                       FormatExportNotes *notes, CoreError *error) {
    Writer writer = {.output = output};
    bool is_built = format_surface_build(&writer.surface, job, notes, error);
    if (is_built) write_header(&writer, job, colors);
    bool is_written = is_built && write_parts(&writer, job, colors, error);
    format_surface_free(&writer.surface);
    free(writer.slots);
    return is_written;
}
