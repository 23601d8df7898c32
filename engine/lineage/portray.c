#include "engine/lineage/portray.h"

#include "core/base/list.h"
#include "core/image/heights.h"

#include <stdlib.h>

enum { MODEL_SAMPLES = 64 };
// Keeps the traits of different things apart. Those of a landscape's forms start at 0.
enum { MAP_TRAITS = 100, LEVEL_TRAITS = 200 };

// Of a map or a landscape, with all that it refers to.
typedef struct {
    uint64_t form, look, names;
} Digests;

typedef struct {
    const void *body;
    const char *name;
    bool is_drawn;
    Digests digests;
    EnginePortrait portrait;
} Definition;

typedef struct {
    const CorePalette *palette;
    Definition *definitions; // Of maps and landscapes, in the order of their bodies' addresses.
    size_t count;
    EnginePortraits *portraits;
} Painter;

static uint64_t fold(uint64_t hash, uint64_t more) { return core_mix64(hash + 1) ^ more; }

static uint64_t fold_number(uint64_t hash, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return fold(hash, core_mix64(bits));
}

static void fold_digests(Digests *digests, Digests part) {
    *digests = (Digests){fold(digests->form, part.form), fold(digests->look, part.look),
                         fold(digests->names, part.names)};
}

// The numbers of one node. Each is a trait of its own, so that changing one leaves the rest alike.
typedef struct {
    EngineSketch *sketch; // May be NULL.
    uint64_t kind, count, digest;
} Numbers;

static void note(Numbers *numbers, double number) {
    uint64_t trait = fold_number(fold(numbers->kind, numbers->count++), number);
    numbers->digest = fold(numbers->digest, trait);
    if (numbers->sketch && number != 0) engine_sketch_add(numbers->sketch, trait);
}

static void note_vector(Numbers *numbers, CoreVec3 vector) {
    for (int axis = 0; axis < 3; axis++) note(numbers, vector.at[axis]);
}

static int compare_bodies(const void *a, const void *b) {
    uintptr_t first = (uintptr_t)((const Definition *)a)->body;
    uintptr_t second = (uintptr_t)((const Definition *)b)->body;
    return (first > second) - (first < second);
}

static Definition *definition_of(const Painter *painter, const void *body) {
    Definition key;
    key.body = body;
    return bsearch(&key, painter->definitions, painter->count, sizeof key, compare_bodies);
}

static Digests draw_map(Painter *painter, const GdlMap *map, EnginePortrait *portrait);
static Digests draw_land(Painter *painter, const GdlLand *land, EnginePortrait *portrait);

static Digests draw_reference(Painter *painter, const void *body, bool is_map,
                              EnginePortrait *portrait) {
    Definition *definition = definition_of(painter, body);
    if (!definition->is_drawn) {
        EnginePortrait *own = &definition->portrait;
        uint64_t name = engine_hash_text(is_map, definition->name);
        definition->digests = is_map ? draw_map(painter, body, own) : draw_land(painter, body, own);
        definition->digests.names = fold(definition->digests.names, name);
        engine_sketch_add(&own->facets[ENGINE_FACET_NAMES], name);
        definition->is_drawn = true;
    }
    for (int facet = 0; facet < ENGINE_FACET_COUNT; facet++)
        engine_sketch_join(&portrait->facets[facet], &definition->portrait.facets[facet]);
    return definition->digests;
}

static Digests draw_map(Painter *painter, const GdlMap *map, EnginePortrait *portrait) {
    if (map->kind == GDL_MAP_REFERENCE)
        return draw_reference(painter, map->operands[0], true, portrait);
    Numbers numbers = {&portrait->facets[ENGINE_FACET_FORM], .kind = MAP_TRAITS + map->kind};
    note(&numbers, map->number);
    note_vector(&numbers, map->vector);
    if (map->image) {
        note_vector(&numbers, core_vec3(map->image->width, 0, map->image->depth));
        note_vector(&numbers, core_vec3(map->image->range.low, map->image->range.high, 0));
    }
    for (int i = 0; i < map->point_count; i++) {
        note(&numbers, map->points[i].from);
        note(&numbers, map->points[i].to);
    }
    Digests digests = {.form = numbers.digest};
    for (int i = 0; i < map->operand_count; i++)
        fold_digests(&digests, draw_map(painter, map->operands[i], portrait));
    engine_sketch_add(numbers.sketch, digests.form);
    return digests;
}

static uint64_t note_land(const GdlLand *land, EngineSketch *sketch) {
    Numbers numbers = {sketch, .kind = land->kind};
    note(&numbers, land->number);
    note(&numbers, land->chance);
    note_vector(&numbers, land->positions[0]);
    note_vector(&numbers, land->positions[1]);
    if (land->model) note_vector(&numbers, core_cell_corner(land->model->box.high));
    for (int i = 0; i < land->range_count; i++) {
        note(&numbers, land->ranges[i].low);
        note(&numbers, land->ranges[i].high);
    }
    return numbers.digest;
}

static void draw_cell(const Painter *painter, CoreMaterialId id, EnginePortrait *portrait,
                      Digests *digests) {
    const CoreMaterial *material = core_palette_get(painter->palette, id);
    uint64_t name = engine_hash_text(0, material->name);
    fold_digests(digests, (Digests){id != CORE_AIR, fold(name, material->color), 0});
    if (id == CORE_AIR) return;
    engine_sketch_add(&portrait->facets[ENGINE_FACET_LOOK], material->color);
    if (material->name[0]) engine_sketch_add(&portrait->facets[ENGINE_FACET_LOOK], name);
}

// A game may place one large model many times, so only a few of its cells are read.
static void draw_model(const Painter *painter, const CoreGrid *model, EnginePortrait *portrait,
                       Digests *digests) {
    uint64_t volume = (uint64_t)core_box_volume(model->box);
    for (uint64_t i = 1; volume && i <= MODEL_SAMPLES; i++)
        draw_cell(painter, model->cells[core_mix64(i) % volume], portrait, digests);
}

// All of a form but its branches.
static Digests draw_head(Painter *painter, const GdlLand *land, EnginePortrait *portrait) {
    Digests digests = {.form = note_land(land, &portrait->facets[ENGINE_FACET_FORM])};
    if (land->kind == GDL_LAND_MATERIAL) draw_cell(painter, land->material, portrait, &digests);
    if (land->spawn_name) digests.form = engine_hash_text(digests.form, land->spawn_name);
    if (land->model) draw_model(painter, land->model, portrait, &digests);
    if (land->map) fold_digests(&digests, draw_map(painter, land->map, portrait));
    for (int i = 0; i < land->range_count; i++)
        if (land->ranges[i].map)
            fold_digests(&digests, draw_map(painter, land->ranges[i].map, portrait));
    return digests;
}

static Digests draw_land(Painter *painter, const GdlLand *land, EnginePortrait *portrait) {
    if (land->kind == GDL_LAND_REFERENCE)
        return draw_reference(painter, land->branches[0], false, portrait);
    Digests digests = draw_head(painter, land, portrait);
    for (int i = 0; i < land->branch_count; i++)
        fold_digests(&digests, draw_land(painter, land->branches[i], portrait));
    // Every landscape has air and solid cells, so they are no likeness.
    if (land->kind != GDL_LAND_MATERIAL)
        engine_sketch_add(&portrait->facets[ENGINE_FACET_FORM], digests.form);
    return digests;
}

static uint64_t hash_value(uint64_t hash, const GdlValue *value) {
    if (value->type == GDL_TYPE_STRING) return engine_hash_text(hash, value->string);
    if (value->type == GDL_TYPE_BOOL) return fold(hash, value->truth);
    if (value->type & GDL_TYPE_NUMBER) return fold_number(hash, gdl_value_number(value));
    for (int axis = 0; value->type == GDL_TYPE_POSITION && axis < 3; axis++)
        hash = fold_number(hash, value->position.at[axis]);
    for (int i = 0; value->type & GDL_TYPE_COLLECTION && i < value->count; i++)
        hash = hash_value(hash, &value->members[i]);
    return hash;
}

// The order of attributes does not count.
static uint64_t draw_setting(const GdlLevelSyntax *level, EngineSketch *sketch) {
    uint64_t digest = 0;
    if (level->spawn_point.type) {
        digest = hash_value(LEVEL_TRAITS, &level->spawn_point);
        engine_sketch_add(sketch, digest);
    }
    for (int i = 0; i < level->attributes.count; i++) {
        const GdlProperty *attribute = &level->attributes.items[i];
        uint64_t key = engine_hash_text(0, attribute->key),
                 whole = hash_value(key, &attribute->value);
        engine_sketch_add(sketch, key);
        engine_sketch_add(sketch, whole);
        digest += core_mix64(whole);
    }
    return digest;
}

static void sign(EnginePortrait *portrait, Digests digests, uint64_t setting) {
    portrait->digest = fold(fold(digests.form, digests.look), setting) | 1;
    portrait->names_digest = digests.names;
}

static void draw_level(Painter *painter, const GdlGame *game, const GdlLevel *level,
                       EnginePortrait *portrait) {
    const GdlDefinition *written = gdl_game_find(game, GDL_KIND_LEVEL, level->name);
    Digests digests = draw_reference(painter, level->landscape, false, portrait);
    engine_sketch_add(&portrait->facets[ENGINE_FACET_FORM], digests.form);
    sign(portrait, digests,
         written ? draw_setting(written->level, &portrait->facets[ENGINE_FACET_SETTING]) : 0);
}

// `path` is a hash of the forms round it, in the definition of this name.
static bool draw_scatter(Painter *painter, const GdlLand *land, const char *home, uint64_t path) {
    EngineScatterPortrait scatter = {.form = land};
    EnginePortrait *portrait = &scatter.portrait, head = {0};
    Digests digests = draw_head(painter, land, &head);
    portrait->facets[ENGINE_FACET_SETTING] = head.facets[ENGINE_FACET_FORM];
    for (int i = 0; i < land->branch_count; i++)
        fold_digests(&digests, draw_land(painter, land->branches[i], portrait));
    digests.names = engine_hash_text(digests.names, home);
    engine_sketch_add(&portrait->facets[ENGINE_FACET_HOME], engine_hash_text(0, home));
    engine_sketch_add(&portrait->facets[ENGINE_FACET_HOME], path);
    sign(portrait, digests, path);
    return CORE_APPEND(painter->portraits->scatters, scatter);
}

static bool find_scatters(Painter *painter, const GdlLand *land, const char *home, uint64_t path) {
    if (land->kind == GDL_LAND_REFERENCE) return true;
    if (land->kind == GDL_LAND_SCATTER && !draw_scatter(painter, land, home, path)) return false;
    uint64_t own = fold(path, note_land(land, NULL));
    for (int i = 0; i < land->branch_count; i++) {
        uint64_t inner = land->kind == GDL_LAND_OVER ? path : fold(own, (uint64_t)i);
        if (!find_scatters(painter, land->branches[i], home, inner)) return false;
    }
    return true;
}

static const void *body_of(const GdlDefinition *definition) {
    if (definition->kind == GDL_KIND_LANDSCAPE) return definition->land;
    bool is_map = definition->kind == GDL_KIND_HEIGHTMAP || definition->kind == GDL_KIND_VOLUMEMAP;
    return is_map ? definition->map : NULL;
}

static bool list_definitions(Painter *painter, const GdlGame *game) {
    size_t count = 0;
    for (int i = 0; i < gdl_game_definition_count(game); i++)
        count += body_of(gdl_game_syntax(game, i)) != NULL;
    painter->definitions = calloc(count + 1, sizeof *painter->definitions);
    if (!painter->definitions) return false;
    for (int i = 0; i < gdl_game_definition_count(game); i++) {
        const GdlDefinition *definition = gdl_game_syntax(game, i);
        if (body_of(definition))
            painter->definitions[painter->count++] =
                (Definition){.body = body_of(definition), .name = definition->name};
    }
    qsort(painter->definitions, count, sizeof *painter->definitions, compare_bodies);
    return true;
}

bool engine_portray(const GdlGame *game, const CorePalette *palette, EnginePortraits *portraits) {
    int level_count = gdl_game_level_count(game);
    Painter painter = {.palette = palette, .portraits = portraits};
    *portraits =
        (EnginePortraits){.levels = calloc((size_t)level_count + 1, sizeof(EnginePortrait))};
    bool is_drawn = portraits->levels && list_definitions(&painter, game);
    for (int i = 0; is_drawn && i < level_count; i++)
        draw_level(&painter, game, gdl_game_level(game, i), &portraits->levels[i]);
    for (int i = 0; is_drawn && i < gdl_game_definition_count(game); i++) {
        const GdlDefinition *definition = gdl_game_syntax(game, i);
        if (definition->kind == GDL_KIND_LANDSCAPE)
            is_drawn = find_scatters(&painter, definition->land, definition->name, 0);
    }
    free(painter.definitions);
    return is_drawn;
}

void engine_portraits_free(EnginePortraits *portraits) {
    free(portraits->levels);
    free(portraits->scatters.at);
    *portraits = (EnginePortraits){0};
}
