// Landscapes. No form needs lookahead: "Heightmap(" is a reference only where a map is expected,
// and a range starts with '(', as no landscape does.
#include "gdl/check/check.h"
#include "gdl/parse/parser.h"

static void parse_branch(GdlParser *parser, GdlLand *land) {
    GDL_APPEND(parser->loader, const GdlLand *, land->branches, land->branch_count,
               gdl_parse_land(parser));
}

static void parse_two_branches(GdlParser *parser, GdlLand *land) {
    parse_branch(parser, land);
    parse_branch(parser, land);
}

static void parse_branches(GdlParser *parser, GdlLand *land, GdlGroup group) {
    do parse_branch(parser, land);
    while (gdl_list_continues(parser, group, NULL));
}

static double parse_number_within(GdlParser *parser, const char *what, double low, double high) {
    GdlPlace place = gdl_here(parser);
    double number = gdl_parse_number(parser);
    if (!parser->is_lost) gdl_check_within(parser->loader, place, what, number, low, high);
    return number;
}

static CoreVec3 parse_whole_cells(GdlParser *parser, CoreVec3 (*parse)(GdlParser *)) {
    GdlPlace place = gdl_here(parser);
    CoreVec3 cells = parse(parser);
    if (cells.x != floor(cells.x) || cells.y != floor(cells.y) || cells.z != floor(cells.z))
        gdl_error(parser->loader, place, "this counts cells, so it must be in whole numbers");
    return cells;
}

// Reads "low, high".
static void parse_limits(GdlParser *parser, GdlLand *land, const GdlMap *map) {
    GdlPlace place = gdl_here(parser);
    GdlRange range = {.low = gdl_parse_number(parser), .map = map};
    gdl_expect(parser, ",");
    range.high = gdl_parse_number(parser);
    if (range.low > range.high && !parser->is_lost)
        gdl_warning(parser->loader, place, "this range never matches; put its lower end first");
    GDL_APPEND(parser->loader, GdlRange, land->ranges, land->range_count, range);
}

static void parse_ranges(GdlParser *parser, GdlLand *land, GdlGroup outer, bool is_volume) {
    land->map = gdl_parse_map(parser, is_volume);
    if (!gdl_at(parser, "(")) gdl_fail_expecting(parser, "a range (low, high, landscape)");
    while (gdl_list_continues(parser, outer, NULL) && gdl_at(parser, "(")) {
        GdlGroup group = gdl_open(parser);
        parse_limits(parser, land, NULL);
        gdl_expect(parser, ",");
        parse_branch(parser, land);
        gdl_close(parser, group);
    }
    if (gdl_at(parser, ")")) gdl_fail_expecting(parser, "a default landscape after the ranges");
    parse_branch(parser, land);
}

static void parse_seed(GdlParser *parser, GdlSeed *seed) {
    GdlGroup group = gdl_open(parser);
    do GDL_APPEND(parser->loader, int64_t, seed->numbers, seed->count, gdl_parse_integer(parser));
    while (gdl_list_continues(parser, group, NULL));
    gdl_close(parser, group);
}

static void parse_scatter(GdlParser *parser, GdlLand *land, GdlGroup outer) {
    land->map = gdl_parse_map(parser, false);
    GdlPlace spacing = gdl_here(parser);
    land->number = parse_number_within(parser, "the spacing", 1, -(double)CORE_WORLD_MIN);
    if (land->number > 1 && land->number != floor(land->number))
        gdl_error(parser->loader, spacing, "the spacing must be a whole number");
    land->chance = parse_number_within(parser, "the chance", 0, 1);
    land->seed = GDL_NEW(parser->loader, GdlSeed);
    land->states_seed = gdl_accept(parser, "Seed");
    if (land->states_seed) parse_seed(parser, land->seed);
    while (gdl_accept(parser, "Where")) {
        GdlGroup group = gdl_open(parser);
        parse_limits(parser, land, gdl_parse_map(parser, false));
        gdl_close(parser, group);
    }
    if (gdl_at(parser, "Seed") && gdl_token_is(&parser->tokens[1], "("))
        gdl_fail(parser, gdl_here(parser), "a Scatter has one Seed, straight after its chance");
    parse_branches(parser, land, outer);
}

// "Bed(map)" stands for a liquid of Heightmap(map AirVoxel liquid), which leaves caves dry.
static void parse_sea(GdlParser *parser, GdlLand *land) {
    const GdlLand *liquid = gdl_parse_land(parser);
    const GdlPlace place = gdl_here(parser);
    if (gdl_token_is(&parser->tokens[1], "(") && gdl_accept(parser, "Bed")) {
        GdlLand *air = GDL_NEW(parser->loader, GdlLand), *bed = GDL_NEW(parser->loader, GdlLand);
        *air = (GdlLand){GDL_LAND_MATERIAL, .place = place};
        *bed = (GdlLand){GDL_LAND_HEIGHTMAP, .place = place};
        GdlGroup group = gdl_open(parser);
        bed->map = gdl_parse_map(parser, false);
        gdl_close(parser, group);
        GDL_APPEND(parser->loader, const GdlLand *, bed->branches, bed->branch_count, air);
        GDL_APPEND(parser->loader, const GdlLand *, bed->branches, bed->branch_count, liquid);
        liquid = bed;
    }
    GDL_APPEND(parser->loader, const GdlLand *, land->branches, land->branch_count, liquid);
    parse_branch(parser, land);
}

static void parse_model(GdlParser *parser, GdlLand *land) {
    GdlValue path = gdl_parse_string(parser, "the path of a .vox file, in double quotes");
    GdlProperties import = gdl_parse_import(parser);
    if (path.string) gdl_load_land_model(parser->loader, &path, &import, land);
    land->positions[0] = parse_whole_cells(parser, gdl_parse_world_position);
    parse_branch(parser, land);
}

static void parse_image(GdlParser *parser, GdlLand *land) {
    GdlValue path = gdl_parse_string(parser, "the path of a picture, in double quotes");
    GdlProperties import = gdl_parse_import(parser);
    if (path.string) gdl_load_color_image(parser->loader, &path, &import, land);
}

static void parse_pose(GdlParser *parser, GdlLand *land) {
    for (const char *text = ""; gdl_at_colon(parser);) {
        gdl_advance(parser);
        if (!gdl_at_kind(parser, GDL_TOKEN_WORD) && !gdl_at_kind(parser, GDL_TOKEN_INT)) {
            gdl_fail_expecting(parser, "a direction, a tilt or a height, as in Oak:east:flipped");
            return;
        }
        const GdlToken word = gdl_advance(parser);
        text = gdl_format(parser->loader, "%s:%s", text, gdl_token_text(parser, &word));
        CoreError error;
        if (!core_pose_parse(text, &(size_t){0}, &land->pose, &error))
            gdl_fail(parser, word.place, error.message);
    }
}

typedef enum {
    HEIGHTMAP,
    AREAMAP,
    VOLUMEMAP,
    BOX,
    SPHERE,
    MODEL,
    OFFSET,
    OVER,
    SEA,
    SCATTER,
    LANDSCAPE,
    VOXEL,
    AIR,
    NPC,
    ITEM,
    IMAGE,
    FORM_COUNT
} Form;

static const struct {
    const char *keyword;
    GdlLandKind kind;
} forms[FORM_COUNT] = {
    [HEIGHTMAP] = {"Heightmap", GDL_LAND_HEIGHTMAP},
    [AREAMAP] = {"Areamap", GDL_LAND_RANGES},
    [VOLUMEMAP] = {"Volumemap", GDL_LAND_RANGES},
    [BOX] = {"Box", GDL_LAND_BOX},
    [SPHERE] = {"Sphere", GDL_LAND_SPHERE},
    [MODEL] = {"Model", GDL_LAND_MODEL},
    [OFFSET] = {"Offset", GDL_LAND_OFFSET},
    [OVER] = {"Over", GDL_LAND_OVER},
    [SEA] = {"Sea", GDL_LAND_SEA},
    [SCATTER] = {"Scatter", GDL_LAND_SCATTER},
    [LANDSCAPE] = {"Landscape", GDL_LAND_REFERENCE},
    [VOXEL] = {"Voxel", GDL_LAND_MATERIAL},
    [AIR] = {"AirVoxel", GDL_LAND_MATERIAL},
    [NPC] = {"NPC", GDL_LAND_SPAWN},
    [ITEM] = {"Item", GDL_LAND_SPAWN},
    [IMAGE] = {"Image", GDL_LAND_IMAGE},
};

static void parse_in_parentheses(GdlParser *parser, GdlLand *land, Form form) {
    GdlGroup group = gdl_open(parser);
    switch (form) {
    case HEIGHTMAP:
        land->map = gdl_parse_map(parser, false);
        parse_two_branches(parser, land);
        break;
    case AREAMAP:
    case VOLUMEMAP:
        parse_ranges(parser, land, group, form == VOLUMEMAP);
        break;
    case BOX:
        land->positions[0] = gdl_parse_world_position(parser);
        land->positions[1] = gdl_parse_world_position(parser);
        parse_two_branches(parser, land);
        break;
    case SPHERE:
        land->positions[0] = gdl_parse_world_position(parser);
        land->number = parse_number_within(parser, "the radius", 0, ldexp(1, CORE_WORLD_LEVEL));
        parse_two_branches(parser, land);
        break;
    case MODEL:
        parse_model(parser, land);
        break;
    case IMAGE:
        parse_image(parser, land);
        break;
    case OVER:
        parse_branches(parser, land, group);
        break;
    case SEA:
        land->number =
            parse_number_within(parser, "the sea's level", CORE_WORLD_MIN, CORE_WORLD_MAX + 1.0);
        parse_sea(parser, land);
        break;
    case SCATTER:
        parse_scatter(parser, land, group);
        break;
    default: { // The keyword is that of the kind of definition which it names.
        GdlKind kind = form == LANDSCAPE ? GDL_KIND_LANDSCAPE
                       : form == VOXEL   ? GDL_KIND_VOXEL
                       : form == NPC     ? GDL_KIND_NPC
                                         : GDL_KIND_ITEM;
        gdl_parse_use(parser, (GdlUse){kind, .land = land});
        if (form == VOXEL) parse_pose(parser, land);
    }
    }
    gdl_close(parser, group);
}

static void parse_form(GdlParser *parser, GdlLand *land) {
    const char *keywords[FORM_COUNT + 1] = {0};
    for (int i = 0; i < FORM_COUNT; i++) keywords[i] = forms[i].keyword;
    gdl_reject_bare_name(parser, keywords, GDL_KIND_VOXEL);
    gdl_reject_bare_name(parser, keywords, GDL_KIND_LANDSCAPE);
    int form = gdl_parse_keyword(parser, keywords, "a landscape");
    if (form < 0) return;
    land->kind = forms[form].kind;
    if (form == OFFSET) {
        land->positions[0] = parse_whole_cells(parser, gdl_parse_offset);
        parse_branch(parser, land);
    } else if (form != AIR) {
        parse_in_parentheses(parser, land, (Form)form);
    }
}

const GdlLand *gdl_parse_land(GdlParser *parser) {
    if (!gdl_enter(parser)) return NULL;
    GdlLand *land = GDL_NEW(parser->loader, GdlLand);
    *land = (GdlLand){.kind = GDL_LAND_MATERIAL, .place = gdl_here(parser)};
    if (gdl_at_kind(parser, GDL_TOKEN_STRING)) {
        GdlValue color = gdl_parse_string(parser, "a colour");
        land->material = gdl_color_material(parser->loader, &color);
    } else {
        parse_form(parser, land);
    }
    gdl_leave(parser);
    return land;
}
