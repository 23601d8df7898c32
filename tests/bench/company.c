// What players cost a server's tick, together and far apart, as they walk, dig and build.
#include "engine/session/session.h"
#include "game/stacks/stacks.h"
#include "game/systems/systems.h"
#include "tests/bench/bench.h"
#include "tests/bench/bots.h"

#include <stdio.h>

#define COMMONS VOXKILN_SOURCE_DIR "/tests/bench/scenes/commons.gdl"

enum {
    FEW = 8,
    MANY = 64,
    SPACING = 1000, // In cells, between those who are apart.
    SETTLING_TICKS = 300,
    TIMED_TICKS = 1800,
};

typedef struct {
    BenchView view;
    const char *dig_button;
    bool are_apart, is_night;
} Setting;

static const Setting SETTINGS[] = {
    {{"company-homestead-together", .scene = "homestead"}, .dig_button = "Fire"},
    {{"company-homestead-apart", .scene = "homestead"}, "Fire", .are_apart = true},
    {{"company-homestead-night", .scene = "homestead"}, "Fire", true, .is_night = true},
    {{"company-sheeponia-together", .scene = "sheeponia"}, .dig_button = "Dig"},
    {{"company-sheeponia-apart", .scene = "sheeponia"}, "Dig", .are_apart = true},
    {{"company-commons-together", .scene = COMMONS}, .dig_button = "Dig"},
    {{"company-commons-apart", .scene = COMMONS}, "Dig", .are_apart = true},
};

typedef struct {
    const Setting *setting;
    EngineGameSession *session;
    int count;
    double worst_join_ms, ms[TIMED_TICKS], mean_ms, awake, edits_a_second;
} Party;

static bool send(const Party *party, int player, GameInputKind kind, const char *text, double value,
                 CoreError *error) {
    const GameInputEvent event = {.kind = kind, .text = text, .value = value, .player = player};
    return engine_game_send(party->session, &event, error);
}

static bool tick(const Party *party, CoreError *error) {
    for (int player = 0; player < party->count; player++)
        if (!bench_steer(party->session, player, player, party->setting->dig_button, error))
            return false;
    if (!engine_game_tick(party->session, error)) return false;
    return game_outcome(engine_game(party->session)) == GAME_UNDECIDED ||
           core_fail(error, "the game ended");
}

// Each has been there before, and so comes back to land that is not in memory.
static bool scatter(const Party *party, int player, CoreError *error) {
    Game *game = engine_game(party->session);
    GameObject *body = game_player_object(game, player);
    const int row = player / FEW;
    CoreVec3 place =
        core_vec3_add(body->position, core_vec3(SPACING * (player % FEW), 300, SPACING * row));
    game_find_ground(game, place, &place);
    game_teleport(game, body, core_vec3_add(place, core_vec3(0, 2, 0)));
    return send(party, player, GAME_INPUT_AWAY, "", 0, error);
}

static bool gather(Party *party, int count, CoreError *error) {
    while (party->count < count) {
        const int player = party->count++;
        if (party->setting->are_apart &&
            !(send(party, player, GAME_INPUT_JOIN, "", 0, error) && scatter(party, player, error)))
            return false;
        const double start = bench_thread_ms();
        if (!send(party, player, GAME_INPUT_JOIN, "", 0, error)) return false;
        party->worst_join_ms = fmax(party->worst_join_ms, bench_thread_ms() - start);
        if (!tick(party, error)) return false;
    }
    return true;
}

// Where building takes stacks.
static void hand_out_planks(Game *game) {
    GdlString *planks = gdl_heap_permanent(&game->machine.heap, "Planks");
    for (int i = 0; planks && game_meaning(planks)->voxel && i < game->players.count; i++) {
        GameStacks stacks;
        game_read_stacks(game, game_datum_of(game->players.at[i]->object), &stacks);
        game_add_to_stacks(game, &stacks,
                           (GameStack){planks, game_stack_size(game, planks), gdl_none()}, -1);
        game_write_stacks(game, &stacks);
    }
}

static bool time_ticks(Party *party, CoreError *error) {
    Game *game = engine_game(party->session);
    hand_out_planks(game);
    if (party->setting->is_night)
        game_set_attribute(game, &game_current(game)->self, game->catalog.words[GAME_WORD_HOUR],
                           gdl_float(21));
    for (int i = -SETTLING_TICKS; i < TIMED_TICKS; i++) {
        const uint64_t edits = game_terrain_edit_count(game->terrain);
        const double start = bench_thread_ms();
        if (!tick(party, error)) return false;
        if (i < 0) continue;
        party->ms[i] = bench_thread_ms() - start;
        party->mean_ms += party->ms[i] / TIMED_TICKS;
        party->awake += (double)game->roster.awake.count / TIMED_TICKS;
        party->edits_a_second += (double)(game_terrain_edit_count(game->terrain) - edits) *
                                 GAME_TICKS_PER_SECOND / TIMED_TICKS;
    }
    bench_sort_times(party->ms, TIMED_TICKS);
    return true;
}

static bool play(Party *party, const Setting *setting, int count, CoreError *error) {
    EngineSceneOptions options = engine_scene_default_options();
    options.name = setting->view.scene;
    options.scenes_folder = VOXKILN_SOURCE_DIR "/scenes";
    options.use = ENGINE_PLAY_UNSAVED;
    options.threads = 1;
    EngineScene *scene = engine_scene_open(&options, error);
    *party = (Party){
        setting, .session = scene ? engine_game_open(
                                        scene, &(EngineGameOptions){.is_dedicated = true}, error)
                                  : NULL};
    const bool is_played =
        party->session && gather(party, count, error) && time_ticks(party, error);
    engine_game_close(party->session);
    engine_scene_close(scene);
    return is_played;
}

bool bench_company(const BenchOptions *options, CoreError *error) {
    printf("| Game | Players | Awake | Edits a second | Tick, ms | Against 8 | 99%% of ticks, ms | "
           "Worst, ms | Worst join, ms |\n"
           "|---|--:|--:|--:|--:|--:|--:|--:|--:|\n");
    for (const Setting *setting = SETTINGS; setting < SETTINGS + CORE_COUNT(SETTINGS); setting++) {
        double few_ms = 0;
        for (int count = FEW; count <= MANY && bench_wants(options, &setting->view);
             count *= MANY / FEW) {
            Party party;
            if (!play(&party, setting, count, error)) return false;
            if (count == FEW) few_ms = party.mean_ms;
            printf("| %s | %d | %.0f | %.0f | %.2f | %.1f | %.1f | %.1f | %.1f |\n",
                   setting->view.name, count, party.awake, party.edits_a_second, party.mean_ms,
                   party.mean_ms / few_ms, party.ms[TIMED_TICKS * 99 / 100],
                   party.ms[TIMED_TICKS - 1], party.worst_join_ms);
        }
    }
    return true;
}
