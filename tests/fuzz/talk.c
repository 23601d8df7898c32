#include "tests/fuzz/talk.h"

#include "engine/replica/mirror.h"
#include "tests/fuzz/scenes.h"

enum { MOST_TICKS = 64, LAST_TICKS = 4, FIRST_EDITION = 1 };

void fuzz_write_shared_game(void) {
    test_write_lan_game(
        "BehaviorTree Roam = Decorator(InfiniteLoop()) Sequence(Action Self.MoveX(2)\n"
        "  Action Self.AddAttr(\"Age\", 1) Action Self.Sound(\"howl\") Action Wait(0.1))\n"
        "NPC Hen = (Appearance = (\"Fill\" = true \"Color\" = \"#FFF\") BehaviorTree = Roam\n"
        "  Attr = (\"Age\" = 0 \"Eggs\" = Map(\"Brown\", List(1, 2.5))))\n"
        "Screen Bag = With(\"Button\" = \"Bag\") Panel(Slots(Self \"Name\" = \"bag\")\n"
        "  Button(\"More\") Action Self.Store(\"Brick\", 1)\n"
        "  Entry(word, Self.Attr(\"Word\")) Action Self.SetAttr(\"Word\", word))\n"
        "Rule Arrive = For Player Sequence(Condition(Self.Attr(\"Slots\") == None)\n"
        "  Action Self.SetAttr(\"Slots\", 3) Action Self.Store(\"Brick\", 5)\n"
        "  Let(hen, Action Level.Spawn(\"Hen\", (0, 1, -3))) Action Player.Hud.Marker(\"Hen\", "
        "hen))\n"
        "Rule Show = For Player Action Player.Hud.Text(\"Laid\", \"Laid \" + Self.Attr(\"Laid\"))");
}

void fuzz_talk(TestPeer *peer, const uint8_t *bytes, size_t size) {
    CoreByteReader reader = {.at = bytes, .left = size};
    for (int ticks = 0; reader.left > 0 && peer->link;) {
        const uint64_t flags = core_take_little(&reader, 1), length = core_take_little(&reader, 2);
        if (reader.has_run_out) break;
        const size_t taken = length < reader.left ? length : reader.left;
        const uint8_t *message = core_take_bytes(&reader, taken);
        if (!(flags & FUZZ_UNSENT)) test_peer_send(peer, flags & FUZZ_RELIABLE, message, taken);
        if (flags & FUZZ_THEN_TICK && ticks++ < MOST_TICKS) test_peer_step(peer);
    }
    for (int i = 0; i < LAST_TICKS; i++) test_peer_step(peer);
}

FILE *fuzz_start_talk(const char *folder, const char *name, int stage) {
    const TestPath path = test_path(folder, name);
    FILE *talk = fopen(path.text, "wb");
    assert_non_null(talk);
    assert_int_equal(fputc(stage, talk), stage);
    return talk;
}

static void add_parts(FILE *talk, int flags, int head, const void *bytes, size_t size) {
    uint8_t start[4] = {(uint8_t)flags, [3] = (uint8_t)head};
    core_put_little(start + 1, size + (head >= 0), 2);
    assert_int_equal(fwrite(start, 3 + (size_t)(head >= 0), 1, talk), 1);
    assert_int_equal(fwrite(bytes, 1, size, talk), size);
}

void fuzz_add_message(FILE *talk, int flags, const void *bytes, size_t size) {
    add_parts(talk, flags, -1, bytes, size);
}

void fuzz_end_talk(FILE *talk) { assert_int_equal(fclose(talk), 0); }

typedef struct {
    EngineMirror *mirror;
    EngineReplica *replica;
    FILE *servers, *guests;
    int player;
} Pair;

static void note(FILE *talk, bool is_reliable, const uint8_t *bytes, size_t size) {
    if (talk)
        add_parts(talk, is_reliable ? FUZZ_RELIABLE : 0, is_reliable ? NET_GAME : FIRST_EDITION,
                  bytes, size);
}

// Two for each, so that the listener is never behind what these messages say that it has sent.
static void note_tick(FILE *talk) {
    for (int i = 0; talk && i < 2; i++) fuzz_add_message(talk, FUZZ_UNSENT | FUZZ_THEN_TICK, "", 0);
}

static void to_guest(void *context, int player, bool is_reliable, const uint8_t *bytes,
                     size_t size) {
    (void)player;
    const Pair *pair = context;
    note(pair->servers, is_reliable, bytes, size);
    assert_true(engine_replica_receive(pair->replica, bytes, size, &(CoreError){0}));
}

static void to_server(void *context, int player, bool is_reliable, const uint8_t *bytes,
                      size_t size) {
    (void)player;
    const Pair *pair = context;
    note(pair->guests, is_reliable, bytes, size);
    assert_true(engine_mirror_receive(pair->mirror, pair->player, bytes, size, &(CoreError){0}));
}

// The listener plays no input of its own, so the speaker has it all.
void fuzz_add_play(FILE *servers, FILE *guests, int ticks) {
    test_write_text("talk.txt",
                    "0 axis Vertical 1\n1 press Lay\n5 release Lay\n6 press Give\n"
                    "7 edit box 2 0 2 4 3 4 Brick\n8 edit set 300 9 0 #f80\n"
                    "9 press Bag\n10 release Bag\n18 click More\n19 drag bag:0 bag:2 2\n");
    const EngineSceneOptions options = fuzz_scene_options(TEST_LAN_GAME);
    CoreError error;
    EngineScene *scene = engine_scene_read(&options, &error),
                *copy = engine_scene_read(&options, &error);
    assert_true(scene && copy);
    EngineGameSession *session = engine_game_open(
        scene, &(EngineGameOptions){.input = guests ? NULL : "talk.txt", .is_dedicated = guests},
        &error);
    assert_non_null(session);
    // As the server's target has it, or the guest would acknowledge more than that has sent.
    Pair pair = {.servers = servers, .guests = guests, .player = guests != NULL};
    const GameInputEvent join = {.kind = GAME_INPUT_JOIN, .text = "Mal", .player = pair.player};
    assert_true(engine_game_send(session, &join, &error));
    pair.mirror = engine_mirror_create(scene, session, (EngineLink){&pair, to_guest}, &error);
    pair.replica =
        engine_replica_open(copy, &(EngineGameOptions){.input = guests ? "talk.txt" : NULL},
                            (EngineLink){&pair, to_server}, &error);
    assert_true(pair.mirror && pair.replica &&
                engine_mirror_admit(pair.mirror, pair.player, &error));
    engine_mirror_allow_editing(pair.mirror, pair.player, true);
    for (int tick = 0; tick < ticks; tick++) {
        note_tick(servers);
        note_tick(guests);
        if (!engine_mirror_take_input(pair.mirror, &error) || !engine_game_tick(session, &error) ||
            !engine_mirror_publish(pair.mirror, &error) ||
            !(engine_replica_is_ready(pair.replica)
                  ? engine_game_tick(engine_replica_session(pair.replica), &error)
                  : engine_replica_update(pair.replica, &error)))
            fail_msg("%s", error.message);
    }
    engine_replica_close(pair.replica);
    engine_mirror_destroy(pair.mirror);
    engine_game_close(session);
    engine_scene_close(copy);
    engine_scene_close(scene);
}
