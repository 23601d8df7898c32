// Items, NPCs and the player.
#include "gdl/check/check.h"

static void check_camera(GdlLoader *loader, GdlCamera *camera) {
    static const char *const known[] = {"Center", "Facing", NULL};
    static const char *const facings[] = {"Forward", "Player", NULL};
    gdl_warn_of_unknown_keys(loader, &camera->properties, known);
    camera->center = gdl_read_position(loader, &camera->properties, "Center", core_vec3(0, 0, 0));
    const GdlValue *facing = gdl_read_value(loader, &camera->properties, "Facing", GDL_TYPE_STRING);
    camera->is_third_person = gdl_read_choice(loader, facing, facings) == 1;
}

void gdl_check_attribute_count(GdlLoader *loader, GdlProperties *attributes) {
    if (attributes->count <= GDL_MAX_ATTRIBUTES) return;
    gdl_error(loader, attributes->items[GDL_MAX_ATTRIBUTES].place,
              "an object or a level has at most %d attributes", GDL_MAX_ATTRIBUTES);
    attributes->count = 0; // So that what extends it neither repeats the error nor copies them.
}

static void inherit_properties(GdlLoader *loader, GdlProperties *own, const GdlProperties *base) {
    GdlProperties written = *own;
    for (int i = 0; i < base->count && i < GDL_MAX_ATTRIBUTES; i++)
        if (!gdl_find_property(&written, base->items[i].key))
            GDL_APPEND(loader, GdlProperty, own->items, own->count, base->items[i]);
}

// Parts are copied, since they take their scale and colours from the object that has them.
static void inherit_parts(GdlLoader *loader, GdlObject *object, const GdlObject *base) {
    int written = object->part_count;
    for (int i = 0; i < base->part_count; i++) {
        bool is_replaced = false;
        for (int own = 0; own < written; own++)
            is_replaced |= strcmp(object->parts[own]->name, base->parts[i]->name) == 0;
        if (is_replaced) continue;
        GdlPart *part = GDL_NEW(loader, GdlPart);
        *part = *base->parts[i];
        GDL_APPEND(loader, GdlPart *, object->parts, object->part_count, part);
    }
}

static bool has_own_cells(const GdlProperties *appearance) {
    return gdl_find_property(appearance, "Chunk") || gdl_find_property(appearance, "Model");
}

// In round figures, so that the limit falls at the same place on every machine.
enum { PROPERTY_BYTES = 128, PART_BYTES = 256, MEMBER_BYTES = 32 };

static size_t bytes_within(const GdlValue *value) {
    size_t bytes = value->type == GDL_TYPE_STRING ? strlen(value->string) : 0;
    for (int i = 0; value->type & GDL_TYPE_COLLECTION && i < value->count; i++)
        bytes += MEMBER_BYTES + bytes_within(&value->members[i]);
    return bytes;
}

static size_t bytes_of(const GdlProperties *properties) {
    size_t bytes = 0;
    for (int i = 0; i < properties->count; i++) {
        const GdlProperty *property = &properties->items[i];
        bytes += PROPERTY_BYTES + strlen(property->key) + bytes_within(&property->value);
    }
    return bytes;
}

static bool has_inherited_too_much(const GdlLoader *loader) {
    return loader->inherited_bytes > GDL_MAX_INHERITED_BYTES;
}

static bool may_inherit(GdlLoader *loader, const GdlName *base, size_t bytes) {
    loader->inherited_bytes += bytes;
    if (!has_inherited_too_much(loader)) return true;
    gdl_error(loader, base->place, "with each Extends written out, the %s take more than %d MB",
              base->target->kind == GDL_KIND_DATA ? "definitions" : "objects",
              GDL_MAX_INHERITED_BYTES >> 20);
    return false;
}

bool gdl_inherit_attributes(GdlLoader *loader, const GdlName *base, GdlProperties *own,
                            const GdlProperties *inherited) {
    if (has_inherited_too_much(loader) || !may_inherit(loader, base, bytes_of(inherited)))
        return false;
    inherit_properties(loader, own, inherited);
    return true;
}

static size_t bytes_of_looks(const GdlObject *object) {
    size_t bytes = bytes_of(&object->appearance.properties);
    for (int i = 0; i < object->part_count; i++)
        bytes += PART_BYTES + bytes_of(&object->parts[i]->appearance.properties);
    return bytes;
}

static void inherit(GdlLoader *loader, GdlObject *object, const GdlObject *base) {
    if (!object->tree.text) object->tree = base->tree;
    object->ancestor_count = base->ancestor_count + 1;
    if (base->ancestor_count == GDL_MAX_ANCESTORS)
        gdl_error(loader, object->base.place, "a chain of Extends is at most %d long",
                  GDL_MAX_ANCESTORS);
    if (!gdl_inherit_attributes(loader, &object->base, &object->attributes, &base->attributes) ||
        has_own_cells(&object->appearance.properties) ||
        !may_inherit(loader, &object->base, bytes_of_looks(base)))
        return;
    inherit_properties(loader, &object->appearance.properties, &base->appearance.properties);
    inherit_parts(loader, object, base);
}

static void check_parts(GdlLoader *loader, const GdlEntry *entry) {
    GdlObject *object = entry->definition.object;
    if (object->part_count > GDL_MAX_PARTS) {
        gdl_error(loader, entry->definition.place, "an object has at most %d parts", GDL_MAX_PARTS);
        object->part_count = 0;
    }
    for (int i = 0; i < object->part_count; i++)
        gdl_check_part(loader, object->parts[i], &object->appearance, entry->is_broken);
}

static const char part_scope = 0;

void gdl_declare_parts(GdlLoader *loader, const GdlObject *object) {
    for (int i = 0; i < object->part_count; i++)
        if (!gdl_table_add(loader, &part_scope, object->parts[i]->name, loader))
            GDL_APPEND(loader, const char *, loader->part_names, loader->part_name_count,
                       object->parts[i]->name);
}

// A tree that many kinds share may pose a part that only some have, and the library's that none
// has.
void gdl_check_part_name(GdlLoader *loader, const GdlValue *name) {
    if (!name->string[0] || loader->files[name->place.file].is_library ||
        gdl_table_find(loader, &part_scope, name->string))
        return;
    CoreSuggestion suggestion = {.typed = name->string};
    for (int i = 0; i < loader->part_name_count; i++)
        if (!gdl_offer_name(loader, &suggestion, loader->part_names[i])) break;
    gdl_warning(loader, name->place, "no object has a part named \"%s\"%s",
                gdl_shown(loader, name->string), gdl_suggest(loader, &suggestion));
}

// A colour is of use with no cells only to parts, and to what extends the object.
void gdl_check_visibility(GdlLoader *loader, const GdlEntry *entry) {
    const GdlObject *object = entry->definition.object;
    const GdlProperties *appearance = &object->appearance.properties;
    const GdlProperty *color = gdl_find_property(appearance, "Color");
    if (!color) color = gdl_find_property(appearance, "Palette");
    if (!color || loader->error_count > 0 || entry->is_used || object->part_count > 0 ||
        entry->definition.kind == GDL_KIND_PLAYER || has_own_cells(appearance) ||
        gdl_find_property(appearance, "Fill"))
        return;
    gdl_warning(loader, color->place,
                "'%s' has a colour but no cells, so it is invisible; add \"Fill\" = true or a "
                "\"Chunk\"",
                entry->definition.name);
}

static void check_mind(GdlLoader *loader, const GdlDefinition *definition) {
    const GdlName *name = &definition->object->tree;
    const GdlTree *tree = name->target ? name->target->tree : NULL;
    if (tree && name->target->parameter_count > 0)
        gdl_error(loader, name->place,
                  "the tree '%s' has parameters; name a tree that gives them with Link %s(...)",
                  name->text, name->text);
    else if (tree && definition->kind == GDL_KIND_NPC && !(tree->first_tick & GDL_RUNNING))
        gdl_warning(loader, name->place,
                    "the tree '%s' ends on its first tick, which removes NPC '%s' at once; "
                    "Decorator(InfiniteLoop()) keeps a tree running",
                    name->text, definition->name);
}

void gdl_check_object(GdlLoader *loader, GdlEntry *entry) {
    GdlObject *object = entry->definition.object;
    gdl_check_attributes(loader, &object->attributes, false);
    if (object->base.target) inherit(loader, object, object->base.target->object);
    gdl_check_attribute_count(loader, &object->attributes);
    for (int i = 0; i < object->attributes.count; i++)
        gdl_load_named_files(loader, &object->attributes.items[i].value);
    gdl_check_appearance(loader, &object->appearance, entry->is_broken);
    check_parts(loader, entry);
    if (object->slot_count > GDL_MAX_SLOTS)
        gdl_error(loader, object->inventory[GDL_MAX_SLOTS]->item.place,
                  "an inventory has at most %d slots", GDL_MAX_SLOTS);
    check_camera(loader, &object->camera);
    object->is_static = gdl_read_bool(loader, &object->attributes, "Static");
    check_mind(loader, &entry->definition);
}
