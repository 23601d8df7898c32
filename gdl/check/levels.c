// Levels, written or implied.
#include "core/cells/light.h"
#include "gdl/check/check.h"

enum { DEFAULT_GRAVITY = 20, DEFAULT_SUN_AZIMUTH = 235, DEFAULT_SUN_ELEVATION = 38 };

static void read_view(GdlLoader *loader, const GdlProperties *attributes, GdlLevel *level) {
    level->yaw = gdl_read_number(loader, attributes, "Yaw", -GDL_MAX_REAL, GDL_MAX_REAL, 0);
    level->pitch = gdl_read_number(loader, attributes, "Pitch", -90, 90, 0);
    level->sun_azimuth = gdl_read_number(loader, attributes, "SunAzimuth", -GDL_MAX_REAL,
                                         GDL_MAX_REAL, DEFAULT_SUN_AZIMUTH);
    level->sun_elevation =
        gdl_read_number(loader, attributes, "SunElevation", -90, 90, DEFAULT_SUN_ELEVATION);
    level->hour = gdl_read_number(loader, attributes, "Hour", 0, 24, NAN);
    level->ambient = gdl_read_number(loader, attributes, "Ambient", 0, 1, CORE_DEFAULT_AMBIENT);
    level->is_airless = gdl_read_bool(loader, attributes, "Airless");
    const GdlProperty *length = gdl_find_property(attributes, "DayLength");
    if (gdl_read_number(loader, attributes, "DayLength", 0, GDL_MAX_REAL, 0) > 0 &&
        isnan(level->hour))
        gdl_warning(loader, length->value.place,
                    "the clock stands still without an \"Hour\" to start from");
}

static void add_level(GdlLoader *loader, const GdlEntry *entry, GdlLevel level) {
    if (loader->level_count == GDL_MAX_LEVELS)
        gdl_error(loader, entry->definition.place, "a game has at most %d levels%s", GDL_MAX_LEVELS,
                  entry->definition.kind == GDL_KIND_LEVEL
                      ? ""
                      : ", and with no Level each unused Landscape is one");
    GDL_APPEND(loader, GdlLevel, loader->levels, loader->level_count, level);
}

void gdl_check_level(GdlLoader *loader, GdlEntry *entry) {
    const GdlDefinition *definition = &entry->definition;
    GdlLevelSyntax *syntax = definition->level;
    if (!syntax->landscape.text && !entry->is_broken)
        gdl_error(loader, definition->place, "Level '%s' needs a field 'Landscape = NAME'",
                  definition->name);
    gdl_check_attributes(loader, &syntax->attributes, true);
    syntax->gravity = gdl_read_number(loader, &syntax->attributes, "Gravity", -GDL_MAX_REAL,
                                      GDL_MAX_REAL, DEFAULT_GRAVITY);
    gdl_read_bool(loader, &syntax->attributes, "Collapse");
    gdl_check_attribute_count(loader, &syntax->attributes);
    for (int i = 0; i < syntax->attributes.count; i++)
        gdl_load_named_files(loader, &syntax->attributes.items[i].value);
    GdlLevel level = {
        .name = definition->name,
        .landscape = syntax->landscape.target ? syntax->landscape.target->land : NULL,
        .has_spawn_point = syntax->spawn_point.type == GDL_TYPE_POSITION,
        .spawn_point = syntax->spawn_point.position,
    };
    read_view(loader, &syntax->attributes, &level);
    add_level(loader, entry, level);
}

void gdl_add_default_levels(GdlLoader *loader) {
    for (int i = loader->entry_count - 1; i >= 0; i--) {
        const GdlEntry *entry = loader->entries[i];
        if (entry->definition.kind != GDL_KIND_LANDSCAPE || entry->is_used) continue;
        GdlLevel level = {.name = entry->definition.name, .landscape = entry->definition.land};
        read_view(loader, &(GdlProperties){0}, &level);
        add_level(loader, entry, level);
    }
}
