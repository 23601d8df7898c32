// Height maps and volume maps.
#include "gdl/check/check.h"
#include "gdl/parse/parser.h"

typedef struct {
    const char *keyword;
    GdlMapKind kind;
    enum { HEIGHT = 1, VOLUME = 2, BOTH = HEIGHT | VOLUME } serves;
} MapForm;

static const MapForm forms[] = {
    {"Noise", GDL_MAP_NOISE, BOTH},
    {"Plane", GDL_MAP_CONSTANT, HEIGHT},
    {"Constant", GDL_MAP_CONSTANT, BOTH},
    {"Add", GDL_MAP_ADD, BOTH},
    {"Multiply", GDL_MAP_MULTIPLY, BOTH},
    {"Min", GDL_MAP_MIN, BOTH},
    {"Max", GDL_MAP_MAX, BOTH},
    {"Ridge", GDL_MAP_RIDGE, BOTH},
    {"Curve", GDL_MAP_CURVE, BOTH},
    {"Offset", GDL_MAP_OFFSET, BOTH},
    {"Slope", GDL_MAP_SLOPE, HEIGHT},
    {"Depth", GDL_MAP_DEPTH, VOLUME},
    {"Column", GDL_MAP_COLUMN, VOLUME},
    {"Heightmap", GDL_MAP_REFERENCE, HEIGHT},
    {"Volumemap", GDL_MAP_REFERENCE, VOLUME},
    {"Image", GDL_MAP_IMAGE, HEIGHT},
};

static const MapForm *parse_form(GdlParser *parser, bool is_volume) {
    const char *keywords[CORE_COUNT(forms) + 1] = {0};
    const MapForm *allowed[CORE_COUNT(forms)] = {0};
    for (size_t i = 0, count = 0; i < CORE_COUNT(forms); i++) {
        if (forms[i].serves & (is_volume ? VOLUME : HEIGHT)) {
            allowed[count] = &forms[i];
            keywords[count++] = forms[i].keyword;
        } else if (gdl_at(parser, forms[i].keyword) && !gdl_at_definition(parser)) {
            const char *complaint = is_volume ? "makes a height map, but a volume map is needed; "
                                                "Column(...) or Depth(...) turns it into one"
                                              : "makes a volume map, but a height map is needed";
            gdl_fail(parser, gdl_here(parser),
                     gdl_format(parser->loader, "%s %s", forms[i].keyword, complaint));
        }
    }
    gdl_reject_bare_name(parser, keywords, is_volume ? GDL_KIND_VOLUMEMAP : GDL_KIND_HEIGHTMAP);
    int index = gdl_parse_keyword(parser, keywords, is_volume ? "a volume map" : "a height map");
    return index < 0 ? NULL : allowed[index];
}

static void parse_operand(GdlParser *parser, GdlMap *map, bool is_volume) {
    GDL_APPEND(parser->loader, const GdlMap *, map->operands, map->operand_count,
               gdl_parse_map(parser, is_volume));
}

// The commas of a Noise.
typedef struct {
    int spaced, joining;
    bool joins_tenths; // One has a single digit after it.
    bool is_last_joining;
} Commas;

static void note_comma(const GdlParser *parser, Commas *commas) {
    if (!gdl_at(parser, ",")) return;
    commas->is_last_joining = gdl_at_decimal_comma(parser);
    commas->joining += commas->is_last_joining;
    commas->joins_tenths |= commas->is_last_joining && parser->tokens[1].length == 1;
    commas->spaced += gdl_at_spaced_comma(parser);
}

// "(64, 1,5)" fits the long form. What shows that 1.5 may be meant is uneven spaces, or else
// features far longer one way than the other.
static bool may_be_short_form(Commas commas, const double *numbers, int count) {
    enum { ODD_STRETCH = 4 };
    if (count == 2 || commas.joining < count - 2) return false;
    double x = fabs(numbers[0]), z = fabs(numbers[count - 2]);
    return (commas.spaced && (commas.is_last_joining || commas.joins_tenths)) ||
           fmax(x, z) > ODD_STRETCH * fmin(x, z);
}

static void parse_noise(GdlParser *parser, GdlMap *map) {
    const int longest = map->is_volume ? 4 : 3, split_numbers = parser->split_numbers;
    const char *sizes = map->is_volume ? "sx, sy, sz" : "sx, sz";
    double numbers[4] = {0};
    int count = 0;
    Commas commas = {0};
    do {
        double number = gdl_parse_number(parser);
        note_comma(parser, &commas);
        if (count < longest) numbers[count] = number;
        count++;
    } while (gdl_accept(parser, ","));
    if (!gdl_at(parser, ")")) {
        gdl_fail_expecting(parser, "',' or ')'");
    } else if (count != 2 && count != longest) {
        gdl_error(parser->loader, map->place,
                  "Noise in a %s takes (size, weight) or (%s, weight)%s",
                  map->is_volume ? "volume map" : "height map", sizes,
                  commas.joining ? "; " CORE_TEXT_DECIMAL_ADVICE : "");
    } else {
        if (parser->split_numbers == split_numbers && may_be_short_form(commas, numbers, count))
            gdl_warning(parser->loader, map->place,
                        "this Noise is read as (%s, weight). If that is meant, put a space after "
                        "each comma; " CORE_TEXT_DECIMAL_ADVICE,
                        sizes);
        map->number = numbers[count - 1];
        double size_y = numbers[count == 2 ? 0 : 1];
        map->vector = core_vec3(numbers[0], map->is_volume ? size_y : 1, numbers[count - 2]);
    }
}

static void parse_curve_point(GdlParser *parser, GdlMap *map) {
    int mistakes = parser->mistakes;
    if (!gdl_at(parser, "(")) gdl_fail_expecting(parser, "a point (from, to)");
    GdlGroup group = gdl_open(parser);
    GdlPlace place = gdl_here(parser);
    GdlCurvePoint point = {.from = gdl_parse_number(parser)};
    gdl_expect(parser, ",");
    point.to = gdl_parse_number(parser);
    gdl_close(parser, group);
    if (parser->mistakes != mistakes) return;
    if (map->point_count && point.from <= map->points[map->point_count - 1].from)
        gdl_error(parser->loader, place,
                  "each point of a Curve must start higher than the one before it");
    GDL_APPEND(parser->loader, GdlCurvePoint, map->points, map->point_count, point);
}

static void parse_image(GdlParser *parser, GdlMap *map) {
    GdlValue path = gdl_parse_string(parser, "the path of a PNG file, in double quotes");
    GdlProperties import = gdl_parse_import(parser);
    if (path.string) gdl_load_height_image(parser->loader, &path, &import, map);
}

static void parse_in_parentheses(GdlParser *parser, GdlMap *map) {
    GdlGroup group = gdl_open(parser);
    switch (map->kind) {
    case GDL_MAP_NOISE:
        parse_noise(parser, map);
        break;
    case GDL_MAP_IMAGE:
        parse_image(parser, map);
        break;
    case GDL_MAP_REFERENCE:
        gdl_parse_use(
            parser, (GdlUse){map->is_volume ? GDL_KIND_VOLUMEMAP : GDL_KIND_HEIGHTMAP, .map = map});
        break;
    case GDL_MAP_CURVE:
        parse_operand(parser, map, map->is_volume);
        do parse_curve_point(parser, map);
        while (gdl_list_continues(parser, group, NULL));
        break;
    case GDL_MAP_RIDGE:
        parse_operand(parser, map, map->is_volume);
        break;
    case GDL_MAP_DEPTH:
    case GDL_MAP_COLUMN:
    case GDL_MAP_SLOPE:
        parse_operand(parser, map, false);
        break;
    default:
        do parse_operand(parser, map, map->is_volume);
        while (gdl_list_continues(parser, group, NULL));
    }
    gdl_close(parser, group);
}

// A sign before a number belongs to the next item of the list.
static void reject_arithmetic(GdlParser *parser) {
    const char *help = gdl_at(parser, "+")   ? "write Add(a b)"
                       : gdl_at(parser, "-") ? "write Add(a Multiply(b Constant -1))"
                       : gdl_at(parser, "*") ? "write Multiply(a b), where Constant 2 is a map too"
                                             : NULL;
    if (help && (gdl_at(parser, "*") || parser->tokens[1].kind == GDL_TOKEN_WORD))
        gdl_fail(parser, gdl_here(parser),
                 gdl_format(parser->loader, "maps have no operators; %s", help));
}

static double parse_constant(GdlParser *parser, const MapForm *form) {
    if (gdl_at(parser, "("))
        gdl_fail(parser, gdl_here(parser),
                 gdl_format(parser->loader, "%s takes its number with no parentheses, as in %s 0",
                            form->keyword, form->keyword));
    return gdl_parse_number(parser);
}

const GdlMap *gdl_parse_map(GdlParser *parser, bool is_volume) {
    GdlPlace place = gdl_here(parser);
    const MapForm *form = parse_form(parser, is_volume);
    if (!form || !gdl_enter(parser)) return NULL;
    GdlMap *map = GDL_NEW(parser->loader, GdlMap);
    *map = (GdlMap){.kind = form->kind, .place = place, .is_volume = is_volume};
    if (map->kind == GDL_MAP_CONSTANT) {
        map->number = parse_constant(parser, form);
    } else if (map->kind == GDL_MAP_OFFSET) {
        map->vector = gdl_parse_offset(parser);
        parse_operand(parser, map, is_volume);
    } else {
        parse_in_parentheses(parser, map);
    }
    reject_arithmetic(parser);
    gdl_leave(parser);
    return map;
}
