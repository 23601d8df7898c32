#include "game/state/bulk.h"

#include <math.h>

// The side of a square as large as the greatest outline of a cube in a ball of radius 1.
#define CUBE_GIRTH 1.52
// However long it is, a rod that is narrower than this share of a pixel only flickers.
#define LEAST_WIDTH 0.25

// From its centre to its farthest corner.
static double model_reach(const GdlAppearance *appearance) {
    if (!appearance->model) return 0;
    CoreVec3 corner = appearance->center;
    for (int axis = 0; axis < 3; axis++)
        corner.at[axis] =
            fmax(corner.at[axis], appearance->model->box.high.at[axis] - corner.at[axis]);
    return core_vec3_length(corner) * appearance->scale;
}

// The greatest area that its box can hide. A rod counts as no longer than can be seen.
static double model_outline(const GdlAppearance *appearance) {
    if (!appearance->model) return 0;
    const CoreVec3 size =
        core_vec3_scale(core_cell_corner(appearance->model->box.high), appearance->scale);
    const double middle = fmax(fmin(size.x, size.y), fmin(fmax(size.x, size.y), size.z));
    const double seen_within = middle / LEAST_WIDTH;
    return fmin(core_vec3_length(core_vec3(size.x * size.y, size.y * size.z, size.z * size.x)),
                seen_within * seen_within);
}

GameBulk game_kind_bulk(const GameKind *kind) {
    const GdlObject *syntax = kind->definition->object;
    double reach = model_reach(&syntax->appearance), outline = model_outline(&syntax->appearance);
    for (int i = 0; i < syntax->part_count; i++) {
        const GdlPart *part = syntax->parts[i];
        const CoreVec3 joint = core_vec3_subtract(part->joint, syntax->appearance.center);
        reach = fmax(reach, core_vec3_length(joint) * syntax->appearance.scale +
                                model_reach(&part->appearance));
        outline += model_outline(&part->appearance);
    }
    return (GameBulk){reach, fmin(sqrt(outline), CUBE_GIRTH * reach)};
}
