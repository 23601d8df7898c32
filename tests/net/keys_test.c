// Invites, keys, the handshake and the cipher, with no socket.
#include "core/math/maths.h"
#include "core/os/path.h"
#include "net/base/text.h"
#include "net/keys/handshake.h"
#include "net/keys/identity.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

#include <string.h>
#include <sys/stat.h>

#define CODE "0123456789abcdefghjkmnpqrs"

static NetSigner signer_for(uint8_t seed) { return net_signer_from(&(NetKey){{seed}}); }

static void an_invite_reads_back_however_it_was_copied(void **state) {
    (void)state;
    static const char *const forms[] = {"host.test:65535/" CODE,
                                        " host.test:65535/" CODE "\r\n",
                                        "host.test:65535/OL234-56789-ABCDEFGHJKMNPQRS",
                                        "`host.test:65535/" CODE "`",
                                        "_host.test:65535/" CODE "_",
                                        "<http://host.test:65535/" CODE "/>",
                                        "“host.test:65535/" CODE "”.",
                                        "Bob, 5:01 PM\r\nJoin me at\u00a0host.test:65535/" CODE
                                        " now!",
                                        "voxkiln play --join host.test:65535/" CODE " --name Ann",
                                        "\ufeffhost\u200b.test:65535/\u200b01234\u2011"
                                        "56789\u00adabcdefghjkmnpqrs"};
    for (size_t i = 0; i < CORE_COUNT(forms); i++) {
        NetInvite invite;
        assert_true(net_invite_parse(forms[i], &invite, &(CoreError){0}));
        const NetInviteText text = net_invite_text(&invite);
        assert_string_equal(text.text, forms[0]);
    }
}

static void a_faulty_invite_is_explained(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"", "ADDRESS:PORT/CODE"},
                                           {"a/" CODE, "ADDRESS:PORT/CODE"},
                                           {":1/" CODE, "ADDRESS:PORT/CODE"},
                                           {"a:/" CODE, "ADDRESS:PORT/CODE"},
                                           {"a:1", "ADDRESS:PORT/CODE"},
                                           {"[::1]:1/" CODE, "IPv4"},
                                           {"fe80::1:1/" CODE, "IPv4"},
                                           {"hôte.test:1/" CODE, "ADDRESS:PORT/CODE"},
                                           {"a:0/" CODE, "from 1 to 65535"},
                                           {"a:65536/" CODE, "from 1 to 65535"},
                                           {"a:1/", "it has 0 characters"},
                                           {"a:1/" CODE "0", "it has 27 characters"},
                                           {"a:1/u123456789abcdefghjkmnpqrs", "that no code has"}};
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        CoreError error;
        assert_false(net_invite_parse(cases[i][0], &(NetInvite){0}, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

static void every_place_of_a_code_takes_every_symbol(void **state) {
    (void)state;
    bool is_seen[NET_CODE_LENGTH][128] = {{false}};
    int count = 0;
    for (int i = 0; i < 1000; i++) {
        const NetKey key = net_hash(&i, sizeof i);
        const NetCode code = net_code_of(&key);
        for (int place = 0; place < NET_CODE_LENGTH; place++) {
            count += !is_seen[place][(int)code.text[place]];
            is_seen[place][(int)code.text[place]] = true;
        }
    }
    assert_int_equal(count, NET_CODE_LENGTH * 32);
}

typedef struct {
    NetSigner server;
    NetCode code;
    NetHandshake at_guest, at_server;
    NetGreeting hello, answer;
    NetParting refusal;
} Meeting;

static Meeting say_hello(void) {
    Meeting meeting = {.server = signer_for(1)};
    meeting.code = net_code_of(&meeting.server.public_key);
    meeting.hello = net_say_hello(&meeting.at_guest, &meeting.code, net_version());
    return meeting;
}

static bool answer(Meeting *meeting) {
    return net_answer_hello(&meeting->at_server, &meeting->code, &meeting->server,
                            meeting->hello.bytes, meeting->hello.size, &meeting->answer,
                            &meeting->refusal);
}

static bool take_answer(Meeting *meeting) {
    return net_take_answer(&meeting->at_guest, &meeting->code, meeting->answer.bytes,
                           meeting->answer.size);
}

static Meeting meet(void) {
    Meeting meeting = say_hello();
    assert_true(answer(&meeting) && take_answer(&meeting));
    return meeting;
}

static bool is_introduced(const Meeting *meeting, NetGreeting introduction) {
    char name[NET_MAX_NAME_BYTES + 1];
    return net_take_introduction(&meeting->at_server, introduction.bytes, introduction.size,
                                 &(NetKey){{0}}, name);
}

static void both_sides_agree_and_the_server_learns_the_key(void **state) {
    (void)state;
    const Meeting meeting = meet(), other = meet();
    const NetCipher *guest = &meeting.at_guest.cipher, *server = &meeting.at_server.cipher;
    assert_true(net_key_is_same(&guest->sending, &server->receiving));
    assert_true(net_key_is_same(&guest->receiving, &server->sending));
    assert_false(net_key_is_same(&guest->sending, &guest->receiving));
    assert_false(net_key_is_same(&guest->sending, &other.at_guest.cipher.sending));
    const NetSigner ann = signer_for(2);
    const NetGreeting introduction = net_introduce(&meeting.at_guest, &ann, "Ann");
    NetKey key;
    char name[NET_MAX_NAME_BYTES + 1];
    assert_true(net_take_introduction(&meeting.at_server, introduction.bytes, introduction.size,
                                      &key, name));
    assert_true(net_key_is_same(&key, &ann.public_key));
    assert_string_equal(name, "Ann");
}

static void a_wrong_code_and_another_version_are_told_apart(void **state) {
    (void)state;
    Meeting meeting = say_hello();
    meeting.hello = net_say_hello(&meeting.at_guest, &(NetCode){CODE}, net_version());
    assert_false(answer(&meeting));
    assert_int_equal(meeting.refusal, NET_PARTED_WRONG_CODE);
    meeting.hello = net_say_hello(&meeting.at_guest, &meeting.code, net_version() + 1);
    meeting.hello.size = 20; // Another version may go on in any way.
    assert_false(answer(&meeting));
    assert_int_equal(meeting.refusal, NET_PARTED_VERSION);
}

static void a_guest_who_has_the_code_cannot_be_the_server(void **state) {
    (void)state;
    Meeting meeting = say_hello();
    const NetKey real = meeting.server.public_key;
    meeting.server = signer_for(3);
    assert_true(answer(&meeting));
    assert_false(take_answer(&meeting));

    meeting = say_hello(); // It has also seen the server's public key.
    meeting.server = signer_for(3);
    meeting.server.public_key = real;
    assert_true(answer(&meeting));
    assert_false(take_answer(&meeting));

    const Meeting earlier = meet(); // And a true answer.
    meeting = say_hello();
    meeting.answer = earlier.answer;
    assert_false(take_answer(&meeting));
}

static void nor_be_another_guest(void **state) {
    (void)state;
    const Meeting meeting = meet(), anns = meet();
    const NetSigner ann = signer_for(2);
    NetSigner other = signer_for(3);
    other.public_key = ann.public_key;
    assert_false(is_introduced(&meeting, net_introduce(&meeting.at_guest, &other, "Ann")));
    assert_false(is_introduced(&meeting, net_introduce(&anns.at_guest, &ann, "Ann")));
    assert_false(is_introduced(&meeting, net_introduce(&meeting.at_guest, &ann, "A\033nn")));
}

// One bit of each byte, and then each shorter length.
static NetGreeting spoil(NetGreeting greeting, size_t way) {
    if (way < greeting.size)
        greeting.bytes[way] ^= (uint8_t)(1 << way % 7);
    else
        greeting.size = way - greeting.size;
    return greeting;
}

static void any_change_to_a_greeting_is_refused(void **state) {
    (void)state;
    Meeting asked = say_hello();
    assert_true(answer(&asked));
    const Meeting met = meet();
    const NetSigner ann = signer_for(2);
    const NetGreeting introduction = net_introduce(&met.at_guest, &ann, "Ann");
    for (size_t way = 0; way < 2 * sizeof introduction.bytes; way++) {
        Meeting meeting = asked;
        meeting.hello = spoil(asked.hello, way);
        assert_true(way >= 2 * asked.hello.size || !answer(&meeting));
        meeting.answer = spoil(asked.answer, way);
        assert_true(way >= 2 * asked.answer.size || !take_answer(&meeting));
        assert_true(way >= 2 * introduction.size || !is_introduced(&met, spoil(introduction, way)));
    }
}

static NetGreeting seal(NetCipher *cipher, bool is_reliable) {
    NetGreeting message = {"secret", net_sealed_size(6, is_reliable)};
    assert_true(net_seal(cipher, is_reliable, message.bytes, 6));
    assert_memory_not_equal(message.bytes, "secret", 6);
    return message;
}

static NetOpening open_copy(NetCipher *cipher, bool is_reliable, NetGreeting message) {
    const NetOpening opening = net_open(cipher, is_reliable, message.bytes, &message.size);
    assert_true(opening != NET_OPENED ||
                (message.size == 6 && !memcmp(message.bytes, "secret", 6)));
    return opening;
}

static void a_message_opens_once_and_only_as_it_was_sealed(void **state) {
    (void)state;
    for (int is_reliable = 0; is_reliable < 2; is_reliable++) {
        Meeting meeting = meet();
        NetCipher *sender = &meeting.at_server.cipher, *receiver = &meeting.at_guest.cipher;
        const NetGreeting first = seal(sender, is_reliable), second = seal(sender, is_reliable);
        assert_memory_not_equal(first.bytes, second.bytes, 6);
        for (size_t way = 0; way < 2 * first.size; way++)
            assert_int_equal(open_copy(receiver, is_reliable, spoil(first, way)), NET_FORGED);
        assert_int_equal(open_copy(sender, is_reliable, first), NET_FORGED);
        assert_int_equal(open_copy(receiver, !is_reliable, first), NET_FORGED);
        if (is_reliable) {
            assert_int_equal(open_copy(receiver, true, second), NET_FORGED);
            assert_int_equal(open_copy(receiver, true, first), NET_OPENED);
        }
        assert_int_equal(open_copy(receiver, is_reliable, second), NET_OPENED);
        assert_int_equal(open_copy(receiver, is_reliable, second),
                         is_reliable ? NET_FORGED : NET_STALE);
        assert_int_equal(open_copy(receiver, is_reliable, first),
                         is_reliable ? NET_FORGED : NET_STALE);
    }
    NetCipher worn = {.sent = {(uint64_t)UINT32_MAX + 1}};
    assert_false(net_seal(&worn, false, (uint8_t[32]){0}, 1));
}

static void a_key_is_made_once_and_kept_private(void **state) {
    (void)state;
    NetIdentity first, second;
    CoreError error;
    struct stat status;
    assert_true(net_identity_open(&first, "a/b/key", NULL, &error));
    assert_true(net_identity_open(&second, "a/b/key", NULL, &error));
    assert_true(net_key_is_same(&first.secret, &second.secret));
    assert_int_equal(stat("a/b/key", &status), 0);
    assert_int_equal(status.st_mode & 077, 0);
    assert_true(net_identity_take_seat(&first, &(NetKey){{1}}));
    assert_false(net_identity_take_seat(&second, &(NetKey){{1}}));
    assert_true(net_identity_take_seat(&second, &(NetKey){{2}}));
    net_identity_close(&first);
    assert_true(net_identity_take_seat(&second, &(NetKey){{1}}));
    net_identity_close(&second);

    test_write_text("short", "abc");
    assert_false(net_identity_open(&first, "short", NULL, &error));
    assert_contains(error.message, "short: is not a key");
    assert_int_equal(core_path_status("short").size, 3);
}

static void names_and_chat_are_plain_text(void **state) {
    (void)state;
    static const char *const names[] = {
        "Ann",       "Zo\xc3\xab O'Neil", "../%s%n", "\u0410\u043d\u044f 2", "\u0396\u03c9\u03ae",
        "Li \u5c71", "\xe5\xb1\xb1"};
    static const char *const only_chat[] = {
        " a",         "a ",           "a  b",     "<a>",      "\"a\"",        "a\xe2\x80\x8b",
        "a\xc2\xa0z", "\xe3\x85\xa4", "\u0410nn", "B\u03bfb", "\u0391\u043d", "\uff21\u043d"};
    static const char *const neither[] = {"",         "a\nb", "a\tb",  "\033[2J",     "\x7f",
                                          "\xc2\x9b", "\xff", "a\xc3", "\xe2\x80\xa8"};
    CoreError error;
    for (size_t i = 0; i < CORE_COUNT(names); i++)
        assert_true(net_check_name(names[i], &error) && net_check_chat(names[i], &error));
    for (size_t i = 0; i < CORE_COUNT(only_chat); i++)
        assert_true(!net_check_name(only_chat[i], &error) && net_check_chat(only_chat[i], &error));
    for (size_t i = 0; i < CORE_COUNT(neither); i++)
        assert_false(net_check_name(neither[i], &error) || net_check_chat(neither[i], &error));
    assert_false(
        net_check_chat((const char *)(const uint8_t[]){0xe2, 0x80, 0xae, 0}, &error)); // U+202E
    char text[NET_MAX_CHAT_BYTES + 2] = {0};
    for (size_t size = 1; size < sizeof text; size++) {
        text[size - 1] = 'a';
        assert_int_equal(net_check_name(text, &error), size <= NET_MAX_NAME_BYTES);
        assert_int_equal(net_check_chat(text, &error), size <= NET_MAX_CHAT_BYTES);
    }
}

int main(void) {
    if (!net_keys_start(&(CoreError){0})) return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_invite_reads_back_however_it_was_copied),
        cmocka_unit_test(a_faulty_invite_is_explained),
        cmocka_unit_test(every_place_of_a_code_takes_every_symbol),
        cmocka_unit_test(both_sides_agree_and_the_server_learns_the_key),
        cmocka_unit_test(a_wrong_code_and_another_version_are_told_apart),
        cmocka_unit_test(a_guest_who_has_the_code_cannot_be_the_server),
        cmocka_unit_test(nor_be_another_guest),
        cmocka_unit_test(any_change_to_a_greeting_is_refused),
        cmocka_unit_test(a_message_opens_once_and_only_as_it_was_sealed),
        test_in_folder(a_key_is_made_once_and_kept_private),
        cmocka_unit_test(names_and_chat_are_plain_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
