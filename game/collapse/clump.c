#include "game/collapse/clump.h"

#include "core/base/list.h"
#include "game/collapse/cell_set.h"

#include <stdlib.h>

#define HALF_DIAGONAL 0.87 // Of a cell, rounded up.

static bool is_on_surface(const CoreGrid *model, CoreCell cell) {
    for (int face = 0; face < GAME_FACES; face++)
        if (core_grid_get(model, game_cell_beyond(cell, face)) == CORE_AIR) return true;
    return false;
}

// Lists the cells' centres in the model, and notes each at its eight corners.
static void list_cells(GameClump *clump) {
    const CoreGrid *model = &clump->model;
    int inner = clump->cell_count;
    clump->surface_count = 0;
    for (int y = 0; y < model->box.high.y; y++)
        for (int z = 0; z < model->box.high.z; z++)
            for (int x = 0; x < model->box.high.x; x++) {
                CoreCell cell = core_cell(x, y, z);
                if (core_grid_get(model, cell) == CORE_AIR) continue;
                int place = is_on_surface(model, cell) ? clump->surface_count++ : --inner;
                clump->offsets[place] = core_vec3(x + 0.5, y + 0.5, z + 0.5);
                for (int i = 0; i < 8; i++)
                    clump->corners[game_clump_corner(clump, x + (i & 1), y + (i >> 1 & 1),
                                                     z + (i >> 2))] |= (uint8_t)(1U << (7 - i));
            }
}

static void find_inertia(GameClump *clump) {
    double sums[3][3] = {{0}}, farthest = 0;
    for (int i = 0; i < clump->cell_count; i++) {
        CoreVec3 offset = clump->offsets[i];
        double square = core_vec3_dot(offset, offset);
        if (square > farthest) farthest = square;
        for (int row = 0; row < 3; row++)
            for (int column = 0; column < 3; column++)
                sums[row][column] +=
                    (row == column ? square + 1.0 / 6 : 0) - offset.at[row] * offset.at[column];
    }
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            clump->inertia[row][column] = sums[row][column] / clump->cell_count;
    clump->radius = sqrt(farthest) + HALF_DIAGONAL;
}

bool game_clump_weigh(GameClump *clump) {
    CoreCell size = clump->model.box.high;
    clump->cell_count = 0;
    for (int i = 0; i < size.x * size.y * size.z; i++)
        clump->cell_count += clump->model.cells[i] != CORE_AIR;
    clump->offsets = calloc((size_t)core_max(clump->cell_count, 1), sizeof *clump->offsets);
    clump->corners = calloc(game_clump_corner(clump, size.x, size.y, size.z) + 1, 1);
    if (!clump->offsets || !clump->corners) return false;
    list_cells(clump);
    CoreVec3 sum = core_vec3(0, 0, 0);
    for (int i = 0; i < clump->cell_count; i++) sum = core_vec3_add(sum, clump->offsets[i]);
    clump->centre = core_vec3_scale(sum, 1.0 / clump->cell_count);
    for (int i = 0; i < clump->cell_count; i++)
        clump->offsets[i] = core_vec3_subtract(clump->offsets[i], clump->centre);
    find_inertia(clump);
    return true;
}

// The quaternion need not be of unit length.
static void find_axes(const double turn[4], CoreVec3 axes[3]) {
    double w = turn[0], x = turn[1], y = turn[2], z = turn[3];
    double s = 2 / (w * w + x * x + y * y + z * z);
    axes[0] = core_vec3(1 - s * (y * y + z * z), s * (x * y + w * z), s * (x * z - w * y));
    axes[1] = core_vec3(s * (x * y - w * z), 1 - s * (x * x + z * z), s * (y * z + w * x));
    axes[2] = core_vec3(s * (x * z + w * y), s * (y * z - w * x), 1 - s * (x * x + y * y));
}

void game_clump_refresh(GameClump *clump) {
    find_axes(clump->pose.turn, clump->axes);
    clump->low = clump->high = clump->pose.position;
    for (int i = 0; i < clump->surface_count; i++) {
        CoreVec3 point = game_clump_point(clump, i);
        for (int axis = 0; axis < 3; axis++) {
            double low = point.at[axis] - HALF_DIAGONAL, high = point.at[axis] + HALF_DIAGONAL;
            if (low < clump->low.at[axis]) clump->low.at[axis] = low;
            if (high > clump->high.at[axis]) clump->high.at[axis] = high;
        }
    }
}

void game_clump_free(GameClump *clump) {
    core_grid_free(&clump->model);
    core_grid_free(&clump->cubes);
    free(clump->offsets);
    free(clump->corners);
    game_parcels_free(&clump->parcels);
    *clump = (GameClump){0};
}

// A clump that has yet to move has its model's corner for its home.
bool game_load_parcel(GameClumps *clumps, CoreCell cell, CoreMaterialId material, CoreBytes *bytes,
                      bool *is_carried) {
    for (int i = clumps->count - 1; i >= 0 && clumps->at[i].age == 0; i--) {
        GameClump *clump = &clumps->at[i];
        const CoreBox box = {clump->home, core_cell_add(clump->home, clump->model.box.high)};
        if (!core_box_contains(box, cell)) continue;
        const GameParcel parcel = {core_cell_subtract(cell, clump->home), .bytes = *bytes};
        if (core_grid_get(&clump->model, parcel.within) != material) continue;
        *is_carried = true;
        if (bytes->size && !CORE_APPEND(clump->parcels, parcel)) return false;
        *bytes = (CoreBytes){0};
        break;
    }
    return true;
}

CoreCell game_clump_model_cell(const GameClump *clump, int index) {
    CoreVec3 point = core_vec3_add(clump->centre, clump->offsets[index]);
    return core_cell((int)point.x, (int)point.y, (int)point.z);
}

CoreMaterialId game_clump_material(const GameClump *clump, int index) {
    return core_grid_get(&clump->model, game_clump_model_cell(clump, index));
}

CoreInstance game_clump_instance(const GameClump *clump, double blend) {
    const GameClumpPose *from = &clump->last_pose, *to = &clump->pose;
    double turn[4];
    for (int i = 0; i < 4; i++) turn[i] = from->turn[i] * (1 - blend) + to->turn[i] * blend;
    CoreInstance instance = {.model = &clump->model};
    find_axes(turn, instance.axes);
    CoreVec3 position = core_vec3_add(core_vec3_scale(from->position, 1 - blend),
                                      core_vec3_scale(to->position, blend));
    instance.origin =
        core_vec3_add(game_cell_offset(clump->home, core_cell(0, 0, 0)),
                      core_vec3_subtract(position, game_turn_by(instance.axes, clump->centre)));
    return instance;
}

double game_clump_speed_in(const GameClump *clump, const GameBlock *block, CoreVec3 velocity) {
    CoreVec3 centre = core_vec3_subtract(block->centre, core_cell_corner(clump->home));
    double fastest = 0;
    for (int i = 0; i < clump->surface_count; i++) {
        CoreVec3 point = game_clump_point(clump, i);
        CoreVec3 offset = game_block_to_own(block, core_vec3_subtract(point, centre));
        bool is_in = true;
        for (int axis = 0; axis < 3; axis++)
            is_in &= fabs(offset.at[axis]) < block->half.at[axis] + 0.5;
        if (!is_in) continue;
        CoreVec3 own = game_clump_velocity_at(clump, point);
        fastest = fmax(fastest, fmin(core_vec3_length(own),
                                     core_vec3_length(core_vec3_subtract(own, velocity))));
    }
    return fastest;
}
