#include "svo/edits/traces.h"

enum { LONGEST_SCAN = 256, DENSE_OCTANTS = 3 };

static CoreMaterialId before(const SvoPlumbLine *line, int32_t y) {
    return line->read_base(line->base, core_cell(line->centre.x, y, line->centre.z));
}

static CoreMaterialId after(const SvoPlumbLine *line, int32_t y) {
    return line->read_edited(line->edited, core_cell(line->centre.x, y, line->centre.z));
}

// Is much of the coarse cell still solid? Then the line has only met a small hole.
static bool is_dense(const SvoPlumbLine *line) {
    const int32_t quarter = (1 << line->detail) / 4;
    int solid = 0;
    for (int octant = 0; octant < 8; octant++) {
        CoreCell cell = line->centre;
        for (int axis = 0; axis < 3; axis++)
            cell.at[axis] += octant >> axis & 1 ? quarter : -quarter - 1;
        solid += line->read_edited(line->edited, cell) != CORE_AIR;
    }
    return solid >= DENSE_OCTANTS;
}

CoreMaterialId svo_wipe_trace(const SvoPlumbLine *line, CoreMaterialId shown) {
    const int32_t middle = line->centre.y, bottom = middle - (1 << line->detail) / 2,
                  last = core_max(bottom, line->top_dug - LONGEST_SCAN);
    if (line->top_dug < CORE_WORLD_MAX && after(line, line->top_dug + 1) != CORE_AIR)
        return before(line, middle) != after(line, middle) && !is_dense(line) ? CORE_AIR : shown;
    int32_t y = line->top_dug;
    while (y >= last && before(line, y) == CORE_AIR) y--;
    if (y < last || after(line, y) != CORE_AIR) return shown; // Only air was dug.
    if (before(line, y) != shown && before(line, middle) == after(line, middle)) return shown;
    for (; y >= core_max(middle, last); y--) {
        const CoreMaterialId laid_bare = after(line, y);
        if (laid_bare != CORE_AIR) return laid_bare;
    }
    return y >= middle || is_dense(line) ? shown : CORE_AIR;
}
