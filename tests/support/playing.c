#include "tests/support/playing.h"

#include <stdlib.h>

enum { MAX_GAME_BYTES = 1 << 16 };

void test_write_game(const char *path, const char *text) {
    char *copy = strdup(text);
    if (!copy) abort();
    for (char *quote = copy; (quote = strchr(quote, '\''));) *quote = '"';
    test_write_text(path, copy);
    free(copy);
}

static void keep_logs(void *context, VxkMessageKind kind, const char *text) {
    if (kind == VXK_LOG)
        test_print(context, "%s\n", text);
    else
        (void)fprintf(stderr, "%s\n", text);
}

TestPlay *test_play_open(const EngineSceneOptions *options) {
    TestPlay *play = calloc(1, sizeof *play);
    if (!play) abort();
    test_print(&play->log, "\n");
    EngineSceneOptions logged = *options;
    logged.host = (CoreHost){keep_logs, .context = &play->log};
    play->scene = engine_scene_open(&logged, &(CoreError){0});
    assert_non_null(play->scene);
    CoreError error;
    play->session = engine_game_open(play->scene, &(EngineGameOptions){0}, &error);
    if (!play->session) fail_msg("%s", error.message);
    play->game = engine_game(play->session);
    return play;
}

TestPlay *test_play(const char *format, ...) {
    static char text[MAX_GAME_BYTES];
    va_list arguments;
    va_start(arguments, format);
    test_format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    test_write_game("game.gdl", text);
    EngineSceneOptions options = engine_scene_default_options();
    options.name = "game.gdl";
    options.use = ENGINE_PLAY_UNSAVED;
    return test_play_open(&options);
}

void test_play_close(TestPlay *play) {
    engine_game_close(play->session);
    engine_scene_close(play->scene);
    free(play->log.bytes);
    free(play->log_values);
    free(play);
}

void test_play_ticks(TestPlay *play, int ticks) {
    CoreError error;
    for (int i = 0; i < ticks; i++)
        if (!engine_game_tick(play->session, &error)) fail_msg("%s", error.message);
}

void test_play_send(TestPlay *play, GameInputKind kind, const char *text, double value) {
    CoreError error;
    if (!engine_game_send(play->session, &(GameInputEvent){0, kind, text, .value = value}, &error))
        fail_msg("%s", error.message);
}

void test_play_tap(TestPlay *play, const char *button) {
    test_play_send(play, GAME_INPUT_PRESS, button, 0);
    test_play_ticks(play, 1);
    test_play_send(play, GAME_INPUT_RELEASE, button, 0);
}

void test_play_reload(TestPlay *play, const char *text) {
    test_write_game("game.gdl", text);
    EngineReloadFailure failure;
    EngineScene *next = engine_scene_reload(play->scene, &failure);
    if (!next) fail_msg("%s", failure.first.message);
    CoreError error;
    if (!engine_game_move(play->session, next, &error)) fail_msg("%s", error.message);
    engine_scene_close(play->scene);
    play->scene = next;
    play->game = engine_game(play->session);
}

const char *test_play_log(TestPlay *play) {
    static const char marker[] = ": Log: ";
    free(play->log_values);
    char *end = play->log_values = calloc(1, play->log.size + 1);
    if (!end) abort();
    for (const char *at = play->log.bytes + play->log_read; (at = strstr(at, marker));) {
        at += strlen(marker);
        while (*at != '\n') *end++ = *at++;
        *end++ = ';';
    }
    play->log_read = play->log.size;
    return play->log_values;
}

static GameObjectInfo info_at(const TestPlay *play, int index) {
    GameObjectInfo info;
    assert_true(game_object_info(play->game, game_object_at(play->game, index), &info));
    return info;
}

int test_play_count(const TestPlay *play, const char *kind) {
    int count = 0;
    for (int i = 0; i < game_object_count(play->game); i++)
        count += strcmp(info_at(play, i).kind, kind) == 0;
    return count;
}

GameObjectInfo test_play_object(const TestPlay *play, const char *kind) {
    for (int i = 0; i < game_object_count(play->game); i++)
        if (strcmp(info_at(play, i).kind, kind) == 0) return info_at(play, i);
    fail_msg("there is no %s", kind);
    abort();
}

double test_play_number(const TestPlay *play, const char *kind, const char *attribute) {
    GameAttributes attributes =
        strcmp(kind, "Level") == 0
            ? game_level_attributes(play->game)
            : game_object_attributes(play->game, test_play_object(play, kind).id);
    for (int i = 0; i < attributes.count; i++)
        if (strcmp(attributes.at[i].name->text, attribute) == 0)
            return gdl_number_or(&attributes.at[i].value, NAN);
    return NAN;
}

uint64_t test_play_hash(const TestPlay *play) {
    uint64_t hash = 0;
    CoreError error;
    assert_true(game_state_hash(play->game, &hash, &error));
    return hash;
}

uint64_t test_printed_hash(TestProcess run) {
    static const char label[] = "state hash  ";
    assert_contains(run.out, label);
    uint64_t hash = strtoull(strstr(run.out, label) + strlen(label), NULL, 16);
    assert_string_equal(run.err, "");
    assert_outcome(run, 0, "");
    return hash;
}
