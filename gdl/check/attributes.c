// Attributes have no definitions, so a slip in a name shows as one that is only read or only
// written, and is a letter away from one that is in use.
#include "gdl/check/attributes.h"

#include "core/cells/light.h"
#include "gdl/check/check.h"

#define FLAG (GDL_TYPE_BOOL | GDL_TYPE_NUMBER)

// `types` is what the engine can use; empty if it reads only the definition.
typedef struct {
    const char *name;
    GdlTypes types;
    double most; // If not 0, the engine holds a number between 0 and this.
    bool is_color;
    bool has_own_check; // Of its value in a definition.
} EngineAttribute;

static const EngineAttribute of_objects[] = {
    {"Static", .types = FLAG, .has_own_check = true},
    {"Ghost", .types = FLAG},
    {"Climbs", .types = FLAG},
    {"StepHeight", .types = GDL_TYPE_NUMBER, .most = GDL_MAX_STEP_HEIGHT},
    {"Hidden", .types = FLAG},
    {"Aimable", .types = FLAG},
    {"Passage", .types = FLAG | GDL_TYPE_STRING},
    {"AlwaysAwake", .types = FLAG},
    {"Weight", .types = GDL_TYPE_NUMBER},
    {"Mass", .types = GDL_TYPE_NUMBER},
    {"Buoyancy", .types = GDL_TYPE_NUMBER},
    {"Reach", .types = GDL_TYPE_NUMBER},
    {"Hand", .types = GDL_TYPE_STRING | GDL_TYPE_NUMBER},
    {"Slots", .types = GDL_TYPE_NUMBER, .most = GDL_MAX_STACK_SLOTS},
    {"StackSize", .types = GDL_TYPE_NUMBER, .most = GDL_MAX_STACK_SIZE},
    {.name = GDL_MUSIC_ATTRIBUTE},
    {"Grip", .types = GDL_TYPE_POSITION},
    {"Light", .types = GDL_TYPE_NUMBER, .most = CORE_MAX_LIGHT_RANGE},
    {"LightPower", .types = GDL_TYPE_NUMBER, .most = GDL_MAX_LIGHT_POWER},
    {"LightColor", .types = GDL_TYPE_STRING, .is_color = true},
    {"LightOffset", .types = GDL_TYPE_POSITION},
    {0},
};

static const EngineAttribute of_levels[] = {
    {"Gravity", .types = GDL_TYPE_NUMBER, .has_own_check = true},
    {.name = "Yaw"},
    {.name = "Pitch"},
    {.name = "SunAzimuth"},
    {.name = "SunElevation"},
    {"Collapse", .types = FLAG, .has_own_check = true},
    {"Hour", .types = GDL_TYPE_NUMBER, .has_own_check = true},
    {"DayLength", .types = GDL_TYPE_NUMBER, .has_own_check = true},
    {"Ambient", .types = GDL_TYPE_NUMBER, .has_own_check = true},
    {.name = "Airless"},
    {.name = GDL_MUSIC_ATTRIBUTE},
    {"Effects", .types = FLAG},
    {"WakeDistance", .types = GDL_TYPE_NUMBER},
    {"TickSeconds", .types = GDL_TYPE_NUMBER},
    {"TickDistance", .types = GDL_TYPE_NUMBER, .most = GDL_MAX_TICK_DISTANCE},
    {"SavedAs", .types = GDL_TYPE_STRING},
    {0},
};

typedef struct GdlAttributeName {
    const char *text;
    unsigned uses;    // GdlAttributeUse
    GdlPlace place;   // Of its first use.
    bool is_known;    // To the engine or the library, which have no slips.
    int sources;      // The places that may give it a value.
    bool is_accepted; // By a slot.
} GdlAttributeName;

static const char scope = 0, voxel_scope = 0;

static GdlAttributeName *name_of(GdlLoader *loader, const char *text, GdlPlace place) {
    GdlAttributeName *name = gdl_table_find(loader, &scope, text);
    if (name) return name;
    name = GDL_NEW(loader, GdlAttributeName);
    *name = (GdlAttributeName){.text = text, .place = place};
    gdl_table_add(loader, &scope, text, name);
    return name;
}

void gdl_note_attribute(GdlLoader *loader, const char *text, GdlPlace place, GdlAttributeUse use) {
    GdlAttributeName *name = name_of(loader, text, place);
    if (use != GDL_ATTRIBUTE_SPELT && !(name->uses & ~(unsigned)GDL_ATTRIBUTE_SPELT)) {
        name->place = place;
        GDL_APPEND(loader, GdlAttributeName *, loader->attribute_names,
                   loader->attribute_name_count, name);
    }
    name->uses |= use;
    name->sources += use != GDL_ATTRIBUTE_READ;
    name->is_known |= loader->files[place.file].is_library && use != GDL_ATTRIBUTE_SPELT;
}

void gdl_note_accepted_attribute(GdlLoader *loader, const GdlValue *name) {
    gdl_note_attribute(loader, name->string, name->place, GDL_ATTRIBUTE_READ);
    GdlAttributeName *noted = name_of(loader, name->string, name->place);
    noted->sources--;
    noted->is_accepted = true;
}

static void check_for_engine(GdlLoader *loader, const GdlProperty *property,
                             const EngineAttribute *known) {
    const char *key = property->key;
    while (known->name && !core_text_equal_any_case(key, strlen(key), known->name)) known++;
    if (!known->name) return;
    if (strcmp(key, known->name) != 0) {
        gdl_warning(loader, property->place, "the engine does not read \"%s\"%s", key,
                    gdl_did_you_mean(loader, known->name));
        gdl_note_attribute(loader, key, property->place, GDL_ATTRIBUTE_SPELT); // Said once.
    } else if (known->types && !known->has_own_check && !(property->value.type & known->types)) {
        gdl_warning(loader, property->value.place, "the engine ignores \"%s\" unless it is %s", key,
                    gdl_describe_types(loader, known->types));
    } else if (known->is_color && !core_parse_color(property->value.string, &(uint32_t){0})) {
        gdl_warning(loader, property->value.place,
                    "the engine ignores \"%s\" unless it is \"#RGB\" or \"#RRGGBB\"", key);
    } else {
        gdl_check_range(loader, &property->value, gdl_format(loader, "\"%s\"", key), 0,
                        known->most);
    }
}

GdlAttributeNeeds gdl_attribute_needs(const char *name, bool is_level) {
    const EngineAttribute *known = is_level ? of_levels : of_objects;
    while (known->name && (known->name[0] != name[0] || strcmp(known->name, name) != 0)) known++;
    return (GdlAttributeNeeds){known->types, known->is_color};
}

static void note_strings(GdlLoader *loader, const GdlValue *value) {
    if (value->type == GDL_TYPE_STRING)
        gdl_note_attribute(loader, value->string, value->place, GDL_ATTRIBUTE_SPELT);
    for (int i = 0; value->type & GDL_TYPE_COLLECTION && i < value->count; i++)
        note_strings(loader, &value->members[i]);
}

static void note_written(GdlLoader *loader, const GdlProperty *property) {
    gdl_note_attribute(loader, property->key, property->place, GDL_ATTRIBUTE_WRITTEN);
    note_strings(loader, &property->value);
}

void gdl_note_attributes(GdlLoader *loader, const GdlProperties *attributes) {
    for (int i = 0; i < attributes->count; i++) note_written(loader, &attributes->items[i]);
}

void gdl_check_attributes(GdlLoader *loader, const GdlProperties *attributes, bool is_level) {
    for (int i = 0; i < attributes->count; i++) {
        note_written(loader, &attributes->items[i]);
        check_for_engine(loader, &attributes->items[i], is_level ? of_levels : of_objects);
    }
}

void gdl_note_voxel_attribute(GdlLoader *loader, const char *text) {
    gdl_table_add(loader, &voxel_scope, text, loader);
}

static bool names_voxel(GdlLoader *loader, const char *text) {
    size_t length;
    if (!core_pose_parse(text, &length, &(CorePose){0}, &(CoreError){0})) return false;
    text = gdl_copy_text(loader, text, length);
    return strcmp(text, GDL_AIR_NAME) == 0 || core_parse_color(text, &(uint32_t){0}) ||
           gdl_table_find(loader, gdl_kind_scope(GDL_KIND_VOXEL), text);
}

static const char *inherited_string(const GdlObject *object, const char *key) {
    const GdlDefinition *base = object->base.target;
    const GdlProperty *found = base ? gdl_find_property(&base->object->attributes, key) : NULL;
    return found && found->value.type == GDL_TYPE_STRING ? found->value.string : NULL;
}

// Another kind of object may use the attribute for something else. So a value is taken for a slip
// only if it replaces an inherited voxel, or is near the name of one.
void gdl_check_voxel_attributes(GdlLoader *loader, const GdlObject *object) {
    for (int i = 0; i < object->attributes.count && loader->error_count == 0; i++) {
        const GdlProperty *property = &object->attributes.items[i];
        const GdlValue *value = &property->value;
        if (value->type != GDL_TYPE_STRING ||
            !gdl_table_find(loader, &voxel_scope, property->key) || !value->string[0] ||
            names_voxel(loader, value->string))
            continue;
        const char *inherited = inherited_string(object, property->key);
        if (inherited == value->string) continue; // It was checked where it was written.
        CoreSuggestion suggestion = {.typed = value->string};
        gdl_offer_names(loader, &suggestion, 1U << GDL_KIND_VOXEL);
        if (suggestion.best || (inherited && names_voxel(loader, inherited)))
            gdl_warning(loader, value->place,
                        "\"%s\" is used as a voxel, but no Voxel is named '%s'%s",
                        gdl_shown(loader, property->key), gdl_shown(loader, value->string),
                        gdl_suggest(loader, &suggestion));
    }
}

static void note_engine_attributes(GdlLoader *loader, const EngineAttribute *known) {
    for (; known->name; known++) {
        gdl_note_attribute(loader, known->name, (GdlPlace){0}, GDL_ATTRIBUTE_READ);
        name_of(loader, known->name, (GdlPlace){0})->is_known = true;
    }
}

// One that ends in a digit is most likely of a series, whose names are made up in play.
static bool is_suspect(const GdlAttributeName *name) {
    size_t length = strlen(name->text);
    return !name->is_known && length > 0 && !strchr("0123456789", name->text[length - 1]) &&
           (name->uses == GDL_ATTRIBUTE_READ || name->uses == GDL_ATTRIBUTE_WRITTEN);
}

// Of two names that are each other's only match, the one that is read takes the blame.
static CoreSuggestion intended_name(GdlLoader *loader, const GdlAttributeName *slip) {
    CoreSuggestion suggestion = {.typed = slip->text};
    unsigned wanted = GDL_ATTRIBUTE_WRITTEN;
    if (slip->uses == GDL_ATTRIBUTE_WRITTEN) wanted |= GDL_ATTRIBUTE_READ;
    for (int i = 0; i < loader->attribute_name_count; i++) {
        const GdlAttributeName *name = loader->attribute_names[i];
        bool fits = name->is_known || (name->uses & wanted) == wanted;
        if (!gdl_offer_name_alike(loader, &suggestion, fits ? name->text : NULL)) break;
    }
    if (suggestion.distance > 1) suggestion.best = NULL;
    return suggestion;
}

// Such a slot takes nothing, so this needs no near name to be a slip.
static void report_unacceptable(GdlLoader *loader, const GdlAttributeName *name) {
    CoreSuggestion suggestion = {.typed = name->text};
    gdl_offer_names(loader, &suggestion, 1U << GDL_KIND_ITEM | 1U << GDL_KIND_VOXEL);
    for (int i = 0; i < loader->attribute_name_count; i++) {
        const GdlAttributeName *other = loader->attribute_names[i];
        const bool is_set = other->uses & GDL_ATTRIBUTE_WRITTEN;
        if (!gdl_offer_name(loader, &suggestion, is_set ? other->text : NULL)) break;
    }
    gdl_warning(loader, name->place, "no Item, Voxel or attribute is named '%s'%s",
                gdl_shown(loader, name->text), gdl_suggest(loader, &suggestion));
}

void gdl_check_attribute_names(GdlLoader *loader) {
    if (loader->error_count > 0) return; // What could not be read may hold the missing use.
    note_engine_attributes(loader, of_objects);
    note_engine_attributes(loader, of_levels);
    for (int i = 0; i < loader->attribute_name_count; i++) {
        const GdlAttributeName *name = loader->attribute_names[i];
        if (name->is_accepted && name->sources == 0 && !name->is_known)
            report_unacceptable(loader, name);
        if (!is_suspect(name)) continue;
        CoreSuggestion intended = intended_name(loader, name);
        if (intended.best)
            gdl_warning(loader, name->place, "nothing %s the attribute \"%s\"%s",
                        name->uses == GDL_ATTRIBUTE_READ ? "sets" : "reads",
                        gdl_shown(loader, name->text), gdl_suggest(loader, &intended));
    }
}
