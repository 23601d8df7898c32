#include "game/replica/guest/outbox.h"

#include <stdlib.h>

// Most packets repeat only the last few frames, which makes up for three losses in a row.
enum { RECENT_FRAMES = 8, FULL_PACKET_PERIOD = 4 };
enum { ORDERS_A_TICK = 3, MOST_UNPLAYED_ORDERS = 192, MOST_WAITING_BYTES = 16 << 20 };

void game_outbox_free(GameOutbox *outbox) {
    free(outbox->archive.output);
    free(outbox->waiting.output);
}

void game_outbox_add_frame(GameOutbox *outbox, const GamePlayer *player) {
    game_write_frame(&outbox->archive, player, outbox->screen_orders,
                     &outbox->frames[outbox->made++ % GAME_KEPT_INPUTS]);
}

static CoreBytes frame_at(const GameOutbox *outbox, int64_t input) {
    return game_frame_bytes(&outbox->frames[input % GAME_KEPT_INPUTS]);
}

void game_outbox_load_frame(const GameOutbox *outbox, int64_t input, GamePlayer *player) {
    GameArchive archive = game_archive_reader(outbox->archive.game, frame_at(outbox, input));
    GameControls controls;
    game_read_frame(&archive, &controls);
    player->control_count = controls.count;
    memcpy(player->controls, controls.at, (size_t)controls.count * sizeof *controls.at);
}

static void send(const GameOutbox *outbox, CoreBytes message, bool is_reliable) {
    if (!outbox->archive.fault.status)
        outbox->link.send(outbox->link.context, 0, is_reliable, message.bytes, message.size);
}

void game_outbox_send_frames(GameOutbox *outbox, GameReceipt receipt, bool is_resting) {
    GameArchive *archive = &outbox->archive;
    int64_t first = outbox->received;
    if (outbox->packets++ % FULL_PACKET_PERIOD && outbox->made - RECENT_FRAMES > first)
        first = outbox->made - RECENT_FRAMES;
    outbox->packets %= FULL_PACKET_PERIOD;
    archive->at = 0;
    game_put_number(archive, GAME_MESSAGE_INPUT);
    game_archive_receipt(archive, &receipt);
    const size_t flag_at = archive->at;
    game_put_number(archive, is_resting);
    game_archive_counter(archive, first);
    int64_t input = first;
    for (; input < outbox->made && archive->at + sizeof(GameFrame) + 1 < GAME_MAX_DATAGRAM_BYTES;
         input++) {
        const CoreBytes frame = frame_at(outbox, input);
        const bool repeats = input > first && game_bytes_equal(frame, frame_at(outbox, input - 1));
        game_archive_run(archive, repeats ? (CoreBytes){0} : frame, GAME_MAX_FRAME_BYTES);
    }
    if (input < outbox->made && !archive->fault.status) archive->output[flag_at] = 0;
    send(outbox, game_written(archive), false);
}

bool game_outbox_add_order(GameOutbox *outbox, GameOrder *order) {
    if (outbox->waiting.at > MOST_WAITING_BYTES) return false;
    order->input = outbox->made;
    outbox->orders++;
    outbox->screen_orders +=
        order->kind == GAME_ORDER_EVENT && order->event.kind != GAME_INPUT_EDIT;
    outbox->archive.at = 0;
    game_put_number(&outbox->archive, GAME_MESSAGE_ORDER);
    game_archive_order(&outbox->archive, order);
    game_archive_run(&outbox->waiting, game_written(&outbox->archive), GAME_MAX_DATAGRAM_BYTES);
    game_archive_adopt(&outbox->archive, &outbox->waiting);
    return true;
}

void game_outbox_send_orders(GameOutbox *outbox) {
    GameArchive waiting = game_archive_reader(NULL, game_written(&outbox->waiting));
    waiting.at = outbox->waiting_at;
    for (int i = 0; i < ORDERS_A_TICK && game_unread(&waiting) &&
                    outbox->orders_sent - outbox->orders_played < MOST_UNPLAYED_ORDERS;
         i++) {
        send(outbox, game_archive_run(&waiting, (CoreBytes){0}, GAME_MAX_DATAGRAM_BYTES), true);
        outbox->orders_sent++;
    }
    outbox->waiting_at = waiting.at;
    if (!game_unread(&waiting)) outbox->waiting.at = outbox->waiting_at = 0;
}
