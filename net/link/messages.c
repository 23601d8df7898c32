#include "net/link/messages.h"

#include "net/base/codec.h"
#include "net/base/text.h"

enum { IS_HOST = 1, IS_EDITOR = 2 };

static uint8_t *put_fields(uint8_t *at, const NetMessage *message) {
    switch (message->kind) {
    case NET_OFFER:
        at = core_put_little(at, message->edition, 1);
        at = core_put_little(at, message->offer.seed, 8);
        at = core_put_little(at, message->offer.generator, 4);
        at = core_put_little(at, (uint64_t)message->offer.file_count, 2);
        return net_put_text(at, message->offer.title);
    case NET_FILE:
        at = net_put_bytes(at, &message->file.hash, NET_KEY_BYTES);
        return net_put_text(core_put_little(at, message->file.size, 4), message->file.name);
    case NET_LINE:
        return net_put_text(net_put_text(at, message->line.name), message->line.text);
    case NET_WANT:
        return net_put_bytes(core_put_little(at, message->edition, 1), &message->wants,
                             sizeof message->wants);
    case NET_READY:
        return core_put_little(at, message->edition, 1);
    case NET_SAY:
        return net_put_text(at, message->line.text);
    default:
        return at;
    }
}

void net_send(NetLink *link, const NetMessage *message) {
    uint8_t head[sizeof *message]; // No field takes more bytes than it does in memory.
    const uint8_t *end = put_fields(core_put_little(head, message->kind, 1), message);
    net_link_send(link, true, head, (size_t)(end - head), message->bytes, message->size);
}

static bool take_chat(CoreByteReader *reader, NetLine *line) {
    return net_take_text(reader, line->text, sizeof line->text) &&
           net_check_chat(line->text, &(CoreError){0});
}

static bool take_fields(CoreByteReader *reader, NetMessage *message) {
    switch (message->kind) {
    case NET_GAME:
    case NET_PIECE:
    case NET_PLAYERS:
        message->size = reader->left;
        message->bytes = core_take_bytes(reader, reader->left);
        return true;
    case NET_OFFER:
        message->edition = (uint8_t)core_take_little(reader, 1);
        message->offer.seed = core_take_little(reader, 8);
        message->offer.generator = (uint32_t)core_take_little(reader, 4);
        message->offer.file_count = (int)core_take_little(reader, 2);
        return net_take_text(reader, message->offer.title, sizeof message->offer.title);
    case NET_FILE:
        net_take_into(reader, &message->file.hash, NET_KEY_BYTES);
        message->file.size = core_take_little(reader, 4);
        return net_take_text(reader, message->file.name, sizeof message->file.name);
    case NET_LINE:
        return net_take_text(reader, message->line.name, sizeof message->line.name) &&
               (!message->line.name[0] || net_check_name(message->line.name, &(CoreError){0})) &&
               take_chat(reader, &message->line);
    case NET_WANT:
        message->edition = (uint8_t)core_take_little(reader, 1);
        return net_take_into(reader, &message->wants, sizeof message->wants);
    case NET_READY:
        message->edition = (uint8_t)core_take_little(reader, 1);
        return true;
    case NET_SAY:
        message->line.name[0] = '\0';
        return take_chat(reader, &message->line);
    }
    return false;
}

bool net_read_message(const uint8_t *bytes, size_t size, NetMessage *message) {
    if (size == 0 || bytes[0] > NET_SAY) return false;
    CoreByteReader reader = {.at = bytes + 1, .left = size - 1};
    *message = (NetMessage){.kind = (NetMessageKind)bytes[0]};
    return take_fields(&reader, message) && net_is_all_taken(&reader);
}

void net_send_game(NetLink *link, uint8_t edition, bool is_reliable, const uint8_t *bytes,
                   size_t size) {
    const uint8_t head = is_reliable ? (uint8_t)NET_GAME : edition;
    net_link_send(link, is_reliable, &head, 1, bytes, size);
}

bool net_read_unreliable(const uint8_t *bytes, size_t size, uint8_t edition, NetMessage *message) {
    if (size == 0 || bytes[0] != edition) return false;
    *message = (NetMessage){NET_GAME, edition, .bytes = bytes + 1, size - 1};
    return true;
}

size_t net_write_players(const NetRoom *room, uint8_t bytes[NET_MAX_PLAYERS_BYTES]) {
    uint8_t *at = bytes;
    for (int i = 0; i < room->player_count; i++) {
        const NetPlayer *player = &room->players[i];
        *at++ = (uint8_t)player->player;
        *at++ = (uint8_t)((player->is_host ? IS_HOST : 0) | (player->is_editor ? IS_EDITOR : 0));
        at = net_put_text(at, player->name);
    }
    return (size_t)(at - bytes);
}

// The numbers rise, and each is a byte, so there is room for all.
bool net_read_players(const uint8_t *bytes, size_t size, NetRoom *room) {
    CoreByteReader reader = {.at = bytes, .left = size};
    room->player_count = 0;
    for (int last = -1; reader.left > 0;) {
        NetPlayer player = {.player = (int)core_take_little(&reader, 1)};
        const uint64_t flags = core_take_little(&reader, 1);
        player.is_host = flags & IS_HOST;
        player.is_editor = flags & IS_EDITOR;
        if (player.player <= last || !net_take_text(&reader, player.name, sizeof player.name) ||
            !net_check_name(player.name, &(CoreError){0}))
            return false;
        room->players[room->player_count++] = player;
        last = player.player;
    }
    return true;
}
