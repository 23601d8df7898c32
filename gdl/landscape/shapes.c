// Tight boxes round the parts of spheres, models and scattered things.
#include "gdl/landscape/shapes.h"

#include "gdl/landscape/scatter.h"

// Past these, looking at every cell or site costs more than a tight box saves.
enum { MAX_SCANNED_CELLS = 1 << 15, MAX_VISITED_SITES = 8, MAX_VISITED_SQUARES = 100 };

bool gdl_box_subtract(CoreBox *box, CoreBox hole) {
    hole = core_box_intersect(hole, *box);
    if (core_box_is_empty(hole)) return true;
    CoreBox left = {0};
    int pieces = 0;
    for (int axis = 0; axis < 3; axis++) {
        CoreBox before = *box, after = *box;
        before.high.at[axis] = hole.low.at[axis];
        after.low.at[axis] = hole.high.at[axis];
        pieces += !core_box_is_empty(before) + !core_box_is_empty(after);
        left = core_box_join(left, core_box_join(before, after));
    }
    if (pieces <= 1) *box = left;
    return pieces <= 1;
}

bool gdl_sphere_covers(const GdlLandStep *sphere, CoreBox box) {
    CoreVec3 farthest;
    for (int axis = 0; axis < 3; axis++) {
        double low = box.low.at[axis], high = box.high.at[axis] - 1.0;
        double centre = sphere->position.at[axis];
        farthest.at[axis] = fabs(low - centre) > fabs(high - centre) ? low : high;
    }
    return gdl_sphere_holds(sphere, farthest) &&
           core_box_equal(core_box_intersect(box, sphere->box), box);
}

// The last cell in the sphere, on the way along an axis from one inside it to `outside`.
static int32_t find_edge(const GdlLandStep *sphere, CoreVec3 point, int axis, double outside) {
    double inside = point.at[axis];
    while (fabs(outside - inside) > 1) {
        point.at[axis] = floor((inside + outside) / 2);
        if (gdl_sphere_holds(sphere, point))
            inside = point.at[axis];
        else
            outside = point.at[axis];
    }
    return (int32_t)inside;
}

CoreBox gdl_sphere_bound(const GdlLandStep *sphere, CoreBox box) {
    box = core_box_intersect(box, sphere->box);
    if (core_box_is_empty(box)) return box;
    CoreVec3 nearest;
    for (int axis = 0; axis < 3; axis++)
        nearest.at[axis] = core_clamp_real(round(sphere->position.at[axis]), box.low.at[axis],
                                           box.high.at[axis] - 1.0);
    if (!gdl_sphere_holds(sphere, nearest)) return (CoreBox){0};
    for (int axis = 0; axis < 3; axis++) {
        box.low.at[axis] = find_edge(sphere, nearest, axis, box.low.at[axis] - 1.0);
        box.high.at[axis] = find_edge(sphere, nearest, axis, box.high.at[axis]) + 1;
    }
    return box;
}

CoreBound gdl_model_bound(const GdlLandStep *model, CoreBox box) {
    box = core_box_intersect(box, model->box);
    if (core_box_volume(box) > MAX_SCANNED_CELLS) return (CoreBound){.box = box};
    CoreBound bound = {0};
    int alike = 0;
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++) {
                CoreMaterialId material = gdl_model_at(model, core_cell(x, y, z));
                if (material == CORE_AIR) continue;
                if (bound.fill == CORE_AIR) bound.fill = material;
                alike += material == bound.fill;
                bound.box = core_box_join(bound.box, core_box_cube(core_cell(x, y, z), 0));
            }
    if (alike < core_box_volume(bound.box)) bound.fill = CORE_AIR;
    return bound;
}

typedef struct {
    CoreBox within, found;
} SiteSearch;

static void include_site(void *context, GdlSite site) {
    SiteSearch *search = context;
    search->found =
        core_box_join(search->found, core_box_intersect(gdl_site_box(site), search->within));
}

static CoreBox hull_of_things(GdlReader *reader, const GdlScatter *scatter, CoreBox box) {
    SiteSearch search = {.within = box};
    gdl_scatter_visit(reader, scatter, box, 0, include_site, &search);
    return search.found;
}

// At any height, so that the boxes above and below share it.
static CoreBox kept_hull(GdlReader *reader, const GdlScatter *scatter, CoreBox box) {
    GdlArea area = gdl_area_of(box);
    GdlKeptHull *kept = &reader->kept_hulls[gdl_area_hash(area, scatter->salt) % GDL_KEPT_HULLS];
    box.low.y = INT32_MIN;
    box.high.y = INT32_MAX;
    if (kept->scatter != scatter || !gdl_area_equal(kept->area, area))
        *kept = (GdlKeptHull){scatter, area, hull_of_things(reader, scatter, box)};
    return kept->hull;
}

static bool has_few_sites(const GdlScatter *scatter, CoreBox box) {
    double squares = 1;
    for (int axis = 0; axis < 3; axis += 2) {
        GdlSquares run =
            gdl_scatter_squares(scatter, axis, box.low.at[axis], box.high.at[axis] - 1);
        squares *= (double)(run.last - run.first + 1);
    }
    return squares * scatter->chance <= MAX_VISITED_SITES && squares <= MAX_VISITED_SQUARES;
}

bool gdl_scatter_may_reach(GdlReader *reader, const GdlScatter *scatter, CoreBox box) {
    if (!gdl_scatter_is_level_with(scatter, box)) return false;
    return !core_box_is_empty(has_few_sites(scatter, box)
                                  ? core_box_intersect(kept_hull(reader, scatter, box), box)
                                  : gdl_scatter_reach(reader, scatter, box));
}

CoreBox gdl_scatter_bound(GdlReader *reader, const GdlScatter *scatter, CoreBox box) {
    if (!gdl_scatter_is_level_with(scatter, box)) return (CoreBox){0};
    if (!has_few_sites(scatter, box)) return gdl_scatter_reach(reader, scatter, box);
    CoreBox hull = kept_hull(reader, scatter, box), part = core_box_intersect(hull, box);
    if (core_box_is_empty(part)) return (CoreBox){0};
    return core_box_equal(part, hull) ? hull : hull_of_things(reader, scatter, box);
}
