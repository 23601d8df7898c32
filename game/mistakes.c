#include "game/mistakes.h"

#include "core/base/suggest.h"
#include "core/base/text.h"
#include "game/screens/opening.h"
#include "game/state/voxel_names.h"

enum { SHOWN_BYTES = 72 };

// A tree that many kinds share may pose a part that only some have.
static bool has_part(const Game *game, const char *name) {
    for (int kind = 0; kind < game->catalog.kind_count; kind++) {
        const GdlObject *object = game->catalog.kinds[kind].definition->object;
        for (int i = 0; i < object->part_count; i++)
            if (strcmp(object->parts[i]->name, name) == 0) return true;
    }
    return false;
}

static bool is_outcome(const char *name) {
    for (GameOutcome outcome = GAME_WON; outcome <= GAME_TIE; outcome++)
        if (strcmp(name, game_outcome_name(outcome)) == 0) return true;
    return false;
}

static bool is_color(const char *name) {
    uint32_t color = 0;
    return core_parse_color(name, &color);
}

// `check` has warned of the names that are written out, or has let them pass in the library.
static bool is_written_part(const Game *game) {
    return game->machine.node->syntax->expression->call.arguments[0]->kind ==
           GDL_EXPRESSION_LITERAL;
}

// Attributes, events and controls need no definition.
bool game_has_name(void *context, GdlNaming naming, const GdlString *name) {
    const Game *game = context;
    const GameMeaning *meaning = game_meaning(name);
    switch (naming) {
    case GDL_NAMES_KIND:
        return meaning->family.count || strcmp(name->text, gdl_kind_keywords[GDL_KIND_PLAYER]) == 0;
    case GDL_NAMES_SPAWNED_KIND:
        return meaning->npc || meaning->item;
    case GDL_NAMES_ITEM:
        return meaning->item;
    case GDL_NAMES_STACK:
        return meaning->item || meaning->voxel;
    case GDL_NAMES_VOXEL:
        return game_read_voxel_name(game, name, &(GameVoxelName){0});
    case GDL_NAMES_PAINT:
        return meaning->voxel || name == game->catalog.words[GAME_WORD_AIR] || is_color(name->text);
    case GDL_NAMES_COLOR:
        return is_color(name->text);
    case GDL_NAMES_LEVEL:
        return meaning->level;
    case GDL_NAMES_SCREEN:
        return game_find_screen(game, name->text);
    case GDL_NAMES_OUTCOME:
        return is_outcome(name->text);
    case GDL_NAMES_DAMAGE_LOOK:
        return gdl_find_damage_look(name->text) != GDL_SHOWS_AS_VOXEL;
    case GDL_NAMES_SOUND:
        return gdl_find_sound(gdl_game_sounds(game->options.definition), name->text) >= 0;
    case GDL_NAMES_PART:
        return is_written_part(game) || has_part(game, name->text);
    default:
        return true;
    }
}

void game_explain_name(void *context, GdlNaming naming, const GdlString *name, CoreError *cause) {
    static const struct {
        const char *complaint;
        unsigned kinds; // Of the definitions to suggest.
    } namings[] = {
        [GDL_NAMES_KIND] = {"no Item or NPC is named", 1U << GDL_KIND_NPC | 1U << GDL_KIND_ITEM},
        [GDL_NAMES_SPAWNED_KIND] = {"no Item or NPC is named",
                                    1U << GDL_KIND_NPC | 1U << GDL_KIND_ITEM},
        [GDL_NAMES_ITEM] = {"no Item is named", 1U << GDL_KIND_ITEM},
        [GDL_NAMES_STACK] = {"no Item or Voxel is named",
                             1U << GDL_KIND_ITEM | 1U << GDL_KIND_VOXEL},
        [GDL_NAMES_VOXEL] = {"no Voxel is named", 1U << GDL_KIND_VOXEL},
        [GDL_NAMES_PAINT] = {"no Voxel or colour is named", 1U << GDL_KIND_VOXEL},
        [GDL_NAMES_COLOR] = {"a colour is \"#RGB\" or \"#RRGGBB\", not", 0},
        [GDL_NAMES_LEVEL] = {"no Level is named", 1U << GDL_KIND_LEVEL},
        [GDL_NAMES_OUTCOME] = {"an outcome is \"won\", \"lost\" or \"tie\", not", 0},
        [GDL_NAMES_SCREEN] = {"no Screen that opens is named", 1U << GDL_KIND_SCREEN},
        [GDL_NAMES_SOUND] = {"no sound is named", 0},
        [GDL_NAMES_PART] = {"no object has a part named", 0},
        [GDL_NAMES_DAMAGE_LOOK] = {"damage shows as \"Heat\" or \"Cracks\", not", 0},
    };
    const GdlGame *text = ((const Game *)context)->options.definition;
    size_t length = strlen(name->text);
    if (naming == GDL_NAMES_VOXEL && !core_pose_parse(name->text, &length, &(CorePose){0}, cause))
        return;
    char base[CORE_MAX_NAME_BYTES];
    (void)snprintf(base, sizeof base, "%.*s", (int)length, name->text);
    CoreSuggestion suggestion = {.typed = name->text[length] ? base : name->text};
    for (int i = 0; i < gdl_game_definition_count(text); i++) {
        const GdlDefinition *definition = gdl_game_syntax(text, i);
        if (namings[naming].kinds >> definition->kind & 1)
            core_suggestion_offer(&suggestion, definition->name);
    }
    char shown[SHOWN_BYTES];
    const char *best = suggestion.best;
    core_fail(cause, "%s '%s'%s%s%s", namings[naming].complaint,
              core_text_printable(name->text, shown, sizeof shown), best ? "; did you mean '" : "",
              best ? best : "", best ? "'?" : "");
}

void game_warn_at(void *context, GdlPlace place, const char *summary) {
    const Game *game = context;
    CoreError message;
    gdl_game_explain(game->options.definition, place, "warning", summary, &message);
    game_warn(game, message.message);
}
