// Each function both reads and writes, so that the two cannot disagree.
#include "game/hud/bytes.h"

#include "core/base/text.h"
#include "game/hud/style_keys.h"

enum { MOST_TEXT_BYTES = 1024, SHARE_STEPS = 255, CELL_STEPS = 256, MOST_VARINT_BYTES = 10 };

typedef struct {
    bool is_reading, is_faulty;
    CoreByteReader reader;
    uint8_t *output; // NULL to measure.
    size_t size;
} Coder;

static void put(Coder *coder, const void *bytes, size_t size) {
    if (coder->output) memcpy(coder->output + coder->size, bytes, size);
    coder->size += size;
}

// After a fault, it reads as 0.
static uint64_t code_count(Coder *coder, uint64_t count, uint64_t most) {
    if (!coder->is_reading) {
        uint8_t bytes[MOST_VARINT_BYTES];
        put(coder, bytes, (size_t)(core_put_varint(bytes, count) - bytes));
        return count;
    }
    CoreVarint read = 0;
    coder->is_faulty |= !core_take_varint(&coder->reader, 64, &read) || read > most;
    return coder->is_faulty ? 0 : (uint64_t)read;
}

static void code_int(Coder *coder, int *number, int most) {
    *number = (int)code_count(coder, (uint64_t)*number, (uint64_t)most);
}

static void code_flag(Coder *coder, bool *flag) { *flag = code_count(coder, *flag, 1); }

// In so many steps to the unit. The sign is the lowest bit.
static void code_real(Coder *coder, double *real, double steps, double limit) {
    const double magnitude = round(fmin(fabs(*real), limit) * steps);
    const uint64_t bits = code_count(coder, (uint64_t)magnitude << 1 | (*real < 0 && magnitude > 0),
                                     (uint64_t)(limit * steps) << 1 | 1);
    if (coder->is_reading) *real = (double)(bits >> 1) / (bits & 1 ? -steps : steps);
}

static void code_share(Coder *coder, double *share) {
    const uint64_t steps = code_count(coder, (uint64_t)lround(*share * SHARE_STEPS), SHARE_STEPS);
    if (coder->is_reading) *share = (double)steps / SHARE_STEPS;
}

static void code_point(Coder *coder, CoreVec3 *point, double steps) {
    for (int axis = 0; axis < 3; axis++)
        code_real(coder, &point->at[axis], steps, GAME_FARTHEST_SPOT);
}

// It is followed by its zero. NULL has a size of 0.
static void code_text(Coder *coder, const char **text) {
    if (!coder->is_reading) {
        const size_t length =
            *text ? core_text_valid_length((const uint8_t *)*text, strnlen(*text, MOST_TEXT_BYTES))
                  : 0;
        if (!code_count(coder, *text ? length + 1 : 0, 0)) return;
        put(coder, *text, length);
        put(coder, "", 1);
        return;
    }
    const size_t size = code_count(coder, 0, MOST_TEXT_BYTES + 1);
    const uint8_t *bytes = size ? core_take_bytes(&coder->reader, size) : NULL;
    const bool is_sound =
        bytes && !bytes[size - 1] && core_text_valid_length(bytes, size - 1) == size - 1;
    coder->is_faulty |= size && !is_sound;
    *text = is_sound ? (const char *)bytes : NULL;
}

static void code_style(Coder *coder, GameHudStyle *style) {
    if (coder->is_reading) *style = (GameHudStyle){0};
    style->given = (uint32_t)code_count(coder, style->given, UINT32_MAX);
    for (int key = 0; key < GAME_STYLE_NUMBERS; key++)
        if (style->given >> key & 1) code_real(coder, &style->numbers[key], 1000, UINT32_MAX);
    code_text(coder, &style->image);
    code_text(coder, &style->text);
    coder->is_faulty |= !game_is_style_sound(style);
}

static void code_spot(Coder *coder, uint32_t *object, CoreVec3 *position) {
    *object = (uint32_t)code_count(coder, *object, UINT32_MAX);
    code_point(coder, position, *object ? 1 : CELL_STEPS);
}

static void code_slots(Coder *coder, GameHud *hud, int count) {
    for (GameHudSlot *slot = hud->slots; slot < hud->slots + count; slot++) {
        if (coder->is_reading) *slot = (GameHudSlot){0};
        code_text(coder, &slot->kind);
        code_int(coder, &slot->count, INT32_MAX);
        code_real(coder, &slot->condition, SHARE_STEPS, 1);
    }
    hud->slot_in_hand =
        (int)code_count(coder, (uint64_t)hud->slot_in_hand + 1, (uint64_t)count) - 1;
}

static void code_item(Coder *coder, GameHud *hud, GameHudItem *item) {
    if (coder->is_reading) *item = (GameHudItem){0};
    item->kind = (GameHudKind)code_count(coder, item->kind, GAME_HUD_AIM);
    code_text(coder, &item->name);
    code_text(coder, &item->text);
    code_text(coder, &item->icon);
    item->color = (uint32_t)code_count(coder, item->color, 0xffffff);
    code_share(coder, &item->fraction);
    code_share(coder, &item->fade);
    code_real(coder, &item->size, CELL_STEPS, GAME_MOST_MAP_RADIUS);
    code_int(coder, &item->style, hud->style_count - 1);
    coder->is_faulty |=
        !item->name || !item->text || !game_is_hud_value_sound(item->kind, item->size);
    if (game_hud_has_target(item->kind)) {
        // An outline's cell must not round into the next.
        for (int axis = 0; axis < 3 && item->kind == GAME_HUD_OUTLINE && !item->object; axis++)
            item->position.at[axis] = floor(item->position.at[axis]);
        code_spot(coder, &item->object, &item->position);
    }
    if (item->kind == GAME_HUD_HOTBAR && !coder->is_faulty) code_slots(coder, hud, (int)item->size);
}

static void code_directions(Coder *coder, GameDirections *directions) {
    for (int part = 0; part < GAME_CAMERA_PARTS; part++) {
        GameGlide *glide = &directions->camera[part];
        code_flag(coder, &glide->is_set);
        glide->ticks = (int64_t)code_count(coder, (uint64_t)glide->ticks, GAME_MOST_GLIDE_TICKS);
        if (!glide->is_set) continue;
        code_spot(coder, &glide->spot.object, &glide->spot.position);
        code_point(coder, &glide->offset, CELL_STEPS);
    }
    GameShake *shake = &directions->shake;
    code_real(coder, &shake->degrees, CELL_STEPS, GAME_MOST_SHAKE);
    shake->start = (int64_t)code_count(coder, (uint64_t)shake->start, INT64_MAX);
    shake->ticks = (int64_t)code_count(coder, (uint64_t)shake->ticks, GAME_MOST_GLIDE_TICKS);
    code_flag(coder, &directions->shows_pointer);
}

static void code_all(Coder *coder, GameHud *hud, GameDirections *directions) {
    hud->style_count =
        1 + (int)code_count(coder, (uint64_t)hud->style_count - 1, GAME_MAX_HUD_STYLES);
    for (int i = 1; i < hud->style_count; i++) code_style(coder, &hud->styles[i]);
    code_int(coder, &hud->crosshair_style, hud->style_count - 1);
    code_int(coder, &hud->pointer_style, hud->style_count - 1);
    code_share(coder, &hud->hurt_flash);
    code_share(coder, &hud->hit_marker);
    code_int(coder, &hud->count, (int)CORE_COUNT(hud->items));
    for (int i = 0; i < hud->count; i++) code_item(coder, hud, &hud->items[i]);
    code_directions(coder, directions);
}

size_t game_encode_hud(GameHud *hud, GameDirections *directions, uint8_t *bytes) {
    Coder coder = {0};
    coder.output = bytes;
    code_all(&coder, hud, directions);
    return coder.size;
}

bool game_decode_hud(const uint8_t *bytes, size_t size, GameHud *hud, GameDirections *directions) {
    Coder coder = {.is_reading = true, .reader = {bytes, size, false}};
    game_clear_hud(hud);
    *directions = (GameDirections){0};
    code_all(&coder, hud, directions);
    if (!coder.is_faulty && !coder.reader.has_run_out && coder.reader.left == 0) return true;
    game_clear_hud(hud);
    return false;
}
