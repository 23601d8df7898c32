#include "net/keys/invite.h"

#include "core/base/bytes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char symbols[] = "0123456789abcdefghjkmnpqrstvwxyz"; // Crockford's base 32.
static const char spaces[] = " \t\r\n";
static const char digits[] = "0123456789";
static const char address_letters[] =
    "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-_";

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
    for (; text[strspn(text, spaces)]; text++) {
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

bool net_invite_parse(const char *text, NetInvite *invite, CoreError *error) {
    *invite = (NetInvite){0};
    text += strspn(text, spaces);
    const size_t length = strspn(text, address_letters);
    const char *port = text + length + (text[length] == ':'), *slash = port + strspn(port, digits);
    if (length == 0 || length > NET_MAX_ADDRESS_BYTES || text[length] != ':' || slash == port ||
        *slash != '/')
        return core_fail(error, "an invite is ADDRESS:PORT/CODE, with an IPv4 address or a name");
    const long number = strtol(port, NULL, 10);
    if (number < 1 || number > UINT16_MAX)
        return core_fail(error, "an invite's port is from 1 to %d", UINT16_MAX);
    memcpy(invite->address, text, length);
    invite->port = (int)number;
    return parse_code(slash + 1, &invite->code, error);
}
