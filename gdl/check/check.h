// The checker: resolves names, applies the rules that the grammar cannot state, and fills in
// defaults. It runs on broken definitions too, but says only what their mistakes cannot explain.
#ifndef GDL_CHECK_CHECK_H
#define GDL_CHECK_CHECK_H
#include "core/base/suggest.h"
#include "gdl/behavior/builtins.h"
#include "gdl/load/messages.h"

void gdl_check_game(GdlLoader *loader);

// Names (names.c).
void gdl_define(GdlLoader *loader, GdlEntry *entry);
// Puts it in the place of its namesake, which it gives. With none, that is an error, and NULL.
const GdlEntry *gdl_replace(GdlLoader *loader, GdlEntry *entry);
void gdl_report_repeat(GdlLoader *loader, GdlPlace place, const char *what, GdlPlace first);
void gdl_report_nothing_to_replace(GdlLoader *loader, GdlPlace place, const char *what,
                                   const char *nearest); // Which may be NULL.
// Finds a name among the kinds whose bits are set, or reports that it is undefined. `also_known`
// may be a built-in name to suggest.
GdlEntry *gdl_resolve(GdlLoader *loader, const GdlName *name, unsigned kinds,
                      const char *also_known);
// False once too much has gone on suggestions. NULL costs a step and offers nothing.
bool gdl_offer_name(GdlLoader *loader, CoreSuggestion *suggestion, const char *name);
// Short names are near each other by chance, as "Died" and "Fired" are, but slips seldom touch the
// first letter. So this offers only a name that starts alike.
bool gdl_offer_name_alike(GdlLoader *loader, CoreSuggestion *suggestion, const char *name);
void gdl_offer_names(GdlLoader *loader, CoreSuggestion *suggestion, unsigned kinds);

// Lists every entry after those that it uses (order.c). Reports and cuts each cycle.
GdlEntry **gdl_order_entries(GdlLoader *loader);

// Cells (materials.c). On an error these give air.
void gdl_check_voxel(GdlLoader *loader, GdlEntry *entry);
CoreMaterialId gdl_color_material(GdlLoader *loader, const GdlValue *color);
void gdl_check_pose(GdlLoader *loader, CoreMaterialId material, CorePose pose, GdlPlace place);
CoreMaterialId gdl_pose_material(GdlLoader *loader, CoreMaterialId material, CorePose pose,
                                 GdlPlace place);

// Other programs' files (imports.c). `import` is what Import(...) holds. After an error a model or
// an image is empty.
const CoreGrid *gdl_load_model(GdlLoader *loader, const GdlValue *path,
                               const GdlProperties *import);
void gdl_load_land_model(GdlLoader *loader, const GdlValue *path, const GdlProperties *import,
                         GdlLand *land); // Sets its `model` or its `imported`.
void gdl_load_height_image(GdlLoader *loader, const GdlValue *path, const GdlProperties *import,
                           GdlMap *map);
void gdl_load_color_image(GdlLoader *loader, const GdlValue *path, const GdlProperties *import,
                          GdlLand *land);

// Sounds (sounds.c).
void gdl_load_named_files(GdlLoader *loader, const GdlValue *value); // Sounds and pictures.
void gdl_check_sound_name(GdlLoader *loader, const GdlValue *name);

// Appearances (appearances.c).
void gdl_check_appearance(GdlLoader *loader, GdlAppearance *appearance, bool is_broken);
void gdl_check_part(GdlLoader *loader, GdlPart *part, const GdlAppearance *whole, bool is_broken);

void gdl_read_shape_model(GdlLoader *loader, GdlEntry *voxel); // If its "Shape" is "Model".

// Shapes (shapes.c).
#define GDL_SHAPE_MODEL_KEYS "Model", "Cells", "Chunk", "Width", "Height", "Depth", "Palette"
CoreShape gdl_read_shape(GdlLoader *loader, const GdlProperties *properties);
// For a voxel whose shape is a model: the mean of its cells, where `own` is the voxel's.
uint32_t gdl_model_color(const GdlLoader *loader, const GdlVoxel *voxel, uint32_t own);
// NULL for any other voxel, or after an error.
CoreGeometry *gdl_create_model_geometry(GdlLoader *loader, const GdlVoxel *voxel);

// Events (events.c). Every handler is declared before any tree is checked.
void gdl_declare_handler(GdlLoader *loader, const GdlEntry *entry);
void gdl_check_sent_event(GdlLoader *loader, const GdlValue *event);
void gdl_check_handled_events(GdlLoader *loader);

// Attributes (attributes.c).
typedef enum {
    GDL_ATTRIBUTE_READ = 1,
    GDL_ATTRIBUTE_WRITTEN = 2,
    GDL_ATTRIBUTE_SPELT = 4, // Any other string, which a script may come to use as a name.
} GdlAttributeUse;

void gdl_note_attribute(GdlLoader *loader, const char *text, GdlPlace place, GdlAttributeUse use);
// Of a string in a slot's "Accepts" that names no kind, and has been noted as spelt.
void gdl_note_accepted_attribute(GdlLoader *loader, const GdlValue *name);
void gdl_check_attributes(GdlLoader *loader, const GdlProperties *attributes, bool is_level);
void gdl_note_attributes(GdlLoader *loader, const GdlProperties *attributes); // Of a voxel or Data.
void gdl_check_attribute_names(GdlLoader *loader); // Once every use is noted.
// For an attribute that a script gives as a voxel's name, as a door does its "Voxel".
void gdl_note_voxel_attribute(GdlLoader *loader, const char *text);
void gdl_check_voxel_attributes(GdlLoader *loader, const GdlObject *object); // Once all are noted.

void gdl_check_control_name(GdlLoader *loader, const GdlValue *name, bool is_axis);

// Objects (objects.c). Every one's parts are declared before any tree is checked.
void gdl_declare_parts(GdlLoader *loader, const GdlObject *object);
void gdl_check_part_name(GdlLoader *loader, const GdlValue *name);
void gdl_check_object(GdlLoader *loader, GdlEntry *entry);
void gdl_check_visibility(GdlLoader *loader, const GdlEntry *entry); // Once all are checked.
void gdl_check_attribute_count(GdlLoader *loader, GdlProperties *attributes);
// False, with an error at the base's name, once too much has been inherited.
bool gdl_inherit_attributes(GdlLoader *loader, const GdlName *base, GdlProperties *own,
                            const GdlProperties *inherited);
void gdl_check_function(GdlLoader *loader, const GdlEntry *entry);
void gdl_check_level(GdlLoader *loader, GdlEntry *entry);
void gdl_add_default_levels(GdlLoader *loader);
void gdl_check_tree(GdlLoader *loader, GdlEntry *entry);
// `role` is what the outermost call must be. Accepts NULL.
void gdl_check_expression(GdlLoader *loader, GdlExpression *expression, GdlRole role);

// Checks the arguments of a Link, or of a decorator that is defined in GDL.
void gdl_check_link_arguments(GdlLoader *loader, const GdlTree *tree);

// Properties (properties.c). Each reader gives its fallback for a missing or a faulty value.
const GdlProperty *gdl_find_property(const GdlProperties *properties, const char *key);
const GdlValue *gdl_read_value(GdlLoader *loader, const GdlProperties *properties, const char *key,
                               GdlTypes types);
double gdl_read_number(GdlLoader *loader, const GdlProperties *properties, const char *key,
                       double low, double high, double fallback);
double gdl_read_positive(GdlLoader *loader, const GdlProperties *properties, const char *key,
                         double fallback);
CoreVec3 gdl_read_position(GdlLoader *loader, const GdlProperties *properties, const char *key,
                           CoreVec3 fallback);
bool gdl_read_bool(GdlLoader *loader, const GdlProperties *properties, const char *key);
uint32_t gdl_read_color(GdlLoader *loader, const GdlValue *value, uint32_t fallback); // Or NULL.
// Lists of words end in NULL. A choice is an index, 0 for NULL.
int gdl_read_choice(GdlLoader *loader, const GdlValue *value, const char *const *choices);
void gdl_warn_of_unknown_keys(GdlLoader *loader, const GdlProperties *properties,
                              const char *const *known);
bool gdl_check_within(GdlLoader *loader, GdlPlace place, const char *what, double number,
                      double low, double high);
// Warns of a number outside the range. Equal ends mean that there is none.
void gdl_check_range(GdlLoader *loader, const GdlValue *value, const char *what, double least,
                     double most);
#endif
