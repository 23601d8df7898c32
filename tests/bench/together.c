// A server and its guests in one process, linked over 127.0.0.1: what the server's tick costs, what
// travels, and how long joining takes.
#include "core/os/descriptor.h"
#include "core/os/path.h"
#include "net/guest/guest.h"
#include "net/server/server.h"
#include "tests/bench/bench.h"
#include "tests/bench/bots.h"

#include <enet/enet.h>
#include <stdlib.h>

enum {
    FEW = 8,
    MANY = 64,
    GUEST_MEMORY = 32 << 20,
    SETTLING_TICKS = 300,
    TIMED_TICKS = 1200,
    COLD_TICKS = 240,
    CACHE_BYTES = 128 << 20, // More than a core can use.
    CACHE_LINE_BYTES = 64,
    MOST_JOINING_TICKS = 3600,
    EDITS = 1000000,
};

typedef struct {
    BenchView view;
    const char *dig_button;
} Setting;

static const Setting GAMES[] = {
    {{"together-homestead", .scene = "homestead"}, "Fire"},
    {{"together-sheeponia", .scene = "sheeponia"}, "Dig"},
};

// The edits are scattered over a square of this side about the start, 64 cells deep.
static const struct {
    BenchView view;
    int side;
} WORLDS[] = {
    {{"joining-unedited", .scene = "sheeponia"}, 0},
    {{"joining-town", .scene = "sheeponia"}, 512},
    {{"joining-country", .scene = "sheeponia"}, 1 << 16},
};

typedef struct {
    char folder[PATH_MAX / 2], world[PATH_MAX], key[PATH_MAX], cache[PATH_MAX];
    EngineScene *scene;
    EngineGameSession *session;
    NetServer *server;
    NetGuest *guests[MANY];
    int count;
    double now;
    const char *dig_button;
} Meeting;

static bool make_folder(Meeting *meeting, CoreError *error) {
    (void)snprintf(meeting->folder, sizeof meeting->folder, "%s/voxkiln-XXXXXX",
                   core_temporary_folder());
    if (!mkdtemp(meeting->folder)) return core_fail(error, "cannot make a temporary folder");
    (void)snprintf(meeting->world, PATH_MAX, "%s/world", meeting->folder);
    (void)snprintf(meeting->key, PATH_MAX, "%s/key", meeting->folder);
    (void)snprintf(meeting->cache, PATH_MAX, "%s", meeting->folder);
    return true;
}

static void remove_folder(const Meeting *meeting) {
    CoreFolderList list = core_folder_list(meeting->folder);
    for (int i = 0; i < list.count; i++) {
        char path[PATH_MAX];
        (void)snprintf(path, sizeof path, "%s/%s", meeting->folder, list.names[i]);
        (void)remove(path);
    }
    core_folder_list_free(&list);
    (void)remove(meeting->folder);
}

static bool open_game(Meeting *meeting, const char *name, bool is_dedicated, CoreError *error) {
    EngineSceneOptions options = engine_scene_default_options();
    options.name = name;
    options.scenes_folder = VOXKILN_SOURCE_DIR "/scenes";
    options.world = meeting->world;
    options.use = ENGINE_PLAY;
    options.threads = 1;
    meeting->scene = engine_scene_read(&options, error);
    if (meeting->scene)
        meeting->session = engine_game_open(
            meeting->scene, &(EngineGameOptions){.is_dedicated = is_dedicated}, error);
    return meeting->session != NULL;
}

static bool serve(Meeting *meeting, const char *name, CoreError *error) {
    const NetServerOptions options = {"127.0.0.1", .identity_file = meeting->key};
    if (open_game(meeting, name, true, error))
        meeting->server = net_server_open(meeting->scene, meeting->session, &options, error);
    return meeting->server != NULL;
}

static void disband(Meeting *meeting) {
    while (meeting->count > 0) net_guest_close(meeting->guests[--meeting->count]);
    net_server_close(meeting->server);
    engine_game_close(meeting->session);
    engine_scene_close(meeting->scene);
    meeting->server = NULL;
    meeting->session = NULL;
    meeting->scene = NULL;
}

static bool add_guest(Meeting *meeting, size_t memory, CoreError *error) {
    char name[16];
    (void)snprintf(name, sizeof name, "Guest %d", meeting->count);
    NetGuestOptions options = {net_server_invite(meeting->server), name, meeting->key,
                               meeting->cache, .scene = engine_scene_default_options()};
    options.scene.threads = 1;
    if (memory) options.scene.memory = memory;
    meeting->guests[meeting->count] = net_guest_open(&options, error);
    return meeting->guests[meeting->count] && ++meeting->count;
}

// The guests together are slower than real time, so all keep the game's time, and ENet too.
static bool step_server(Meeting *meeting, CoreError *error) {
    meeting->now += GAME_TICK_SECONDS;
    enet_time_set((enet_uint32)(1000 * meeting->now));
    net_server_poll(meeting->server, meeting->now);
    return net_server_tick(meeting->server, error) &&
           engine_scene_autosave(meeting->scene, meeting->now, error) != ENGINE_SAVE_FAILED &&
           (game_outcome(engine_game(meeting->session)) == GAME_UNDECIDED ||
            core_fail(error, "the game ended"));
}

static bool step_guests(const Meeting *meeting, int *playing_count, CoreError *error) {
    *playing_count = 0;
    for (int i = 0; i < meeting->count; i++) {
        NetGuest *guest = meeting->guests[i];
        enet_time_set((enet_uint32)(1000 * meeting->now) + 1);
        const NetGuestState state = net_guest_poll(guest, meeting->now, error);
        if (state == NET_GUEST_GONE) return false;
        if (state != NET_GUEST_PLAYING) continue;
        if (!bench_steer(engine_replica_session(net_guest_replica(guest)), 0, i,
                         meeting->dig_button, error))
            return false;
        net_guest_tick(guest);
        ++*playing_count;
    }
    return true;
}

static bool gather(Meeting *meeting, int count, CoreError *error) {
    for (int tick = 0, playing = 0; playing < count; tick++) {
        if (tick > MOST_JOINING_TICKS) return core_fail(error, "the guests never arrived");
        if ((meeting->count < count && !add_guest(meeting, GUEST_MEMORY, error)) ||
            !step_server(meeting, error) || !step_guests(meeting, &playing, error))
            return false;
    }
    return true;
}

typedef struct {
    double ms[TIMED_TICKS], mean_ms, cold_ms;
    double down, up, most; // KB a second, for a guest.
    uint64_t edited_cells;
} Costs;

static bool measure(Meeting *meeting, int ticks, Costs *costs, CoreError *error) {
    NetTraffic before[MANY] = {{0}};
    for (int tick = -SETTLING_TICKS, playing; tick < ticks; tick++) {
        for (int i = 0; tick == 0 && i < meeting->count; i++)
            before[i] = net_guest_stats(meeting->guests[i]).traffic;
        const double start = bench_thread_ms();
        if (!step_server(meeting, error)) return false;
        if (tick >= 0) costs->ms[tick] = bench_thread_ms() - start;
        if (tick >= 0) costs->mean_ms += costs->ms[tick] / ticks;
        if (!step_guests(meeting, &playing, error)) return false;
    }
    bench_sort_times(costs->ms, ticks);
    const double scale = 1 / (1000 * ticks * GAME_TICK_SECONDS);
    for (int i = 0; i < meeting->count; i++) {
        const NetTraffic after = net_guest_stats(meeting->guests[i]).traffic;
        const double down = (double)(after.received - before[i].received) * scale,
                     up = (double)(after.sent - before[i].sent) * scale;
        costs->down += down / meeting->count;
        costs->up += up / meeting->count;
        costs->most = fmax(costs->most, down + up);
    }
    SvoEditsUsage usage;
    if (!svo_edits_survey(engine_scene_edits(meeting->scene), &usage, error)) return false;
    costs->edited_cells = (uint64_t)usage.cells;
    return true;
}

// The guests are in this process, and between two ticks many of them push the server's data out of
// the processor's caches, where a few do not. Here it is gone either way.
static bool measure_cold(Meeting *meeting, int ticks, Costs *costs, CoreError *error) {
    volatile uint8_t *filler = calloc(CACHE_BYTES, 1);
    bool is_going = filler || core_fail_out_of_memory(error);
    for (int tick = 0, playing; filler && is_going && tick < ticks; tick++) {
        for (int i = 0; i < CACHE_BYTES; i += CACHE_LINE_BYTES) filler[i]++;
        const double start = bench_thread_ms();
        is_going = step_server(meeting, error);
        costs->cold_ms += (bench_thread_ms() - start) / ticks;
        is_going = is_going && step_guests(meeting, &playing, error);
    }
    free((void *)filler);
    return is_going;
}

static bool print_costs(const Setting *game, const BenchOptions *options, CoreError *error) {
    const BenchView *view = &game->view;
    const int ticks = core_max(TIMED_TICKS / options->shrink, 1);
    double few_ms = 0, few_cold_ms = 0;
    for (int count = FEW; count <= MANY; count *= MANY / FEW) {
        Meeting meeting = {.now = 1, game->dig_button};
        Costs costs = {0};
        const bool is_measured =
            make_folder(&meeting, error) && serve(&meeting, view->scene, error) &&
            gather(&meeting, count, error) && measure(&meeting, ticks, &costs, error) &&
            measure_cold(&meeting, core_max(COLD_TICKS / options->shrink, 1), &costs, error);
        disband(&meeting);
        remove_folder(&meeting);
        if (!is_measured) return false;
        if (count == FEW) few_ms = costs.mean_ms;
        if (count == FEW) few_cold_ms = costs.cold_ms;
        printf(
            "| %s | %d | %llu | %.2f | %.1f | %.2f | %.1f | %.1f | %.1f | %.1f | %.1f | %.1f |\n",
            view->name, count, (unsigned long long)costs.edited_cells, costs.mean_ms,
            costs.mean_ms / few_ms, costs.cold_ms, costs.cold_ms / few_cold_ms,
            costs.ms[ticks * 99 / 100], costs.ms[ticks - 1], costs.down, costs.up, costs.most);
    }
    return true;
}

static bool scatter_edits(Meeting *meeting, int side, int count, CoreError *error) {
    const Game *game = engine_game(meeting->session);
    GameObjectInfo player;
    if (!game_object_info(game, game_player(game, 0), &player))
        return core_fail(error, "there is no player");
    // Above its head, and as an editor's, so that the game is not told and nothing falls.
    const CoreCell start = core_cell((int32_t)player.position.x, (int32_t)player.position.y + 16,
                                     (int32_t)player.position.z);
    engine_game_close(meeting->session);
    meeting->session = NULL;
    for (int i = 0; side && i < count; i++) {
        const uint64_t bits = core_mix64((uint64_t)i + 1);
        const CoreCell cell = core_cell(start.x + (int)(bits & 0xffff) % side - side / 2,
                                        start.y + (int)(bits >> 16 & 63),
                                        start.z + (int)(bits >> 32 & 0xffff) % side - side / 2);
        const SvoEdit edit = {.kind = SVO_EDIT_BOX,
                              .box = core_box_cube(cell, 0),
                              .material = engine_scene_voxel(meeting->scene, (int)(bits >> 62))};
        if (!svo_edits_apply(engine_scene_edits(meeting->scene), &edit, error)) return false;
    }
    return engine_scene_save(meeting->scene, error);
}

typedef struct {
    double local_ms, joining_ms, settled_ms, kilobytes;
} Opening;

static bool time_local_play(Meeting *meeting, const char *name, Opening *best, CoreError *error) {
    const double start = bench_thread_ms();
    const bool has_played =
        open_game(meeting, name, false, error) && engine_game_tick(meeting->session, error);
    best->local_ms = fmin(best->local_ms, bench_thread_ms() - start);
    disband(meeting);
    return has_played;
}

// As `serve` runs: the server answers at once, and ticks in real time once somebody plays. What
// counts is the work of both sides, and the wait for ticks.
static bool time_joining(Meeting *meeting, Opening *best, CoreError *error) {
    const double start = bench_thread_ms();
    double waited = 0, due = 0, elapsed = 0;
    bool has_played = false;
    if (!add_guest(meeting, 0, error)) return false;
    NetGuest *guest = meeting->guests[0];
    for (int idle_rounds = 0;
         !has_played || !engine_replica_has_all_edits(net_guest_replica(guest));) {
        const NetTraffic before = net_server_traffic(meeting->server);
        elapsed = waited + (bench_thread_ms() - start) / 1000;
        if (elapsed > MOST_JOINING_TICKS * GAME_TICK_SECONDS)
            return core_fail(error, "the guest never settled");
        enet_time_set((enet_uint32)(1000 * (1 + elapsed)));
        net_server_poll(meeting->server, elapsed);
        const bool is_due = elapsed >= due && net_server_room(meeting->server)->player_count > 0;
        if (is_due) due = elapsed + GAME_TICK_SECONDS;
        if (is_due && !net_server_tick(meeting->server, error)) return false;
        const NetGuestState state = net_guest_poll(guest, elapsed, error);
        if (state == NET_GUEST_GONE) return false;
        if (state == NET_GUEST_PLAYING && !has_played) {
            net_guest_tick(guest);
            has_played = true;
            best->joining_ms = fmin(best->joining_ms, 1000 * waited + bench_thread_ms() - start);
        }
        if (is_due && has_played) net_guest_watch(guest);
        const NetTraffic after = net_server_traffic(meeting->server);
        idle_rounds =
            after.sent + after.received == before.sent + before.received ? idle_rounds + 1 : 0;
        if (idle_rounds > 1) waited += fmax(due - elapsed, 0.001);
    }
    best->settled_ms = fmin(best->settled_ms, 1000 * elapsed);
    best->kilobytes = (double)net_guest_stats(guest).traffic.received / 1000;
    return true;
}

static bool print_joining(const BenchView *view, int side, const BenchOptions *options,
                          CoreError *error) {
    Meeting meeting = {0};
    Opening best = {INFINITY, INFINITY, INFINITY, 0};
    const int edits = side ? EDITS / options->shrink : 0;
    bool is_timed =
        make_folder(&meeting, error) && open_game(&meeting, view->scene, false, error) &&
        engine_scene_save(meeting.scene, error) && scatter_edits(&meeting, side, edits, error);
    disband(&meeting);
    // The first fills the cache.
    for (int i = 0; is_timed && i <= bench_fewest_repeats(options); i++) {
        is_timed = time_local_play(&meeting, view->scene, &best, error) &&
                   serve(&meeting, view->scene, error) && time_joining(&meeting, &best, error);
        disband(&meeting);
    }
    remove_folder(&meeting);
    if (is_timed)
        printf("| %s | %d | %.0f | %.0f | %.1f | %.0f | %.0f |\n", view->name, edits, best.local_ms,
               best.joining_ms, best.joining_ms / best.local_ms, best.settled_ms, best.kilobytes);
    return is_timed;
}

bool bench_together(const BenchOptions *options, CoreError *error) {
    printf("| Game | Guests | Cells edited | Tick, ms | Against 8 | With cold caches, ms | Against "
           "8 | "
           "99%% of ticks, ms | Worst, ms | "
           "Down, KB/s | Up, KB/s | Most of both, KB/s "
           "|\n|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n");
    for (const Setting *game = GAMES; game < GAMES + CORE_COUNT(GAMES); game++)
        if (bench_wants(options, &game->view) && !print_costs(game, options, error)) return false;
    printf(
        "\n| World | Edits | Playing alone, ms | Playing as a guest, ms | Ratio | All has come, ms "
        "| Received, KB |\n|---|--:|--:|--:|--:|--:|--:|\n");
    for (size_t i = 0; i < CORE_COUNT(WORLDS); i++)
        if (bench_wants(options, &WORLDS[i].view) &&
            !print_joining(&WORLDS[i].view, WORLDS[i].side, options, error))
            return false;
    return true;
}
