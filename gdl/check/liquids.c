#include "gdl/check/liquids.h"

#include "gdl/behavior/machine.h"

enum { DEFAULT_FLOWS = 7, DEFAULT_SPEED = 5 };

static const char white_space[] = " \t\n";

// The voxels that a string names. NULL stands for air, and for a mistake.
typedef struct {
    const GdlValue *value; // NULL if the property is missing.
    const GdlDefinition *at[GDL_MAX_MEETINGS];
    int count;
} Voxels;

// A Passable voxel is part of what is built, however it looks.
static bool is_liquid(const GdlLoader *loader, const GdlVoxel *voxel) {
    return voxel->material != CORE_AIR && !voxel->is_passable &&
           core_palette_get(loader->options.palette, voxel->material)->liquid;
}

static const GdlDefinition *find_voxel(GdlLoader *loader, GdlName name, bool must_be_liquid) {
    if (!must_be_liquid && strcmp(name.text, GDL_AIR_NAME) == 0) return NULL;
    const GdlEntry *entry =
        gdl_resolve(loader, &name, 1U << GDL_KIND_VOXEL, must_be_liquid ? NULL : GDL_AIR_NAME);
    if (entry && must_be_liquid && !is_liquid(loader, entry->definition.voxel))
        gdl_error(loader, name.place, "\"Meets\" names liquids, and '%s' is not one", name.text);
    return entry ? &entry->definition : NULL;
}

static Voxels read_voxels(GdlLoader *loader, const GdlProperties *properties, const char *key,
                          bool are_liquids) {
    Voxels voxels = {.value = gdl_read_value(loader, properties, key, GDL_TYPE_STRING)};
    if (!voxels.value) return voxels;
    const GdlPlace place = voxels.value->place;
    for (const char *at = voxels.value->string; *(at += strspn(at, white_space));) {
        if (voxels.count == GDL_MAX_MEETINGS) {
            gdl_error(loader, place, "\"%s\" names at most %d voxels", key, GDL_MAX_MEETINGS);
            break;
        }
        const size_t length = strcspn(at, white_space);
        const GdlName name = {.text = gdl_copy_text(loader, at, length), .place = place};
        voxels.at[voxels.count++] = find_voxel(loader, name, are_liquids);
        at += length;
    }
    return voxels;
}

static Voxels read_products(GdlLoader *loader, const GdlProperties *properties, const char *key,
                            const Voxels *met) {
    const Voxels products = read_voxels(loader, properties, key, false);
    if (products.value && !gdl_find_property(properties, "Meets"))
        gdl_error(loader, products.value->place, "\"%s\" needs \"Meets\", to say when", key);
    else if (products.value && met->value && products.count != met->count)
        gdl_error(loader, products.value->place,
                  "\"%s\" must name as many voxels as \"Meets\", which is %d", key, met->count);
    return products;
}

static CoreMaterialId material_of(const GdlDefinition *definition) {
    return definition ? definition->voxel->material : CORE_AIR;
}

static void read_meetings(GdlLoader *loader, GdlVoxel *voxel) {
    const GdlProperties *properties = &voxel->properties;
    const Voxels met = read_voxels(loader, properties, "Meets", true);
    const Voxels of_source = read_products(loader, properties, "Becomes", &met);
    const Voxels of_flow = read_products(loader, properties, "FlowBecomes", &met);
    if (!met.value) return;
    if (!gdl_find_property(properties, "Becomes"))
        gdl_error(loader, met.value->place, "\"Meets\" needs \"Becomes\", to say what happens");
    GdlMeeting *meetings = gdl_allocate(loader, GDL_MAX_MEETINGS, sizeof *meetings);
    for (int i = 0; i < met.count; i++) {
        if (met.at[i] && met.at[i]->voxel == voxel)
            gdl_error(loader, met.value->place, "a liquid cannot meet itself");
        meetings[i] = (GdlMeeting){material_of(met.at[i]), material_of(of_source.at[i]),
                                   material_of(of_flow.value ? of_flow.at[i] : of_source.at[i])};
    }
    voxel->liquid.meetings = meetings;
    voxel->liquid.meeting_count = met.count;
}

static int read_flows(GdlLoader *loader, const GdlProperties *properties) {
    const GdlValue *value = gdl_read_value(loader, properties, "Flows", GDL_TYPE_NUMBER);
    const double flows = value ? gdl_value_number(value) : DEFAULT_FLOWS;
    if (!value || (flows == floor(flows) && flows >= 0 && flows <= GDL_MAX_FLOWS))
        return (int)flows;
    gdl_error(loader, value->place, "\"Flows\" must be a whole number from 0 to %d", GDL_MAX_FLOWS);
    return 0;
}

static int read_ticks(GdlLoader *loader, const GdlProperties *properties) {
    const double least = (double)GDL_TICKS_PER_SECOND / GDL_MAX_FLOW_TICKS;
    const GdlValue *value = gdl_read_value(loader, properties, "FlowSpeed", GDL_TYPE_NUMBER);
    const double speed = value ? gdl_value_number(value) : DEFAULT_SPEED;
    if (!value || (speed >= least && speed <= GDL_TICKS_PER_SECOND))
        return (int)round(GDL_TICKS_PER_SECOND / speed);
    gdl_error(loader, value->place, "\"FlowSpeed\" must be from %g to %d cells a second", least,
              GDL_TICKS_PER_SECOND);
    return 1;
}

static void refuse_liquid_keys(GdlLoader *loader, const GdlProperties *properties) {
    static const char *const keys[] = {GDL_LIQUID_KEYS};
    for (size_t i = 0; i < CORE_COUNT(keys); i++) {
        const GdlProperty *property = gdl_find_property(properties, keys[i]);
        if (property)
            gdl_error(loader, property->place,
                      "\"%s\" is for a voxel that has \"Liquid\" = true, and is not \"Passable\"",
                      keys[i]);
    }
}

void gdl_check_liquids(GdlLoader *loader) {
    for (int i = 0, count = 0; i < loader->entry_count && !loader->is_palette_full; i++) {
        const GdlDefinition *definition = &loader->entries[i]->definition;
        if (definition->kind != GDL_KIND_VOXEL) continue;
        GdlVoxel *voxel = definition->voxel;
        if (!is_liquid(loader, voxel)) {
            refuse_liquid_keys(loader, &voxel->properties);
            continue;
        }
        if (count++ == GDL_MAX_LIQUIDS)
            gdl_error(loader, definition->place, "a game has at most %d liquids", GDL_MAX_LIQUIDS);
        voxel->liquid.material = voxel->material;
        voxel->liquid.flows = read_flows(loader, &voxel->properties);
        voxel->liquid.ticks = read_ticks(loader, &voxel->properties);
        read_meetings(loader, voxel);
    }
}
