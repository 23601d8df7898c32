#include "formats/voxelise/shell.h"

#include "core/base/list.h"
#include "formats/voxelise/raster.h"

#include <stdlib.h>

enum { MOST_VISITS = 1 << 27, MOST_GLOW = 100 };

typedef struct {
    const FormatInput *input;
    const FormatMesh *mesh;
    FormatShell *shell;
    CoreError *error;
    CoreVec3 low;
    double scale; // To the lattice.
    CoreIndex index;
    float *distances; // Squared, for each of the shell's cells.
    int distance_capacity, visits;
    const FormatTriangle *triangle;
    CoreVec3 corners[3]; // Its own, in cells.
} Maker;

// The weights of the corners at the triangle's nearest point. Gives its squared distance.
static double find_nearest(const CoreVec3 corners[3], CoreVec3 point, double weights[3]) {
    CoreVec3 to[3];
    for (int i = 0; i < 3; i++) to[i] = core_vec3_subtract(corners[i], point);
    const CoreVec3 normal =
        core_vec3_cross(core_vec3_subtract(to[1], to[0]), core_vec3_subtract(to[2], to[0]));
    const double area = core_vec3_dot(normal, normal), height = core_vec3_dot(normal, to[0]);
    bool is_inside = area > 0;
    for (int i = 0; is_inside && i < 3; i++) {
        weights[i] =
            core_vec3_dot(normal, core_vec3_cross(to[(i + 1) % 3], to[(i + 2) % 3])) / area;
        is_inside = weights[i] >= 0;
    }
    if (is_inside) return height * height / area;
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        const CoreVec3 edge = core_vec3_subtract(to[(i + 1) % 3], to[i]);
        const double length = core_vec3_dot(edge, edge);
        const double share =
            length > 0 ? core_clamp_real(-core_vec3_dot(to[i], edge) / length, 0, 1) : 0;
        const CoreVec3 gap = core_vec3_add(to[i], core_vec3_scale(edge, share));
        if (i > 0 && core_vec3_dot(gap, gap) >= least) continue;
        least = core_vec3_dot(gap, gap);
        weights[i] = 1 - share;
        weights[(i + 1) % 3] = share;
        weights[(i + 2) % 3] = 0;
    }
    return least;
}

// NaN counts as 0.
static double hold(double value, double most) {
    return core_min_real(core_max_real(value, 0), most);
}

static int texel_at(double place, int32_t wrap, int side) {
    if (wrap == FORMAT_REPEATS && place != 1) place -= floor(place);
    if (wrap == FORMAT_MIRRORS) place = 1 - fabs(1 - 2 * (place / 2 - floor(place / 2)));
    return (int)hold(place * side, side - 1);
}

static void multiply_by_picture(const Maker *maker, int32_t index, const int32_t wraps[2],
                                const double uv[2], double *color, int channels) {
    const CoreImage *picture = index == FORMAT_NO_PICTURE ? NULL : &maker->mesh->pictures.at[index];
    if (!picture || !picture->rgba) return;
    const int row = picture->height - 1 - texel_at(uv[1], wraps[1], picture->height);
    const uint8_t *texel = picture->rgba + 4 * ((size_t)row * (size_t)picture->width +
                                                (size_t)texel_at(uv[0], wraps[0], picture->width));
    for (int i = 0; i < channels; i++) color[i] *= texel[i] / 255.0;
}

static double brightest(const double color[3]) { return fmax(color[0], fmax(color[1], color[2])); }

static int in_steps(double value, double most) {
    return (int)(hold(value, most) * FORMAT_FINISH_STEPS + 0.5);
}

// False where it has a hole.
static bool paint(const Maker *maker, const double weights[3], FormatShellCell *cell) {
    const FormatMeshLook *look = &maker->mesh->looks.at[maker->triangle->look];
    double uv[2] = {0}, color[4] = {0};
    double emission[3] = {look->emission[0], look->emission[1], look->emission[2]};
    for (int i = 0; i < 3; i++) {
        const FormatCorner *corner = &maker->triangle->corners[i];
        for (int k = 0; k < 2; k++) uv[k] += weights[i] * corner->uv[k];
        for (int k = 0; k < 4; k++)
            color[k] += weights[i] * corner->color[k] / 255 * look->color[k];
    }
    multiply_by_picture(maker, look->picture, look->wraps, uv, color, 4);
    if (color[3] < look->least_alpha) return false;
    const int32_t glowing = look->emission_picture;
    multiply_by_picture(maker, glowing, look->wraps, uv, emission, 3);
    // A cell glows in its own colour, so a faint emission of another is dropped.
    const bool glows = brightest(emission) > brightest(color) / 2 &&
                       (glowing == FORMAT_NO_PICTURE || maker->mesh->pictures.at[glowing].rgba);
    cell->color = 0;
    for (int k = 0; k < 3; k++)
        cell->color =
            cell->color << 8 | (uint32_t)(hold(glows ? emission[k] : color[k], 1) * 255 + 0.5);
    cell->finish = (FormatFinish){(uint8_t)(look->blends ? in_steps(1 - color[3], 1) : 0),
                                  (uint8_t)in_steps(look->shine, 1),
                                  (uint16_t)(glows ? in_steps(look->glow, MOST_GLOW) : 0)};
    return true;
}

static bool fail_past_limit(const Maker *maker, const char *what, int limit) {
    return core_fail(maker->error, "%s: at this size, %s more than %d cells; ask for fewer",
                     maker->input->name, what, limit);
}

static bool visit(void *context, CoreCell at) {
    Maker *maker = context;
    FormatShell *shell = maker->shell;
    const int shift = maker->input->limit_shift;
    if (++maker->visits > MOST_VISITS >> shift)
        return fail_past_limit(maker, "its triangles together cross", MOST_VISITS >> shift);
    FormatShellCell cell = {.at = {(uint16_t)at.x, (uint16_t)at.y, (uint16_t)at.z}};
    const uint64_t hash = core_cell_hash(at);
    int entry = shell->count;
    CORE_EACH_CANDIDATE (known, &maker->index, hash)
        if (memcmp(shell->at[known].at, cell.at, sizeof cell.at) == 0) entry = known;
    double weights[3];
    const float distance = (float)find_nearest(maker->corners, core_cell_centre(at), weights);
    if ((entry < shell->count && distance >= maker->distances[entry]) ||
        !paint(maker, weights, &cell))
        return true;
    if (entry == FORMAT_MOST_SHELL_CELLS >> shift)
        return fail_past_limit(maker, "its surface has", FORMAT_MOST_SHELL_CELLS >> shift);
    if (entry == shell->count &&
        !(CORE_RESERVE(maker->distances, maker->distance_capacity, entry + 1) &&
          CORE_APPEND(*shell, cell) && core_index_add(&maker->index, hash, entry)))
        return format_fail_out_of_memory(maker->input, maker->error);
    shell->at[entry] = cell;
    maker->distances[entry] = distance;
    return true;
}

static int64_t on_lattice(const Maker *maker, int axis, double at) {
    return (int64_t)((at - maker->low.at[axis]) * maker->scale + 0.5);
}

static void fit(Maker *maker) {
    const FormatMesh *mesh = maker->mesh;
    CoreVec3 low = core_vec3(INFINITY, INFINITY, INFINITY), high = core_vec3_scale(low, -1);
    for (int i = 0; i < mesh->triangles.count; i++)
        for (int k = 0; k < 9; k++) {
            const double at = mesh->triangles.at[i].corners[k / 3].at[k % 3];
            low.at[k % 3] = core_min_real(low.at[k % 3], at);
            high.at[k % 3] = core_max_real(high.at[k % 3], at);
        }
    const double longest = fmax(high.x - low.x, fmax(high.y - low.y, high.z - low.z));
    const int asked = maker->input->options.cells;
    maker->low = low;
    maker->scale =
        longest > 0 ? (asked ? asked : FORMAT_USUAL_MESH_CELLS) * FORMAT_LATTICE / longest : 0;
    for (int axis = 0; axis < 3; axis++)
        maker->shell->size.at[axis] = core_max(
            (int32_t)(on_lattice(maker, axis, high.at[axis]) + FORMAT_LATTICE - 1) / FORMAT_LATTICE,
            1);
}

static bool add_triangle(Maker *maker, const FormatTriangle *triangle) {
    FormatLatticeTriangle placed;
    for (int i = 0; i < 3; i++)
        for (int axis = 0; axis < 3; axis++) {
            placed.corners[i][axis] = on_lattice(maker, axis, triangle->corners[i].at[axis]);
            maker->corners[i].at[axis] = (double)placed.corners[i][axis] / FORMAT_LATTICE;
        }
    maker->triangle = triangle;
    return format_raster_triangle(placed, maker->shell->size, visit, maker);
}

bool format_make_shell(FormatShell *shell, const FormatMesh *mesh, const FormatInput *input,
                       CoreError *error) {
    Maker maker = {input, mesh, shell, .error = error};
    if (mesh->triangles.count) fit(&maker);
    bool is_made = true;
    for (int i = 0; is_made && i < mesh->triangles.count; i++)
        is_made = add_triangle(&maker, &mesh->triangles.at[i]);
    core_index_free(&maker.index);
    free(maker.distances);
    return is_made;
}
