#include "formats/voxelise/read.h"

#include "core/base/text.h"
#include "core/cells/colors.h"
#include "core/os/file.h"
#include "formats/common/cells.h"
#include "formats/voxelise/inside.h"
#include "formats/voxelise/load.h"
#include "formats/voxelise/ply.h"
#include "formats/voxelise/tidy.h"

#include <stdlib.h>

enum { MOST_FINISHES = 128, STL_HEADER_BYTES = 84, STL_TRIANGLE_BYTES = 50 };

// Probes

static bool has_at(CoreBytes start, size_t at, const char *text) {
    return start.size >= at + strlen(text) && memcmp(start.bytes + at, text, strlen(text)) == 0;
}

static bool has_near_start(CoreBytes start, const char *text) {
    for (size_t at = 0; at + strlen(text) <= CORE_PROBE_BYTES; at++)
        if (has_at(start, at, text)) return true;
    return false;
}

// Past white space, and lines that start with '#'.
static size_t first_word(CoreBytes start) {
    size_t at = format_start_of_text(start);
    for (bool is_comment = false; at < start.size && at < CORE_PROBE_BYTES; at++) {
        const uint8_t byte = start.bytes[at];
        is_comment = byte == '#' || (is_comment && byte != '\n' && byte != '\r');
        if (!is_comment && byte > ' ') break;
    }
    return at;
}

bool format_glb_probe(CoreBytes start) {
    return has_at(start, 0, "glTF") && start.size >= 8 && start.bytes[7] == 0;
}

bool format_gltf_probe(CoreBytes start) {
    return has_at(start, first_word(start), "{") &&
           (has_near_start(start, "\"asset\"") || has_near_start(start, "\"accessors\""));
}

bool format_obj_probe(CoreBytes start) {
    static const char *const words[] = {"v ", "v\t", "vn ",     "vt ",
                                        "o ", "g ",  "mtllib ", "usemtl "};
    const size_t at = first_word(start);
    for (size_t i = 0; at < CORE_PROBE_BYTES && i < CORE_COUNT(words); i++)
        if (has_at(start, at, words[i])) return true;
    return false;
}

bool format_ply_probe(CoreBytes start) {
    const size_t at = format_start_of_text(start);
    return has_at(start, at, "ply\n") || has_at(start, at, "ply\r") ||
           (has_at(start, at, "ply") && has_near_start(start, "format ascii"));
}

bool format_stl_probe(CoreBytes start) {
    if (has_at(start, 0, "solid") && has_near_start(start, "facet normal")) return true;
    if (start.size < STL_HEADER_BYTES) return false;
    const uint64_t count = core_get_little(start.bytes + STL_HEADER_BYTES - 4, 4);
    return count && start.size == STL_HEADER_BYTES + count * STL_TRIANGLE_BYTES;
}

// Materials

typedef struct {
    CoreColorRounding rounding;
    FormatFinish finishes[MOST_FINISHES]; // The first is matte, and stands for any past the last.
    int finish_count;
} Paints;

static int finish_of(Paints *paints, FormatFinish finish) {
    for (int i = 0; i < paints->finish_count; i++)
        if (memcmp(&paints->finishes[i], &finish, sizeof finish) == 0) return i;
    if (paints->finish_count == MOST_FINISHES) return 0;
    paints->finishes[paints->finish_count] = finish;
    return paints->finish_count++;
}

static bool give_materials(FormatShell *shell, Paints *paints, FormatCells *cells,
                           CoreError *error) {
    paints->finish_count = 1;
    for (int i = 0; i < shell->count; i++)
        core_rounding_add(&paints->rounding,
                          shell->at[i].color | (uint32_t)finish_of(paints, shell->at[i].finish)
                                                   << 24);
    for (int i = 0; i < shell->count; i++) {
        FormatShellCell *cell = &shell->at[i];
        const uint32_t color = core_rounded_color(&paints->rounding, cell->color);
        const FormatFinish finish = cell->finish;
        const bool is_given =
            finish_of(paints, finish) == 0
                ? format_cells_color(cells, color, &cell->material, error)
                : format_cells_material(
                      cells,
                      &(CoreMaterial){.color = color,
                                      .transparency =
                                          (float)finish.transparency / FORMAT_FINISH_STEPS,
                                      .shine = (float)finish.shine / FORMAT_FINISH_STEPS,
                                      .glow = (float)finish.glow / FORMAT_FINISH_STEPS},
                      &cell->material, error);
        if (!is_given) return false;
    }
    return true;
}

// Cells

// What is enclosed has the material of the surface over it. `depths` is NULL for only the shell.
static bool put_cells(const FormatShell *shell, const uint16_t *depths, FormatCells *cells,
                      CoreError *error) {
    double count = shell->count;
    for (int i = 0; depths && i < shell->count; i++) count += depths[i];
    if (!format_cells_plan(cells, count, error)) return false;
    for (int i = 0; i < shell->count; i++) {
        const FormatShellCell *cell = &shell->at[i];
        for (int y = cell->at[1] - (depths ? depths[i] : 0); y <= cell->at[1]; y++)
            if (!format_cells_set(cells, cell->at[0], y, cell->at[2], cell->material, error))
                return false;
    }
    return true;
}

static void warn_if_hollow(const FormatShell *shell, const uint16_t *depths,
                           const FormatInput *input) {
    for (int i = 0; i < shell->count; i++)
        if (depths[i]) return;
    core_warn(input->host, "%s: at this size it encloses nothing, so it is only a shell",
              input->name);
}

static bool fill_cells(FormatShell *shell, FormatCells *cells, const FormatInput *input,
                       CoreError *error) {
    const bool is_solid = input->options.fill == VXK_SOLID;
    uint16_t *depths = is_solid ? format_find_inside(shell) : NULL;
    Paints *paints = calloc(1, sizeof *paints);
    const bool is_filled =
        paints && (depths || !is_solid)
            ? give_materials(shell, paints, cells, error) && put_cells(shell, depths, cells, error)
            : format_fail_out_of_memory(input, error);
    if (is_filled && depths) warn_if_hollow(shell, depths, input);
    free(paints);
    free(depths);
    return is_filled;
}

static FormatModel *read_mesh(const FormatInput *input, FormatMeshKind kind, CoreError *error) {
    FormatMesh mesh = {0};
    FormatShell shell = {0};
    FormatCells *cells = format_cells_create(input, error);
    bool is_whole = cells && format_mesh_load(&mesh, input, kind, error) &&
                    (mesh.triangles.count ||
                     core_fail(error, "%s: holds no faces, lines or points", input->name)) &&
                    format_make_shell(&shell, &mesh, input, error);
    format_mesh_free(&mesh);
    is_whole = is_whole && fill_cells(&shell, cells, input, error);
    free(shell.at);
    return format_cells_finish(cells, is_whole);
}

FormatModel *format_glb_read(const FormatInput *input, CoreError *error) {
    return read_mesh(input, FORMAT_GLB, error);
}

FormatModel *format_gltf_read(const FormatInput *input, CoreError *error) {
    return read_mesh(input, FORMAT_GLTF, error);
}

FormatModel *format_obj_read(const FormatInput *input, CoreError *error) {
    return read_mesh(input, FORMAT_OBJ, error);
}

FormatModel *format_ply_read(const FormatInput *input, CoreError *error) {
    return format_ply_check(input, error) ? read_mesh(input, FORMAT_PLY, error) : NULL;
}

static bool is_text_without_end(CoreBytes file) {
    static const char last_word[] = "endsolid";
    if (memchr(file.bytes, 0, file.size)) return false;
    for (size_t end = file.size; end >= strlen(last_word); end--)
        if (core_text_equal_any_case((const char *)file.bytes + end - strlen(last_word),
                                     strlen(last_word), last_word))
            return false;
    return true;
}

FormatModel *format_stl_read(const FormatInput *input, CoreError *error) {
    FormatModel *model = read_mesh(input, FORMAT_STL, error);
    if (model && is_text_without_end(input->file))
        core_warn(input->host, "%s: has no 'endsolid', so it may be cut short", input->name);
    return model;
}
