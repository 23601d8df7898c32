// Looking at a player's screens, and using them.
#include "engine/api/games.h"

_Static_assert((int)VXK_WIDGET_SPACE == (int)CORE_WIDGET_SPACE &&
                   (int)VXK_SCREEN_CLOSE == (int)GAME_INPUT_CLOSE - (int)GAME_INPUT_CLICK &&
                   (int)VXK_HALF_STACK == (int)GAME_HALF_STACK,
               "the header numbers them as the game does");

const char *vxk_widget_kind_name(VxkWidgetKind kind) {
    return (unsigned)kind < CORE_WIDGET_KIND_COUNT ? core_widget_kinds[kind] : NULL;
}

static VxkWidget public_widget(const CoreWidget *widget, const char *texts) {
    return (VxkWidget){.kind = (VxkWidgetKind)widget->kind,
                       .descendants = widget->size - 1,
                       .name = texts + widget->name,
                       .text = texts + widget->text,
                       .tooltip = texts + widget->tooltip,
                       .image = texts + widget->image,
                       .count = widget->count,
                       .value = widget->value,
                       .least = widget->least,
                       .most = widget->most,
                       .step = widget->step,
                       .is_enabled = !(widget->flags & CORE_WIDGET_DISABLED),
                       .is_selected = widget->flags & CORE_WIDGET_SELECTED,
                       .only_gives = widget->flags & CORE_WIDGET_ONLY_GIVES};
}

// A copy, since input makes the game's own list afresh.
static bool copy_list(CoreArena *arena, const CoreWidgets *list, VxkScreen *screen,
                      CoreError *error) {
    core_arena_free(arena);
    *screen = (VxkScreen){0};
    if (!list) return true;
    char *texts = core_arena_push(arena, (size_t)list->text_bytes + 1, 1);
    VxkWidget *widgets = core_arena_push(arena, (size_t)list->count + 1, sizeof *widgets);
    if (!texts || !widgets) return core_fail_out_of_memory(error);
    if (list->text_bytes) memcpy(texts, list->texts, (size_t)list->text_bytes);
    for (int i = 0; i < list->count; i++) widgets[i] = public_widget(&list->at[i], texts);
    *screen = (VxkScreen){list->name ? texts + list->name : NULL, widgets, list->count,
                          list->pauses, list->name && !list->stays_open};
    return true;
}

bool vxk_game_screen(VxkWorld *world, int player, VxkScreen *screen, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    Game *game = engine_game_with_player(world, player, error);
    return game && ENGINE_GIVEN(screen, error) &&
           copy_list(&world->screen, game_screen(game, player), screen, error);
}

bool vxk_game_layouts(VxkWorld *world, int player, VxkScreen *layouts, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    Game *game = engine_game_with_player(world, player, error);
    return game && ENGINE_GIVEN(layouts, error) &&
           copy_list(&world->screen, game_layouts(game, player), layouts, error);
}

bool vxk_game_use_screen(VxkWorld *world, int player, const VxkScreenInput *input,
                         VxkError *error) {
    ENGINE_NEED_ERROR(error);
    Game *game = engine_game_with_player(world, player, error);
    if (!game || !ENGINE_GIVEN(input, error) ||
        !ENGINE_REQUIRE((unsigned)input->action <= VXK_SCREEN_CLOSE, error, "action is unknown"))
        return false;
    const GameInputEvent event = {.kind = (GameInputKind)(GAME_INPUT_CLICK + (int)input->action),
                                  .text = input->widget ? input->widget : "",
                                  .value = input->value,
                                  .player = player,
                                  .other = input->other};
    CoreError cause;
    return ENGINE_REQUIRE(game_check_screen_input(game, &event, &cause), error, "%s",
                          cause.message) &&
           engine_game_send(world->session, &event, error);
}
