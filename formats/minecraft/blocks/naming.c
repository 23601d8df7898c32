#include "formats/minecraft/blocks/naming.h"

#include "formats/minecraft/blocks/guess.h"
#include "formats/minecraft/blocks/materials.h"
#include "formats/minecraft/blocks/table_text.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

struct FormatBlockNamer {
    FormatBlockTable table;
    FormatBlockMaterials materials; // With no palette: only its looks and figures are asked for.
};

FormatBlockNamer *format_block_namer_create(CoreError *error) {
    FormatBlockNamer *namer = calloc(1, sizeof *namer);
    if (!namer) {
        core_fail_out_of_memory(error);
        return NULL;
    }
    namer->materials.table = &namer->table;
    bool is_made = format_table_read(&namer->table, (CoreBytes){0}, NULL, error);
    for (int block = 0; is_made && block < namer->table.blocks.count; block++)
        is_made =
            format_materials_block(&namer->materials, block) || core_fail_out_of_memory(error);
    if (is_made) return namer;
    format_block_namer_destroy(namer);
    return NULL;
}

void format_block_namer_destroy(FormatBlockNamer *namer) {
    if (!namer) return;
    format_materials_free(&namer->materials);
    format_table_free(&namer->table);
    free(namer);
}

static const FormatFigure *figures_of(const FormatBlockNamer *namer, int block) {
    return namer->materials.figures.at[namer->materials.blocks.at[block]->look.shape];
}

static int height_of(CorePose pose) { return pose.height ? pose.height : CORE_FULL_HEIGHT; }

// A log that is turned right round lies as it did.
static int pose_distance(CorePose a, CorePose b) {
    const int turns = (a.turn - b.turn) & (CORE_TURNS - 1);
    return 4 * abs(height_of(a) - height_of(b)) + 4 * (a.tilt != b.tilt) +
           (turns % 2 ? 2 : turns / 2);
}

// Of the states that have this base, the one whose pose is nearest.
static int state_in_pose(const FormatBlockNamer *namer, FormatBlockState base, CorePose pose) {
    const FormatFigure *figures = figures_of(namer, base.block);
    int best = base.state;
    for (int state = 0; state < namer->materials.blocks.at[base.block]->shape->state_count; state++)
        if (figures[state].base_state == figures[base.state].base_state &&
            pose_distance(figures[state].pose, pose) < pose_distance(figures[best].pose, pose))
            best = state;
    return best;
}

// Weighed as the eye does, roughly.
static int color_distance(uint32_t a, uint32_t b) {
    static const int weights[] = {2, 4, 3};
    int sum = 0;
    for (int channel = 0; channel < 3; channel++) {
        const int apart = (int)(a >> 8 * channel & 0xff) - (int)(b >> 8 * channel & 0xff);
        sum += weights[channel] * apart * apart;
    }
    return sum;
}

static int look_distance(const FormatBlockTable *table, const FormatLook *look,
                         const CoreMaterial *material) {
    enum { UNLIKE = 1 << 20 }; // More than any two colours.
    const bool is_by_biome = look->tint && look->tint != FORMAT_TINT_OWN;
    const uint32_t color = is_by_biome ? table->biomes.at[0].colors[look->tint] : look->color;
    return color_distance(color, material->color) +
           UNLIKE * (2 * (look->is_liquid != material->liquid) +
                     ((look->transparency > 0) != (material->transparency > 0)) +
                     ((look->glow > 0) != (material->glow > 0)));
}

// The first state of that kind, or -1. Of cubes, only those that are plain stand in for others.
static int state_of_kind(const FormatBlockNamer *namer, int block, CoreShapeKind kind) {
    const FormatMadeBlock *made = namer->materials.blocks.at[block];
    const FormatFigure *figures = figures_of(namer, block);
    if (kind == CORE_SHAPE_NONE)
        return figures->kind == kind && (made->look.is_plain || made->look.is_liquid) ? 0 : -1;
    if (kind == CORE_SHAPE_LAYER) return figures->pose.height && figures->pose.height <= 2 ? 0 : -1;
    for (int state = 0; state < made->shape->state_count && !made->look.is_wet; state++)
        if (figures[state].kind == kind && !figures[state].is_waterlogged) return state;
    return -1;
}

// Its block is -1 if there is none of that kind.
static FormatBlockState find_nearest(const FormatBlockNamer *namer, const CoreMaterial *material,
                                     CoreShapeKind kind) {
    FormatBlockState best = {-1, 0};
    int least = INT_MAX;
    for (int block = 0; block < namer->table.blocks.count; block++) {
        const int state = state_of_kind(namer, block, kind);
        if (state < 0) continue;
        const bool is_tilted = figures_of(namer, block)[state].pose.tilt == CORE_ON_WALL;
        const int distance =
            2 * look_distance(&namer->table, &namer->materials.blocks.at[block]->look, material) +
            (is_tilted != (material->pose.tilt == CORE_ON_WALL));
        if (distance >= least) continue;
        least = distance;
        best = (FormatBlockState){block, state};
    }
    return best;
}

static FormatBlockState stand_in(const FormatBlockNamer *namer, const CoreMaterial *material,
                                 bool *is_cubed) {
    const CoreShape shape = core_shape_in_pose(material->shape, material->pose);
    CoreShapeKind kind =
        core_shape_is_cube(shape) || material->liquid ? CORE_SHAPE_NONE : shape.kind;
    if (kind >= CORE_SHAPE_RAMP && kind <= CORE_SHAPE_OUTER_RAMP)
        kind -= CORE_SHAPE_RAMP - CORE_SHAPE_STAIR;
    if (kind == CORE_SHAPE_LAYER && shape.thickness > CORE_FULL_HEIGHT / 4) kind = CORE_SHAPE_SLAB;
    if (kind == CORE_SHAPE_POST) kind = CORE_SHAPE_FENCE;
    const FormatBlockState shaped =
        kind == CORE_SHAPE_MODEL ? (FormatBlockState){-1, 0} : find_nearest(namer, material, kind);
    *is_cubed = shaped.block < 0;
    return *is_cubed ? find_nearest(namer, material, CORE_SHAPE_NONE) : shaped;
}

static void append(FormatNamedBlock *named, const char *property, const char *value) {
    const size_t length = strlen(named->text);
    (void)snprintf(named->text + length, sizeof named->text - 1 - length, "%c%s%s%s",
                   strchr(named->text, '[') ? ',' : '[', property, *value ? "=" : "", value);
}

static const char *const side_names[CORE_TURNS] = {"north", "east", "south", "west"};

static void append_joins(FormatNamedBlock *named, CoreShapeKind kind, unsigned joins) {
    enum { NORTH_TO_SOUTH = 5, EAST_TO_WEST = 10 };
    const bool is_wall = kind == CORE_SHAPE_WALL;
    for (int turn = 0; turn < CORE_TURNS; turn++)
        if (joins >> turn & 1) append(named, side_names[turn], is_wall ? "low" : "true");
    if (is_wall && (joins == NORTH_TO_SOUTH || joins == EAST_TO_WEST)) append(named, "up", "false");
}

// A block that is not in the table may lack the properties of the one that it was taken for.
static void append_state(const FormatBlockNamer *namer, FormatBlockState of, bool is_guess,
                         unsigned joins, FormatNamedBlock *named) {
    const FormatMadeBlock *made = namer->materials.blocks.at[of.block];
    const CoreShapeKind kind = figures_of(namer, of.block)[of.state].kind;
    for (int i = 0; i < made->shape->property_count; i++) {
        const FormatProperty *property = &made->shape->properties[i];
        const char *value = format_state_value(made->shape, of.state, property->name);
        // Not every block of a shape can be waterlogged.
        const bool is_dry =
            strcmp(property->name, "waterlogged") == 0 && strcmp(value, "false") == 0;
        if (value != property->values[0] || !(is_guess || is_dry))
            append(named, property->name, value);
    }
    if (core_shape_joins(kind)) append_joins(named, kind, joins);
    if (made->look.also_written && !is_guess) append(named, made->look.also_written, "");
    if (strchr(named->text, '[')) memcpy(strchr(named->text, '\0'), "]", 2);
}

void format_name_block(const FormatBlockNamer *namer, const CorePalette *palette, CoreMaterialId id,
                       FormatNamedBlock *named) {
    const CoreMaterial *material = &palette->materials[id];
    const FormatWord name = {material->name, strcspn(material->name, "[@")};
    const char *dot = memchr(name.at, '.', name.length);
    FormatBlockState of = {format_table_find(&namer->table, FORMAT_NAMES_BLOCK, name), 0};
    const bool is_known = of.block >= 0 && !namer->materials.blocks.at[of.block]->look.is_air;
    *named = (FormatNamedBlock){.is_nearest = !is_known && !dot};
    if (named->is_nearest) {
        of = stand_in(namer, material, &named->is_cubed);
    } else {
        if (dot) (void)snprintf(named->text, sizeof named->text, "%.*s", (int)name.length, name.at);
        if (dot) named->text[dot - name.at] = ':';
        if (dot) of.block = format_guess_block(&namer->table, format_word(named->text));
        if (name.at[name.length] == '[')
            of.state = format_state_with_text(
                namer->materials.blocks.at[of.block]->shape, 0,
                (FormatWord){name.at + name.length + 1, strcspn(name.at + name.length + 1, "]")});
    }
    if (!dot)
        (void)snprintf(named->text, sizeof named->text, "minecraft:%s",
                       namer->table.blocks.at[of.block].name);
    of.state = state_in_pose(namer, of, material->pose);
    const CoreMaterialId first_joined = palette->variants[id].first_joined;
    append_state(namer, of, dot != NULL,
                 first_joined && id >= first_joined ? (unsigned)(id - first_joined) : 0, named);
}
