#include "tests/support/party.h"

#include "engine/scene/parcel.h"
#include "game/state/stages.h"

#include <stdio.h>
#include <stdlib.h>

enum { HEADER_BYTES = 29, DATAGRAM_BYTES = 32, FRAGMENT_BYTES = 1200, MOST_WAITED_TICKS = 6000 };

static void require(bool is_done, const CoreError *error) {
    if (!is_done) fail_msg("%s", error->message);
}

static bool is_lost(TestParty *party) {
    return test_random_real(&party->random, 0, 1) < party->weather.loss;
}

// A reliable message that is lost comes a round trip and a half late, and holds up those behind it.
static void post(TestParty *party, TestLine *line, bool is_reliable, const uint8_t *bytes,
                 size_t size) {
    const double trip = party->weather.round_trip;
    TestMessage message = {(double)party->ticks +
                               trip * test_random_real(&party->random, 0.42, 0.58),
                           is_reliable,
                           {0}};
    assert_true(size <= (is_reliable ? ENGINE_MAX_RELIABLE_BYTES : ENGINE_MAX_UNRELIABLE_BYTES));
    line->bytes += size + (HEADER_BYTES + DATAGRAM_BYTES) * (1 + size / FRAGMENT_BYTES);
    while (is_lost(party)) {
        if (!is_reliable) return;
        message.due += 1.5 * trip;
        line->bytes += (size < FRAGMENT_BYTES ? size : FRAGMENT_BYTES) + HEADER_BYTES;
    }
    if (is_reliable) message.due = line->last_reliable = fmax(message.due, line->last_reliable);
    assert_true(core_bytes_create(&message.bytes, size, &(CoreError){0}));
    memcpy(message.bytes.bytes, bytes, size);
    assert_true(CORE_APPEND(*line, message));
}

static void send_down(void *context, int player, bool is_reliable, const uint8_t *bytes,
                      size_t size) {
    TestParty *party = context;
    if (party->tap)
        party->tap(party->tap_context, true, is_reliable, (CoreBytes){(uint8_t *)bytes, size});
    post(party, &party->guests[player]->down, is_reliable, bytes, size);
}

static void send_up(void *context, int player, bool is_reliable, const uint8_t *bytes,
                    size_t size) {
    TestGuest *guest = context;
    TestParty *party = guest->party;
    assert_int_equal(player, 0);
    if (party->tap)
        party->tap(party->tap_context, false, is_reliable, (CoreBytes){(uint8_t *)bytes, size});
    post(party, &guest->up, is_reliable, bytes, size);
}

static void deliver(TestGuest *guest, TestLine *line) {
    TestParty *party = guest->party;
    CoreError error;
    int kept = 0;
    for (int i = 0; i < line->count; i++) {
        CoreBytes *bytes = &line->at[i].bytes;
        if (line->at[i].due > (double)party->ticks) {
            line->at[kept++] = line->at[i];
            continue;
        }
        require(line == &guest->up
                    ? engine_mirror_receive(party->mirror, guest->player, bytes->bytes, bytes->size,
                                            &error)
                    : engine_replica_receive(guest->replica, bytes->bytes, bytes->size, &error),
                &error);
        core_bytes_free(bytes);
    }
    line->count = kept;
}

static EngineSceneOptions scene_options(void) {
    EngineSceneOptions options = engine_scene_default_options();
    options.use = ENGINE_PLAY_UNSAVED;
    options.threads = 1;
    return options;
}

TestParty *test_party_open(const char *scene, const char *world, TestWeather weather,
                           uint64_t seed) {
    TestParty *party = calloc(1, sizeof *party);
    EngineSceneOptions options = scene_options();
    CoreError error;
    assert_non_null(party);
    options.name = scene;
    options.world = world;
    party->weather = weather;
    party->random.state = seed;
    require((party->scene = engine_scene_read(&options, &error)) &&
                (party->session = engine_game_open(
                     party->scene, &(EngineGameOptions){.is_dedicated = true}, &error)) &&
                (party->mirror = engine_mirror_create(party->scene, party->session,
                                                      (EngineLink){party, send_down}, &error)),
            &error);
    party->game = engine_game(party->session);
    return party;
}

TestParty *test_party_write(const char *text, TestWeather weather, uint64_t seed) {
    static const char start[] =
        "Include controls Voxel Rock = ('Color' = '#777') Voxel Brick = ('Color' = '#A53') "
        "Voxel Sand = ('Color' = '#DC8') Landscape Flat = Heightmap(Plane 0 Voxel(Rock) AirVoxel) "
        "Player = (Appearance = ('Fill' = true 'Color' = '#36C' 'Height' = 3 'Scale' = 0.6) "
        "Camera = ('Center' = (0, -0.7, 0)))\n";
    FILE *file = fopen("party.gdl", "w");
    assert_non_null(file);
    for (const char *letter = start; *letter; letter++)
        (void)fputc(*letter == '\'' ? '"' : *letter, file);
    for (; *text; text++) (void)fputc(*text == '\'' ? '"' : *text, file);
    assert_int_equal(fclose(file), 0);
    return test_party_open("party.gdl", NULL, weather, seed);
}

static void free_line(TestLine *line) {
    for (int i = 0; i < line->count; i++) core_bytes_free(&line->at[i].bytes);
    free(line->at);
}

void test_party_part(TestParty *party, int player) {
    TestGuest *guest = party->guests[player];
    CoreError error;
    engine_mirror_dismiss(party->mirror, player);
    if (game_is_playing(party->game, player) && game_check(party->game, &error))
        require(engine_game_send(
                    party->session,
                    &(GameInputEvent){.kind = GAME_INPUT_AWAY, .text = "", .player = player},
                    &error),
                &error);
    engine_replica_close(guest->replica);
    engine_scene_close(guest->scene);
    free_line(&guest->down);
    free_line(&guest->up);
    free(guest);
    party->guests[player] = NULL;
}

void test_party_close(TestParty *party) {
    for (int player = 0; player < GAME_MAX_PLAYERS; player++)
        if (party->guests[player]) test_party_part(party, player);
    engine_mirror_destroy(party->mirror);
    engine_game_close(party->session);
    engine_scene_close(party->scene);
    free(party);
}

TestGuest *test_party_invite(TestParty *party, int player) {
    TestGuest *guest = party->guests[player] = calloc(1, sizeof *guest);
    const EngineSceneOptions options = scene_options();
    EngineParcel parcel = {0};
    CoreError error;
    char name[32];
    (void)snprintf(name, sizeof name, "Guest %d", player);
    assert_non_null(guest);
    guest->party = party;
    guest->player = player;
    require(engine_pack_parcel(party->scene, &parcel, &error) &&
                (guest->scene = engine_scene_read_parcel(&parcel, &options, &error)) &&
                (guest->replica = engine_replica_open(guest->scene, &(EngineGameOptions){0},
                                                      (EngineLink){guest, send_up}, &error)) &&
                engine_game_send(
                    party->session,
                    &(GameInputEvent){.kind = GAME_INPUT_JOIN, .text = name, .player = player},
                    &error) &&
                engine_mirror_admit(party->mirror, player, &error),
            &error);
    engine_parcel_free(&parcel);
    guest->session = engine_replica_session(guest->replica);
    guest->game = engine_game(guest->session);
    return guest;
}

TestGuest *test_party_join(TestParty *party, int player) {
    TestGuest *guest = test_party_invite(party, player);
    for (int waited = 0; !engine_replica_is_ready(guest->replica); waited++) {
        assert_true(waited < MOST_WAITED_TICKS);
        test_party_run(party, 1);
    }
    return guest;
}

void test_party_tick_guests(TestParty *party) {
    CoreError error;
    for (int player = 0; player < GAME_MAX_PLAYERS; player++) {
        TestGuest *guest = party->guests[player];
        if (!guest) continue;
        deliver(guest, &guest->down);
        require(guest->is_idle || !engine_replica_is_ready(guest->replica)
                    ? engine_replica_update(guest->replica, &error)
                    : engine_game_tick(guest->session, &error),
                &error);
    }
}

void test_party_deliver(TestParty *party) {
    for (int player = 0; player < GAME_MAX_PLAYERS; player++)
        if (party->guests[player]) deliver(party->guests[player], &party->guests[player]->up);
}

void test_party_tick_server(TestParty *party) {
    CoreError error;
    require(engine_mirror_take_input(party->mirror, &error) &&
                engine_game_tick(party->session, &error) &&
                engine_mirror_publish(party->mirror, &error),
            &error);
    party->ticks++;
}

void test_party_run(TestParty *party, int ticks) {
    for (int i = 0; i < ticks; i++) {
        test_party_tick_guests(party);
        test_party_deliver(party);
        test_party_tick_server(party);
    }
}

static void set_idle(TestParty *party, bool is_idle) {
    for (int player = 0; player < GAME_MAX_PLAYERS; player++)
        if (party->guests[player]) party->guests[player]->is_idle = is_idle;
}

void test_party_settle(TestParty *party) {
    enum { NEWS_TICKS = 60 };
    set_idle(party, true);
    test_party_run(party, NEWS_TICKS);
    for (int player = 0, waited = 0; player < GAME_MAX_PLAYERS; player++)
        while (party->guests[player] &&
               !engine_replica_has_all_edits(party->guests[player]->replica)) {
            assert_true(waited++ < MOST_WAITED_TICKS);
            test_party_run(party, 1);
        }
    test_party_run(party, NEWS_TICKS);
    set_idle(party, false);
}

void test_guest_send(TestGuest *guest, GameInputKind kind, const char *text, double value) {
    CoreError error;
    require(engine_game_send(guest->session,
                             &(GameInputEvent){.kind = kind, .text = text, .value = value}, &error),
            &error);
}

void test_guest_tap(TestGuest *guest, const char *button) {
    test_guest_send(guest, GAME_INPUT_PRESS, button, 0);
    test_guest_send(guest, GAME_INPUT_RELEASE, button, 0);
}

void test_guest_wander(TestGuest *guest, TestRandom *random) {
    static const char *const buttons[] = {"Jump", "Run", "Dig", "Build", "Fire"};
    const GameObject *body = test_guest_body(guest);
    const int choice = test_random_int(random, 0, 99);
    if (choice < 2)
        test_guest_send(guest, GAME_INPUT_AXIS, "Vertical",
                        choice || test_random_int(random, 0, 1));
    if (choice == 2)
        test_guest_send(guest, GAME_INPUT_AXIS, "Horizontal", test_random_int(random, -1, 1));
    if (choice >= 90)
        test_guest_send(guest,
                        test_random_int(random, 0, 2) ? GAME_INPUT_RELEASE : GAME_INPUT_PRESS,
                        buttons[choice % 5], 0);
    test_guest_send(guest, GAME_INPUT_AXIS, "Mouse X",
                    choice % 3 ? test_random_real(random, -4, 4) : 0);
    test_guest_send(guest, GAME_INPUT_AXIS, "Mouse Y",
                    choice % 3 && body ? (-35 - body->pitch) / 16 + test_random_real(random, -2, 2)
                                       : 0);
}

void test_party_edit(TestParty *party, const char *format, ...) {
    char line[GAME_MAX_INPUT_TEXT_BYTES];
    CoreError error;
    va_list arguments;
    va_start(arguments, format);
    test_format_list(line, sizeof line, format, arguments);
    va_end(arguments);
    const int player = game_player_count(party->game) ? game_player_at(party->game, 0) : 0;
    require(engine_game_send(
                party->session,
                &(GameInputEvent){.kind = GAME_INPUT_EDIT, .text = line, .player = player}, &error),
            &error);
}

GameObject *test_guest_body(const TestGuest *guest) { return game_player_object(guest->game, 0); }

GameObject *test_server_body(const TestGuest *guest) {
    return game_player_object(guest->party->game, guest->player);
}

const char *test_voxel_at(Game *game, CoreCell cell) {
    static char text[CORE_MAX_NAME_BYTES + CORE_POSE_BYTES];
    char name[CORE_MAX_NAME_BYTES];
    const CoreMaterialId id = game_terrain_material(game->terrain, cell);
    game_name_material(game, id, name);
    (void)snprintf(text, sizeof text, "%s%s", name,
                   core_pose_text(core_palette_get(game->options.palette, id)->pose).text);
    return text;
}

bool test_has_same_edits(const TestGuest *guest, CoreBox box) {
    Game *server = guest->party->game;
    const int watched = game_turn_to_player(server, guest->player);
    uint64_t theirs = 0, own = 0;
    CoreError error;
    require(svo_edits_hash_within(server->ground.edits, box, &theirs, &error) &&
                svo_edits_hash_within(guest->game->ground.edits, box, &own, &error),
            &error);
    game_turn_to(server, watched);
    return theirs == own;
}
