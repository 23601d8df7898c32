// One value or one cell, in the plainest way. Blocks and bounds are tested against this.
#include "gdl/landscape/scatter.h"

static double value_of(GdlReader *reader, const GdlField *field) {
    GdlFieldScratch *scratch = &reader->scratch[field->index];
    if (scratch->point_turn == reader->point_turn) return scratch->of_point;
    double value = 0;
    for (int i = 0; i < field->term_count; i++) {
        GdlTerm term = field->terms[i];
        double operand = gdl_is_passing(field, term.field)
                             ? gdl_noise_at(&term.field->noise, reader->point)
                             : value_of(reader, term.field);
        operand = term.weight * operand + term.offset;
        value = i ? gdl_fold(field->kind, value, operand) : operand;
    }
    if (field->kind == GDL_FIELD_NOISE) value = gdl_noise_at(&field->noise, reader->point);
    if (field->image) value = gdl_image_at(field, reader->point.x, reader->point.z);
    if (field->kind == GDL_FIELD_Y) value = reader->point.y;
    if (field->kind == GDL_FIELD_RIDGE) value = -fabs(value);
    if (field->kind == GDL_FIELD_CURVE) value = gdl_curve_at(field, value);
    scratch->point_turn = reader->point_turn;
    scratch->of_point = value;
    return value;
}

double gdl_field_at(GdlReader *reader, const GdlField *field, CoreVec3 point) {
    if (point.x != reader->point.x || point.y != reader->point.y || point.z != reader->point.z) {
        reader->point = point;
        reader->point_turn = gdl_reader_turn(reader);
    }
    return value_of(reader, field);
}

static double term_at(GdlReader *reader, GdlTerm term, CoreCell cell) {
    return term.weight * gdl_field_at(reader, term.field, core_cell_corner(cell)) + term.offset;
}

bool gdl_settle_site(GdlReader *reader, const GdlScatter *scatter, GdlSite *site) {
    for (int i = 0; i < scatter->condition_count; i++) {
        GdlCondition condition = scatter->conditions[i];
        if (!gdl_span_holds(condition.span, term_at(reader, condition.map, site->cell)))
            return false;
    }
    site->cell.y = gdl_ceiling(term_at(reader, scatter->ground, site->cell));
    return true;
}

static CoreMaterialId site_at(GdlReader *reader, const GdlScatter *scatter, GdlSite site,
                              CoreCell cell) {
    bool is_there =
        gdl_site_covers(site, cell.x, cell.z) && gdl_settle_site(reader, scatter, &site);
    return is_there ? gdl_site_at(site, cell) : CORE_AIR;
}

static CoreMaterialId scatter_at(GdlReader *reader, const GdlScatter *scatter, CoreCell cell) {
    GdlSquares across = gdl_scatter_squares(scatter, 0, cell.x, cell.x);
    GdlSquares along = gdl_scatter_squares(scatter, 2, cell.z, cell.z);
    for (int64_t z = along.first; z <= along.last; z++)
        for (int64_t x = across.first; x <= across.last; x++) {
            GdlSite site;
            if (!gdl_scatter_site(scatter, x, z, &site)) continue;
            CoreMaterialId material = site_at(reader, scatter, site, cell);
            if (material != CORE_AIR) return material;
        }
    return CORE_AIR;
}

int gdl_choose_branch(GdlReader *reader, const GdlLandStep *step, CoreCell cell) {
    CoreVec3 point = core_cell_corner(cell);
    if (step->kind == GDL_STEP_BOX) return !core_box_contains(step->box, cell);
    if (step->kind == GDL_STEP_SPHERE)
        return !(core_box_contains(step->box, cell) && gdl_sphere_holds(step, point));
    double value = gdl_field_at(reader, step->field, point);
    if (step->kind == GDL_STEP_HEIGHT) return !(value + step->offset > point.y);
    int branch = 0;
    while (branch < step->branch_count - 1 && !gdl_span_holds(step->ranges[branch], value))
        branch++;
    return branch;
}

CoreMaterialId gdl_step_at(GdlReader *reader, const GdlLandStep *step, CoreCell cell) {
    if (step->is_air) return CORE_AIR;
    switch (step->kind) {
    case GDL_STEP_MATERIAL:
        return step->material;
    case GDL_STEP_MODEL:
        return gdl_model_at(step, cell);
    case GDL_STEP_IMPORTED:
        return gdl_imported_at(reader, step, cell);
    case GDL_STEP_IMAGE:
        return gdl_color_image_at(step, cell);
    case GDL_STEP_SCATTER:
        return scatter_at(reader, step->scatter, cell);
    case GDL_STEP_OVER: {
        CoreMaterialId material = CORE_AIR;
        for (int i = 0; i < step->branch_count && material == CORE_AIR; i++)
            material = gdl_step_at(reader, step->branches[i], cell);
        return material;
    }
    default:
        return gdl_step_at(reader, step->branches[gdl_choose_branch(reader, step, cell)], cell);
    }
}
