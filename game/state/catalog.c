// Reads the game's definitions once, so that a running script looks nothing up by name.
#include "core/base/spelling.h"
#include "game/state/state.h"
#include "gdl/compile/controls.h"
#include "gdl/syntax/limits.h"

#include <stdlib.h>

_Static_assert((int)GDL_MAX_KINDS <= GAME_MAX_KINDS && (int)GDL_MAX_SLOTS <= GAME_MAX_SLOTS,
               "a game that loads can start");

static const char *const words[GAME_WORD_COUNT] = {
    [GAME_WORD_STATIC] = "Static",
    [GAME_WORD_GHOST] = "Ghost",
    [GAME_WORD_WEIGHT] = "Weight",
    [GAME_WORD_MASS] = "Mass",
    [GAME_WORD_BUOYANCY] = "Buoyancy",
    [GAME_WORD_CLIMBS] = "Climbs",
    [GAME_WORD_STEP_HEIGHT] = "StepHeight",
    [GAME_WORD_HIDDEN] = "Hidden",
    [GAME_WORD_AIMABLE] = "Aimable",
    [GAME_WORD_ALWAYS_AWAKE] = "AlwaysAwake",
    [GAME_WORD_GRAVITY] = "Gravity",
    [GAME_WORD_WAKE_DISTANCE] = "WakeDistance",
    [GAME_WORD_HAND] = "Hand",
    [GAME_WORD_GRIP] = "Grip",
    [GAME_WORD_SLOTS] = "Slots",
    [GAME_WORD_STACKS] = "Stacks",
    [GAME_WORD_STACK] = "Stack",
    [GAME_WORD_STACK_SIZE] = "StackSize",
    [GAME_WORD_KIND] = "Kind",
    [GAME_WORD_HOW_MANY] = "Count",
    [GAME_WORD_REACH] = "Reach",
    [GAME_WORD_USE] = GDL_USE_BUTTON,
    [GAME_WORD_AIR] = GDL_AIR_NAME,
    [GAME_WORD_NOTHING] = "",
    [GAME_WORD_COLLAPSE] = "Collapse",
    [GAME_WORD_EFFECTS] = "Effects",
    [GAME_WORD_PASSAGE] = "Passage",
    [GAME_WORD_LIGHT] = "Light",
    [GAME_WORD_LIGHT_COLOR] = "LightColor",
    [GAME_WORD_LIGHT_POWER] = "LightPower",
    [GAME_WORD_LIGHT_OFFSET] = "LightOffset",
    [GAME_WORD_HOUR] = "Hour",
    [GAME_WORD_DAY_LENGTH] = "DayLength",
    [GAME_WORD_AMBIENT] = "Ambient",
    [GAME_WORD_TICK_SECONDS] = "TickSeconds",
    [GAME_WORD_TICK_DISTANCE] = "TickDistance",
    [GAME_WORD_FIRST_CAUSE + GAME_BY_EDIT] = "edit",
    [GAME_WORD_FIRST_CAUSE + GAME_BY_SET] = "set",
    [GAME_WORD_FIRST_CAUSE + GAME_BY_BURST] = "burst",
    [GAME_WORD_FIRST_CAUSE + GAME_BY_FALL] = "fall",
    [GAME_WORD_FIRST_CAUSE + GAME_BY_FLOW] = "flow",
};

// NULL when out of memory.
static GameMeaning *define(Game *game, const char *text, GdlString **string) {
    GdlString *name = gdl_heap_permanent(&game->machine.heap, text);
    if (string) *string = name;
    if (name && !name->meaning)
        name->meaning = core_arena_push(&game->catalog.arena, 1, sizeof(GameMeaning));
    return name ? name->meaning : NULL;
}

static bool read_attributes(Game *game, const GdlProperties *written, GameAttributes *attributes) {
    attributes->at =
        core_arena_push(&game->catalog.arena, (size_t)written->count + 1, sizeof(GameAttribute));
    if (!attributes->at) return false;
    for (int i = 0; i < written->count; i++) {
        GameAttribute *attribute = &attributes->at[attributes->count++];
        attribute->name = gdl_heap_permanent(&game->machine.heap, written->items[i].key);
        if (!attribute->name ||
            !gdl_heap_literal(&game->machine.heap, &written->items[i].value, &attribute->value))
            return false;
    }
    return true;
}

// Sizes are rounded as a step of physics would, so that a loaded body equals the one that was
// saved.
static void shape_body(Game *game, GameKind *kind, const GdlAppearance *appearance) {
    CoreVec3 size;
    for (int axis = 0; axis < 3; axis++) {
        double side = appearance->size.at[axis], base = axis == 1 ? 0 : side / 2;
        double width = core_clamp_real(side * appearance->scale, 0x1p-8, GAME_MAX_BODY_SIZE);
        size.at[axis] = floor(width * 0x1p19) * 0x1p-19;
        kind->offset.at[axis] = core_clamp_real(
            (appearance->center.at[axis] - base) * appearance->scale, -0x1p20, 0x1p20);
    }
    kind->body = game_body_make(core_vec3(0, 0, 0), size);
    game->catalog.widest_reach =
        fmax(game->catalog.widest_reach, core_vec3_length(kind->offset) + core_vec3_length(size));
}

static bool is_traced(const Game *game, const char *name) {
    return game->options.traced_kind && core_spelling_is_same(game->options.traced_kind, name);
}

static bool read_kind(Game *game, const GdlDefinition *definition) {
    const GdlObject *syntax = definition->object;
    GameKind *kind = &game->catalog.kinds[game->catalog.kind_count];
    GameMeaning *meaning = define(game, definition->name, &kind->name);
    if (!meaning) return false;
    kind->definition = definition;
    kind->number = game->catalog.kind_count++;
    kind->type = definition->kind == GDL_KIND_ITEM  ? GDL_TYPE_ITEM
                 : definition->kind == GDL_KIND_NPC ? GDL_TYPE_NPC
                                                    : GDL_TYPE_PLAYER;
    kind->is_visible = syntax->appearance.model || syntax->part_count > 0;
    kind->is_traced = is_traced(game, definition->name);
    if (kind->type == GDL_TYPE_PLAYER) game->catalog.player_kind = kind;
    if (kind->type == GDL_TYPE_NPC) meaning->npc = kind;
    if (kind->type == GDL_TYPE_ITEM) meaning->item = kind;
    shape_body(game, kind, &syntax->appearance);
    if (!read_attributes(game, &syntax->attributes, &kind->attributes)) return false;
    const GdlDatum *always =
        game_find_attribute(&kind->attributes, game->catalog.words[GAME_WORD_ALWAYS_AWAKE]);
    kind->never_sleeps = always && gdl_is_true(always);
    kind->shows_stack = kind->type == GDL_TYPE_ITEM && !kind->is_visible &&
                        game_find_attribute(&kind->attributes, game->catalog.words[GAME_WORD_HAND]);
    return true;
}

static bool join_families(Game *game, const GameKind *kind) {
    for (const GdlDefinition *ancestor = kind->definition; ancestor;
         ancestor = ancestor->object->base.target) {
        GameMeaning *meaning = define(game, ancestor->name, NULL);
        if (!meaning || !CORE_APPEND(meaning->family, kind->number)) return false;
    }
    return true;
}

// Puts it first, so the definitions are read backwards.
static bool read_handler(Game *game, const GdlDefinition *definition) {
    const GdlTrigger *trigger = &definition->trigger;
    GameMeaning *event = define(game, trigger->event.string, NULL);
    GameHandler *handler = core_arena_push(&game->catalog.arena, 1, sizeof *handler);
    GdlString **needs = (GdlString **)core_arena_push(
        &game->catalog.arena, (size_t)trigger->need_count + 1, sizeof(GdlString *));
    if (!event || !handler || !needs) return false;
    for (int i = 0; i < trigger->need_count; i++)
        if (!define(game, trigger->needs[i].string, &needs[i])) return false;
    GameHandler **first = trigger->is_for_cells ? &event->cell_handlers : &event->handlers;
    *handler = (GameHandler){definition->routine, needs, trigger->need_count, *first};
    *first = handler;
    return true;
}

static bool read_voxel(Game *game, const GdlDefinition *definition) {
    const GdlVoxel *voxel = definition->voxel;
    GameVoxelKind *kind = &game->catalog.voxel_kinds[voxel->material];
    GameMeaning *meaning = define(game, definition->name, &kind->name);
    if (!meaning) return false;
    meaning->voxel = voxel;
    game->catalog.has_loose_voxels |= voxel->falling == GDL_FALLS_LOOSELY;
    game->catalog.has_hanging_voxels |= voxel->falling == GDL_FALLS_NEVER;
    return voxel->attributes.count == 0 ||
           read_attributes(game, &voxel->attributes, &kind->attributes);
}

static bool read_definition(Game *game, const GdlDefinition *definition) {
    if (gdl_kind_is_object(definition->kind)) return read_kind(game, definition);
    if (definition->kind == GDL_KIND_RULE)
        return CORE_APPEND(game->catalog.rules, definition->routine);
    return definition->kind != GDL_KIND_VOXEL || read_voxel(game, definition);
}

static bool read_levels(Game *game) {
    const GdlGame *text = game->options.definition;
    int count = gdl_game_level_count(text);
    game->levels = core_arena_push(&game->catalog.arena, (size_t)count, sizeof *game->levels);
    if (!game->levels) return false;
    game->level_count = count;
    for (int i = 0; i < count; i++) {
        GameLevel *level = &game->levels[i];
        level->definition = gdl_game_level(text, i);
        GameMeaning *meaning = define(game, level->definition->name, &level->name);
        const GdlDefinition *syntax = gdl_game_find(text, GDL_KIND_LEVEL, level->definition->name);
        const GameStorage *storage = &game->options.storage;
        GameMeaning *key =
            define(game, storage->level_key(storage->context, level->definition), &level->key);
        if (!meaning || !key ||
            (syntax && !read_attributes(game, &syntax->level->attributes, &level->written)))
            return false;
        meaning->level = key->keyed_level = level;
    }
    return true;
}

static bool read_words(Game *game) {
    for (int word = 0; word < GAME_WORD_COUNT; word++) {
        GameMeaning *meaning = define(game, words[word], &game->catalog.words[word]);
        if (!meaning) return false;
        meaning->is_trait = word <= GAME_WORD_LAST_TRAIT;
    }
    return true;
}

static bool read_engine_handlers(Game *game) {
    for (int event = 0; event < GDL_ENGINE_EVENT_COUNT; event++) {
        const GameMeaning *meaning = define(game, gdl_engine_events[event].name, NULL);
        if (!meaning) return false;
        game->catalog.engine_handlers[event] = meaning->handlers;
    }
    return true;
}

static void note_takers(Game *game, const GameHandler *handler, GdlCellEvent event) {
    const GdlGame *text = game->options.definition;
    for (int i = 0; i < gdl_game_definition_count(text); i++) {
        const GdlDefinition *definition = gdl_game_syntax(text, i);
        if (definition->kind != GDL_KIND_VOXEL ||
            !game_handler_is_for(game, handler, definition->voxel))
            continue;
        game->catalog.voxel_kinds[definition->voxel->material].events |= 1U << event;
        game->catalog.cell_events |= 1U << event;
    }
}

static bool read_cell_handlers(Game *game) {
    for (GdlCellEvent event = 0; event < GDL_CELL_EVENT_COUNT; event++) {
        const GameMeaning *meaning =
            define(game, gdl_cell_events[event].name, &game->catalog.cell_event_names[event]);
        if (!meaning) return false;
        for (const GameHandler *handler = meaning->cell_handlers; handler; handler = handler->next)
            note_takers(game, handler, event);
    }
    return true;
}

bool game_read_catalog(Game *game) {
    const GdlGame *text = game->options.definition;
    int count = gdl_game_definition_count(text);
    game->catalog.kinds =
        core_arena_push(&game->catalog.arena, (size_t)count, sizeof *game->catalog.kinds);
    game->catalog.voxel_kinds = core_arena_push(
        &game->catalog.arena, (size_t)game->options.palette->count + 1, sizeof(GameVoxelKind));
    if (!game->catalog.kinds || !game->catalog.voxel_kinds || !read_words(game)) return false;
    for (int i = 0; i < count; i++) {
        const GdlDefinition *from_end = gdl_game_syntax(text, count - 1 - i);
        if (!read_definition(game, gdl_game_syntax(text, i)) ||
            (from_end->kind == GDL_KIND_HANDLER && !read_handler(game, from_end)))
            return false;
    }
    for (int i = 0; i < game->catalog.kind_count; i++)
        if (!join_families(game, &game->catalog.kinds[i])) return false;
    return read_levels(game) && read_engine_handlers(game) && read_cell_handlers(game);
}

void game_free_catalog(Game *game) {
    for (int i = 0; i < game->catalog.kind_count; i++) {
        GameMeaning *meaning = game->catalog.kinds[i].name->meaning;
        free(meaning->family.at);
        meaning->family.at = NULL; // An NPC and an item may share a name.
    }
    free((void *)game->catalog.rules.at);
    core_arena_free(&game->catalog.arena);
}

const GameKind *game_find_kind(const Game *game, GameKindName name) {
    if (name.keyword == GDL_KIND_PLAYER) return game->catalog.player_kind;
    const GameMeaning *meaning = game_meaning(name.name);
    return name.keyword == GDL_KIND_NPC ? meaning->npc : meaning->item;
}

bool game_is_of_family(const GameMeaning *name, const GameKind *kind) {
    for (int i = 0; i < name->family.count; i++)
        if (name->family.at[i] == kind->number) return true;
    return false;
}
