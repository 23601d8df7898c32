#include "game/replica/guest/outbox.h"

#include <stdlib.h>

// Most packets repeat only the last few frames, which makes up for three losses in a row.
enum { RECENT_FRAMES = 8, FULL_PACKET_PERIOD = 4, MOST_WAITING_ORDERS = 192 };

void game_outbox_free(GameOutbox *outbox) { free(outbox->archive.output); }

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

static void send(const GameOutbox *outbox, bool is_reliable) {
    if (!outbox->archive.fault.status)
        outbox->link.send(outbox->link.context, 0, is_reliable, outbox->archive.output,
                          outbox->archive.at);
}

void game_outbox_send_frames(GameOutbox *outbox, GameReceipt receipt) {
    GameArchive *archive = &outbox->archive;
    int64_t first = outbox->received;
    if (outbox->packets++ % FULL_PACKET_PERIOD && outbox->made - RECENT_FRAMES > first)
        first = outbox->made - RECENT_FRAMES;
    outbox->packets %= FULL_PACKET_PERIOD;
    archive->at = 0;
    game_put_number(archive, GAME_MESSAGE_INPUT);
    game_archive_receipt(archive, &receipt);
    game_archive_counter(archive, first);
    for (int64_t input = first;
         input < outbox->made && archive->at + sizeof(GameFrame) + 1 < GAME_MAX_DATAGRAM_BYTES;
         input++) {
        const CoreBytes frame = frame_at(outbox, input);
        const bool repeats = input > first && game_bytes_equal(frame, frame_at(outbox, input - 1));
        game_archive_run(archive, repeats ? (CoreBytes){0} : frame, GAME_MAX_FRAME_BYTES);
    }
    send(outbox, false);
}

bool game_outbox_send_order(GameOutbox *outbox, GameOrder *order) {
    if (outbox->orders - outbox->orders_played >= MOST_WAITING_ORDERS) return false;
    order->input = outbox->made;
    outbox->orders++;
    outbox->screen_orders +=
        order->kind == GAME_ORDER_EVENT && order->event.kind != GAME_INPUT_EDIT;
    outbox->archive.at = 0;
    game_put_number(&outbox->archive, GAME_MESSAGE_ORDER);
    game_archive_order(&outbox->archive, order);
    send(outbox, true);
    return true;
}
