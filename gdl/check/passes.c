// The order in which a game is checked.
#include "gdl/check/check.h"
#include "gdl/check/data.h"
#include "gdl/check/face.h"
#include "gdl/check/liquids.h"
#include "gdl/check/presentation.h"
#include "gdl/check/schemas.h"
#include "gdl/check/screens.h"
#include "gdl/check/seeds.h"

static void bind_land(GdlLoader *loader, GdlLand *land, const GdlDefinition *target) {
    if (target->kind == GDL_KIND_LANDSCAPE) {
        GDL_APPEND(loader, const GdlLand *, land->branches, land->branch_count, target->land);
    } else if (target->kind == GDL_KIND_VOXEL) {
        land->material =
            gdl_pose_material(loader, target->voxel->material, land->pose, land->place);
    } else {
        land->spawn_name = target->name;
        land->spawns_item = target->kind == GDL_KIND_ITEM;
    }
}

static void bind(GdlLoader *loader, GdlEntry *user, const GdlUse *use) {
    const GdlDefinition *target = &use->entry->definition;
    use->entry->is_used |= user->definition.kind == target->kind;
    use->name->target = target;
    if (use->land) bind_land(loader, use->land, target);
    if (use->map)
        GDL_APPEND(loader, const GdlMap *, use->map->operands, use->map->operand_count,
                   target->map);
}

static void check_entry(GdlLoader *loader, GdlEntry *entry) {
    for (int i = 0; i < entry->use_count; i++)
        if (entry->uses[i].entry) bind(loader, entry, &entry->uses[i]);
    GdlKind kind = entry->definition.kind;
    if (kind == GDL_KIND_VOXEL) gdl_check_voxel(loader, entry);
    if (kind == GDL_KIND_FUNCTION) gdl_check_function(loader, entry);
    if (kind == GDL_KIND_DATA) gdl_check_data(loader, entry);
    if (kind == GDL_KIND_SCREEN) gdl_check_screen(loader, entry);
    if (gdl_kind_is_tree(kind)) gdl_check_tree(loader, entry);
    if (gdl_kind_is_object(kind)) gdl_check_object(loader, entry);
    if (kind == GDL_KIND_PLAYER && entry->definition.object)
        gdl_check_music_attribute(loader, &entry->definition.object->attributes);
    if (kind == GDL_KIND_LEVEL && entry->definition.level)
        gdl_check_music_attribute(loader, &entry->definition.level->attributes);
}

static void check_counts(GdlLoader *loader) {
    for (int i = 0, reactions = 0, kinds = 0; i < loader->entry_count; i++) {
        const GdlDefinition *definition = &loader->entries[i]->definition;
        bool is_reaction =
            definition->kind == GDL_KIND_HANDLER || definition->kind == GDL_KIND_RULE;
        if (is_reaction && reactions++ == GDL_MAX_REACTIONS)
            gdl_error(loader, definition->place, "a game has at most %d handlers and rules",
                      GDL_MAX_REACTIONS);
        if (gdl_kind_is_object(definition->kind) && kinds++ == GDL_MAX_KINDS)
            gdl_error(loader, definition->place,
                      "a game has at most %d kinds of object: items, NPCs and the player",
                      GDL_MAX_KINDS);
    }
}

void gdl_check_game(GdlLoader *loader) {
    check_counts(loader);
    gdl_declare_data(loader);
    for (int i = 0; i < loader->entry_count; i++) {
        for (int j = 0; j < loader->entries[i]->use_count; j++) {
            GdlUse *use = &loader->entries[i]->uses[j];
            use->entry = use->is_quiet
                             ? gdl_table_find(loader, gdl_kind_scope(use->kind), use->name->text)
                             : gdl_resolve(loader, use->name, 1U << use->kind, NULL);
        }
        if (loader->entries[i]->definition.kind == GDL_KIND_HANDLER)
            gdl_declare_handler(loader, loader->entries[i]);
        if (gdl_kind_is_object(loader->entries[i]->definition.kind))
            gdl_declare_parts(loader, loader->entries[i]->definition.object);
    }
    // A model's "Palette" names other voxels, and a voxel needs its model.
    for (int i = 0; i < loader->entry_count; i++)
        if (loader->entries[i]->definition.kind == GDL_KIND_VOXEL)
            gdl_read_shape_model(loader, loader->entries[i]);
    loader->has_shape_models = true;
    GdlEntry **ordered = gdl_order_entries(loader);
    for (int i = 0; i < loader->entry_count; i++) check_entry(loader, ordered[i]);
    for (int i = 0; i < loader->entry_count; i++) // Levels keep the file's order.
        if (loader->entries[i]->definition.kind == GDL_KIND_LEVEL)
            gdl_check_level(loader, loader->entries[i]);
    if (loader->level_count == 0) gdl_add_default_levels(loader);
    for (int i = 0; i < loader->entry_count; i++) {
        if (!gdl_kind_is_object(loader->entries[i]->definition.kind)) continue;
        gdl_check_visibility(loader, loader->entries[i]);
        gdl_check_voxel_attributes(loader, loader->entries[i]->definition.object);
    }
    gdl_check_liquids(loader);
    gdl_check_face(loader);
    gdl_check_handled_events(loader);
    gdl_check_schemas(loader);
    gdl_check_data_kinds(loader);
    gdl_check_attribute_names(loader);
    if (loader->error_count == 0) gdl_seed_scatters(loader);
}
