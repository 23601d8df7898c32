// Items, NPCs and the player.
#include "gdl/check/check.h"

enum { DEFAULT_COLOR = 0x00ffff };

static int32_t read_side(GdlLoader *loader, const GdlProperties *properties, const char *key) {
    const GdlValue *value = gdl_read_value(loader, properties, key, GDL_TYPE_NUMBER);
    if (!value) return 1;
    double side = gdl_value_number(value);
    if (side == floor(side) && side >= 1 && side <= GDL_MAX_APPEARANCE_SIDE) return (int32_t)side;
    gdl_error(loader, value->place, "\"%s\" must be a whole number from 1 to %d", key,
              GDL_MAX_APPEARANCE_SIDE);
    return 1;
}

static CoreVec3 read_center(GdlLoader *loader, const GdlProperties *properties, CoreVec3 fallback) {
    const GdlValue *value = gdl_read_value(loader, properties, "Center", GDL_TYPE_POSITION);
    return value ? value->position : fallback;
}

// Returns the cells and their count, or NULL for a chunk with a stray character.
static const bool *read_digits(GdlLoader *loader, const GdlValue *chunk, int *count) {
    bool *solid = gdl_allocate(loader, strlen(chunk->string), sizeof *solid);
    GdlPlace place = {chunk->place.line, chunk->place.column + 1};
    for (const char *at = chunk->string; *at; place = gdl_place_after(place, core_text_next(&at))) {
        if (*at == '0' || *at == '1') {
            solid[(*count)++] = *at == '1';
        } else if (!strchr(" \t\n", *at)) {
            gdl_error(loader, place,
                      "\"Chunk\" holds only 1 for solid, 0 for air, and white space");
            return NULL;
        }
    }
    return solid;
}

static void check_appearance(GdlLoader *loader, GdlAppearance *appearance, bool is_broken) {
    static const char *const known[] = {"Width", "Height", "Depth", "Color",
                                        "Scale", "Center", "Chunk", NULL};
    const GdlProperties *properties = &appearance->properties;
    gdl_warn_of_unknown_keys(loader, properties, known);
    int errors = loader->error_count;
    for (int axis = 0; axis < 3; axis++)
        appearance->size.at[axis] = read_side(loader, properties, known[axis]);
    bool is_size_sure = !is_broken && loader->error_count == errors;

    const CoreCell size = appearance->size;
    const GdlValue *color = gdl_read_value(loader, properties, "Color", GDL_TYPE_STRING);
    appearance->color = gdl_read_color(loader, color, DEFAULT_COLOR);
    appearance->scale = gdl_read_positive(loader, properties, "Scale", 1);
    appearance->center =
        read_center(loader, properties, core_vec3(size.x / 2.0, size.y / 2.0, size.z / 2.0));

    const GdlValue *chunk = gdl_read_value(loader, properties, "Chunk", GDL_TYPE_STRING);
    int digits = 0, cells = size.x * size.y * size.z;
    if (chunk) appearance->solid = read_digits(loader, chunk, &digits);
    if (chunk && appearance->solid && is_size_sure && digits != cells)
        gdl_error(loader, chunk->place,
                  "\"Chunk\" has %d digit%s, but Width x Height x Depth is %d x %d x %d = %d",
                  digits, digits == 1 ? "" : "s", size.x, size.y, size.z, cells);
}

static void check_camera(GdlLoader *loader, GdlCamera *camera) {
    static const char *const known[] = {"Center", "Facing", NULL};
    static const char *const facings[] = {"Forward", "Player", NULL};
    gdl_warn_of_unknown_keys(loader, &camera->properties, known);
    camera->center = read_center(loader, &camera->properties, core_vec3(0, 0, 0));
    const GdlValue *facing = gdl_read_value(loader, &camera->properties, "Facing", GDL_TYPE_STRING);
    camera->is_third_person = gdl_read_choice(loader, facing, facings) == 1;
}

void gdl_check_object(GdlLoader *loader, GdlEntry *entry) {
    static const char *const known[] = {"Static", NULL};
    const GdlDefinition *definition = &entry->definition;
    GdlObject *object = definition->object;
    check_appearance(loader, &object->appearance, entry->is_broken);
    check_camera(loader, &object->camera);
    gdl_warn_of_miscased_keys(loader, &object->attributes, known);
    object->is_static = gdl_read_bool(loader, &object->attributes, "Static");

    const GdlTree *tree = object->tree.target ? object->tree.target->tree : NULL;
    if (definition->kind == GDL_KIND_NPC && tree && !(tree->first_tick & GDL_RUNNING))
        gdl_warning(loader, object->tree.place,
                    "the tree '%s' ends on its first tick, which removes NPC '%s' at once; "
                    "Decorator(InfiniteLoop()) keeps a tree running",
                    object->tree.text, definition->name);
}
