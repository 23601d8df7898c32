// The checker: resolves names, applies the rules that the grammar cannot state, and fills in
// defaults. It runs on broken definitions too, but says only what their mistakes cannot explain.
#ifndef GDL_CHECK_CHECK_H
#define GDL_CHECK_CHECK_H
#include "gdl/behavior/builtins.h"
#include "gdl/load/messages.h"

void gdl_check_game(GdlLoader *loader);

// Names (names.c).
void gdl_define(GdlLoader *loader, GdlEntry *entry);
// Finds a name among the kinds whose bits are set, or reports that it is undefined. `also_known`
// may be a built-in name to suggest.
GdlEntry *gdl_resolve(GdlLoader *loader, const GdlName *name, unsigned kinds,
                      const char *also_known);

// Lists every entry after those that it uses (order.c). Reports and cuts each cycle.
GdlEntry **gdl_order_entries(GdlLoader *loader);

// Cells (materials.c). On an error these give air, or an empty model.
void gdl_check_voxel(GdlLoader *loader, GdlEntry *entry);
CoreMaterialId gdl_color_material(GdlLoader *loader, const GdlValue *color);
const CoreGrid *gdl_load_model(GdlLoader *loader, const GdlValue *path);

void gdl_check_object(GdlLoader *loader, GdlEntry *entry);
void gdl_check_level(GdlLoader *loader, GdlEntry *entry);
void gdl_add_default_levels(GdlLoader *loader);
void gdl_check_tree(GdlLoader *loader, GdlEntry *entry);
// `role` is what the outermost call must be. Accepts NULL.
void gdl_check_expression(GdlLoader *loader, GdlExpression *expression, GdlRole role);

// Properties (properties.c). Each reader gives its fallback for a missing or a faulty value.
const GdlValue *gdl_read_value(GdlLoader *loader, const GdlProperties *properties, const char *key,
                               GdlTypes types);
double gdl_read_number(GdlLoader *loader, const GdlProperties *properties, const char *key,
                       double low, double high, double fallback);
double gdl_read_positive(GdlLoader *loader, const GdlProperties *properties, const char *key,
                         double fallback);
bool gdl_read_bool(GdlLoader *loader, const GdlProperties *properties, const char *key);
uint32_t gdl_read_color(GdlLoader *loader, const GdlValue *value, uint32_t fallback); // Or NULL.
// Lists of words end in NULL. A choice is an index, 0 for NULL.
int gdl_read_choice(GdlLoader *loader, const GdlValue *value, const char *const *choices);
void gdl_warn_of_unknown_keys(GdlLoader *loader, const GdlProperties *properties,
                              const char *const *known);
// Attributes may have any name, so only another letter case is taken for a slip.
void gdl_warn_of_miscased_keys(GdlLoader *loader, const GdlProperties *properties,
                               const char *const *known);
bool gdl_check_within(GdlLoader *loader, GdlPlace place, const char *what, double number,
                      double low, double high);
#endif
