// Turns the appearances of objects and their parts into models.
#include "gdl/check/check.h"

#define APPEARANCE_KEYS                                                                            \
    "Width", "Height", "Depth", "Color", "Scale", "Center", "Chunk", "Palette", "Fill", "Model",   \
        "Cells"

enum { DEFAULT_COLOR = 0x00ffff, MAX_TURN = 180 };

// The digits of a "Chunk". 0 is air.
static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyz";
static const char white_space[] = " \t\n";

typedef struct {
    CoreMaterialId of_digit[sizeof digits - 1];
    int count; // Air included.
} Colors;

static int32_t read_side(GdlLoader *loader, const GdlProperties *properties, const char *key) {
    const GdlValue *value = gdl_read_value(loader, properties, key, GDL_TYPE_NUMBER);
    if (!value) return 1;
    double side = gdl_value_number(value);
    if (side == floor(side) && side >= 1 && side <= GDL_MAX_APPEARANCE_SIDE) return (int32_t)side;
    gdl_error(loader, value->place, "\"%s\" must be a whole number from 1 to %d", key,
              GDL_MAX_APPEARANCE_SIDE);
    return 1;
}

static bool is_shaped_by_model(const GdlVoxel *voxel) {
    const GdlProperty *shape = voxel ? gdl_find_property(&voxel->properties, "Shape") : NULL;
    return shape && shape->value.type == GDL_TYPE_STRING &&
           strcmp(shape->value.string, core_shape_names[CORE_SHAPE_MODEL]) == 0;
}

// A colour, or the name of a voxel and its pose.
static CoreMaterialId read_palette_word(GdlLoader *loader, const GdlValue *word) {
    const char *name = gdl_copy_text(loader, word->string, strcspn(word->string, ":"));
    GdlEntry *entry = gdl_table_find(loader, gdl_kind_scope(GDL_KIND_VOXEL), name);
    if (!entry) return gdl_color_material(loader, word);
    if (!loader->has_shape_models && is_shaped_by_model(entry->definition.voxel)) {
        gdl_error(loader, word->place, "'%s' is a model itself, so a shape cannot be made of it",
                  name);
        return gdl_color_material(loader, &(GdlValue){GDL_TYPE_STRING, .string = "#888"});
    }
    gdl_check_voxel(loader, entry);
    CorePose pose;
    CoreError error;
    if (!core_pose_parse(word->string, &(size_t){0}, &pose, &error))
        gdl_error(loader, word->place, "%s", error.message);
    return gdl_pose_material(loader, entry->definition.voxel->material, pose, word->place);
}

static Colors read_palette(GdlLoader *loader, const GdlValue *palette) {
    Colors colors = {.count = 1};
    for (const char *at = palette->string; *(at += strspn(at, white_space));) {
        size_t length = strcspn(at, white_space);
        if (colors.count == CORE_COUNT(colors.of_digit)) {
            gdl_error(loader, palette->place, "\"Palette\" has at most %d colours: 1 to 9, a to z",
                      colors.count - 1);
            break;
        }
        GdlValue color = *palette;
        color.string = gdl_copy_text(loader, at, length);
        colors.of_digit[colors.count++] = read_palette_word(loader, &color);
        at += length;
    }
    return colors;
}

// NULL, after an error, once the appearances are too large.
static CoreGrid *create_model(GdlLoader *loader, CoreCell size, GdlPlace place) {
    CoreBox box = {core_cell(0, 0, 0), size};
    loader->appearance_cells += core_box_volume(box);
    if (loader->appearance_cells > GDL_MAX_APPEARANCE_CELLS) {
        gdl_error_once(loader, place, "the appearances have more than %d cells in all",
                       GDL_MAX_APPEARANCE_CELLS);
        return NULL;
    }
    CoreGrid *model = GDL_NEW(loader, CoreGrid);
    *model =
        (CoreGrid){box, gdl_allocate(loader, (size_t)core_box_volume(box), sizeof(CoreMaterialId))};
    return model;
}

// -1 for a chunk with a stray character.
static int count_digits(GdlLoader *loader, const GdlValue *chunk, const Colors *colors) {
    GdlPlace place = gdl_place_after(chunk->place, '"');
    int count = 0;
    for (const char *at = chunk->string; *at; place = gdl_place_after(place, core_text_next(&at))) {
        if (strchr(white_space, *at)) continue;
        count++;
        if (memchr(digits, *at, (size_t)colors->count)) continue;
        if (colors->count == 2)
            gdl_error(loader, place,
                      "\"Chunk\" holds only 1 for solid, 0 for air, and white space");
        else
            gdl_error(loader, place,
                      "with this \"Palette\", \"Chunk\" holds only 0 to %c, and white space",
                      digits[colors->count - 1]);
        return -1;
    }
    return count;
}

static const CoreGrid *read_chunk(GdlLoader *loader, const GdlValue *chunk, const Colors *colors,
                                  CoreCell size, bool is_size_sure) {
    int count = count_digits(loader, chunk, colors), cells = size.x * size.y * size.z;
    if (count >= 0 && count != cells && is_size_sure)
        gdl_error(loader, chunk->place,
                  "\"Chunk\" has %d digit%s, but Width x Height x Depth is %d x %d x %d = %d",
                  count, count == 1 ? "" : "s", size.x, size.y, size.z, cells);
    CoreGrid *model = count == cells ? create_model(loader, size, chunk->place) : NULL;
    const char *at = chunk->string;
    for (int i = 0; model && i < cells; i++) {
        at += strspn(at, white_space);
        CoreCell cell = core_cell(i / size.z / size.y, i / size.z % size.y, i % size.z);
        model->cells[core_grid_index(model, cell)] =
            colors->of_digit[strchr(digits, *at++) - digits];
    }
    return model;
}

// Of the materials that a model's cells have, the first to reach the greatest count.
static CoreMaterialId commonest_material(GdlLoader *loader, const CoreGrid *model) {
    CoreMaterialId *commonest = gdl_table_find(loader, model, "");
    if (commonest) return *commonest;
    commonest = GDL_NEW(loader, CoreMaterialId);
    gdl_table_add(loader, model, "", commonest);
    uint32_t counts[CORE_MAX_MATERIALS] = {0};
    for (size_t i = 0, cells = (size_t)core_box_volume(model->box); i < cells; i++)
        if (model->cells[i] != CORE_AIR && ++counts[model->cells[i]] > counts[*commonest])
            *commonest = model->cells[i];
    return *commonest;
}

// A part with no colours of its own has the whole's "Color", or else the first of its "Palette",
// or else the commonest of its "Model".
static CoreMaterialId main_material(GdlLoader *loader, const GdlAppearance *appearance,
                                    const GdlAppearance *whole, const GdlValue *palette,
                                    GdlPlace place) {
    const GdlProperties *own = &appearance->properties;
    bool has_color =
        gdl_find_property(own, "Color") ||
        (!gdl_find_property(own, "Palette") && gdl_find_property(&whole->properties, "Color"));
    if (!has_color && palette) return read_palette(loader, palette).of_digit[1];
    if (!has_color && whole->model && gdl_find_property(&whole->properties, "Model"))
        return commonest_material(loader, whole->model);
    GdlValue text = {GDL_TYPE_STRING, place,
                     .string = gdl_format(loader, "#%06x", appearance->color)};
    return gdl_color_material(loader, &text);
}

static void read_digits(GdlLoader *loader, GdlAppearance *appearance, const GdlAppearance *whole,
                        const GdlValue *palette, bool is_size_sure) {
    const GdlProperties *properties = &appearance->properties;
    const GdlValue *chunk = gdl_read_value(loader, properties, "Chunk", GDL_TYPE_STRING);
    const GdlValue *fill = gdl_read_value(loader, properties, "Fill", GDL_TYPE_BOOL);
    if (chunk) {
        Colors colors =
            palette
                ? read_palette(loader, palette)
                : (Colors){{CORE_AIR, main_material(loader, appearance, whole, NULL, chunk->place)},
                           2};
        appearance->model = read_chunk(loader, chunk, &colors, appearance->size, is_size_sure);
    } else if (fill && fill->truth) {
        CoreGrid *model = create_model(loader, appearance->size, fill->place);
        CoreMaterialId material = main_material(loader, appearance, whole, palette, fill->place);
        if (model) core_grid_fill(model, model->box, material);
        appearance->model = model;
    }
}

static void read_model(GdlLoader *loader, GdlAppearance *appearance, const GdlValue *path) {
    const GdlProperty *cells = gdl_find_property(&appearance->properties, "Cells");
    GdlProperty only = cells ? *cells : (GdlProperty){0};
    const CoreGrid *model = gdl_load_model(loader, path, &(GdlProperties){&only, cells != NULL});
    if (core_box_is_empty(model->box)) return;
    appearance->model = model;
    appearance->size = model->box.high;
}

// What a part leaves out, it has from the whole. Its own "Color" outranks the whole's "Palette".
static void read_appearance(GdlLoader *loader, GdlAppearance *appearance,
                            const GdlAppearance *whole, bool is_broken) {
    static const char *const keys[] = {APPEARANCE_KEYS};
    const GdlProperties *properties = &appearance->properties;
    int faults = loader->fault_count;
    for (int axis = 0; axis < 3; axis++)
        appearance->size.at[axis] = read_side(loader, properties, keys[axis]);
    bool is_size_sure = !is_broken && loader->fault_count == faults;

    const GdlValue *color = gdl_read_value(loader, properties, "Color", GDL_TYPE_STRING);
    const GdlValue *palette = gdl_read_value(loader, properties, "Palette", GDL_TYPE_STRING);
    const GdlProperty *shared = gdl_find_property(&whole->properties, "Palette");
    if (!palette && !color && shared && shared->value.type == GDL_TYPE_STRING)
        palette = &shared->value;
    appearance->color = gdl_read_color(loader, color, whole->color);
    appearance->scale = gdl_read_positive(loader, properties, "Scale", whole->scale);

    const GdlValue *path = gdl_read_value(loader, properties, "Model", GDL_TYPE_STRING);
    if (path)
        read_model(loader, appearance, path);
    else
        read_digits(loader, appearance, whole, palette, is_size_sure);
    const CoreCell size = appearance->size;
    appearance->center = gdl_read_position(loader, properties, "Center",
                                           core_vec3(size.x / 2.0, size.y / 2.0, size.z / 2.0));
}

void gdl_check_appearance(GdlLoader *loader, GdlAppearance *appearance, bool is_broken) {
    static const char *const known[] = {APPEARANCE_KEYS, NULL};
    gdl_warn_of_unknown_keys(loader, &appearance->properties, known);
    read_appearance(loader, appearance, &(GdlAppearance){.color = DEFAULT_COLOR, .scale = 1},
                    is_broken);
}

void gdl_read_shape_model(GdlLoader *loader, GdlEntry *voxel) {
    static const char *const keys[] = {GDL_SHAPE_MODEL_KEYS};
    GdlVoxel *syntax = voxel->definition.voxel;
    if (!is_shaped_by_model(syntax)) return;
    GdlAppearance appearance = {0};
    for (size_t i = 0; i < CORE_COUNT(keys); i++) {
        const GdlProperty *property = gdl_find_property(&syntax->properties, keys[i]);
        if (property)
            GDL_APPEND(loader, GdlProperty, appearance.properties.items,
                       appearance.properties.count, *property);
    }
    const int faults = loader->fault_count;
    read_appearance(loader, &appearance, &(GdlAppearance){.scale = 1}, voxel->is_broken);
    syntax->model = appearance.model;
    if (!syntax->model && loader->fault_count == faults && !voxel->is_broken)
        gdl_error(loader, gdl_find_property(&syntax->properties, "Shape")->value.place,
                  "this shape needs cells: a \"Chunk\", or a \"Model\" that names a .vox file");
}

void gdl_check_part(GdlLoader *loader, GdlPart *part, const GdlAppearance *whole, bool is_broken) {
    static const char *const known[] = {APPEARANCE_KEYS, "At",   "Swing", "Nod",
                                        "Sway",          "Gaze", NULL};
    const GdlProperties *properties = &part->appearance.properties;
    gdl_warn_of_unknown_keys(loader, properties, known);
    read_appearance(loader, &part->appearance, whole, is_broken);
    part->joint = gdl_read_position(loader, properties, "At", whole->center);
    part->swing = gdl_read_number(loader, properties, "Swing", -MAX_TURN, MAX_TURN, 0);
    part->nod = gdl_read_number(loader, properties, "Nod", -MAX_TURN, MAX_TURN, 0);
    part->sway = gdl_read_number(loader, properties, "Sway", -MAX_TURN, MAX_TURN, 0);
    part->follows_gaze = gdl_read_bool(loader, properties, "Gaze");
}
