#include "net/keys/invite.h"

#include "core/base/bytes.h"
#include "core/base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char symbols[] = "0123456789abcdefghjkmnpqrstvwxyz"; // Crockford's base 32.
static const char digits[] = "0123456789";
#define CODE_LETTERS "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-"
static const char address_letters[] = CODE_LETTERS "._";

NetCode net_code_of(const NetKey *server_key) {
    const NetKey hash = net_derive(server_key, "code", NULL, 0);
    NetCode code = {0};
    for (int i = 0; i < NET_CODE_LENGTH; i++)
        code.text[i] = symbols[hash.bytes[i] % (sizeof symbols - 1)];
    return code;
}

NetKey net_code_secret(const NetCode *code) { return net_hash(code->text, NET_CODE_LENGTH); }

uint32_t net_code_knock(const NetCode *code) {
    const NetKey secret = net_code_secret(code), knock = net_derive(&secret, "knock", NULL, 0);
    return (uint32_t)core_get_little(knock.bytes, sizeof(uint32_t));
}

NetInviteText net_invite_text(const NetInvite *invite) {
    NetInviteText text;
    (void)snprintf(text.text, sizeof text.text, "%s:%u/%s", invite->address,
                   (unsigned)(uint16_t)invite->port, invite->code.text);
    return text;
}

static char usual_form(char letter) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    if (letter == 'i' || letter == 'l') return '1';
    if (letter == 'o') return '0';
    return letter;
}

static bool parse_code(const char *text, NetCode *code, CoreError *error) {
    size_t length = 0;
    bool is_sound = true;
    for (const char *end = text + strspn(text, CODE_LETTERS); text < end; text++) {
        if (*text == '-') continue;
        is_sound &= strchr(symbols, usual_form(*text)) != NULL;
        if (length < NET_CODE_LENGTH) code->text[length] = usual_form(*text);
        length++;
    }
    if (length != NET_CODE_LENGTH)
        return core_fail(error, "the invite's code is wrong: it has %zu characters, and not %d",
                         length, NET_CODE_LENGTH);
    return is_sound || core_fail(error, "the invite's code is wrong: it has a character that no "
                                        "code has");
}

// After any other, such as an accented letter or a colon of IPv6, the rest is not the address.
static bool may_precede(uint32_t character) {
    return core_text_is_quote(character) || (character <= '~' && character != ':');
}

// A message from a chat may have words, quotes and marks round it.
static const char *find_address(const char *text) {
    for (uint32_t previous = 0; *text;) {
        const char *colon = text + strspn(text, address_letters);
        const size_t port_length = *colon == ':' ? strspn(colon + 1, digits) : 0;
        if (colon > text && port_length && colon[1 + port_length] == '/' && may_precede(previous))
            return text + strspn(text, ".-_");
        text = colon;
        previous = core_text_next(&text);
    }
    return NULL;
}

static bool parse(const char *text, NetInvite *invite, CoreError *error) {
    const char *address = find_address(text);
    const size_t length = address ? strspn(address, address_letters) : 0;
    if (length == 0 || length > NET_MAX_ADDRESS_BYTES)
        return core_fail(error, "an invite is ADDRESS:PORT/CODE, with an IPv4 address or a name");
    char *slash;
    const long number = strtol(address + length + 1, &slash, 10);
    if (number < 1 || number > UINT16_MAX)
        return core_fail(error, "an invite's port is from 1 to %d", UINT16_MAX);
    memcpy(invite->address, address, length);
    invite->port = (int)number;
    return parse_code(slash + 1, &invite->code, error);
}

bool net_invite_parse(const char *text, NetInvite *invite, CoreError *error) {
    *invite = (NetInvite){0};
    CoreText plain;
    (void)core_text_decode((const uint8_t *)text, strlen(text), &plain);
    const bool is_parsed = parse(plain.bytes ? plain.bytes : "", invite, error);
    core_text_free(&plain);
    return is_parsed;
}
