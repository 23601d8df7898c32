#include "engine/hud/hotbar.h"

#include "ui/widgets/slot.h"
#include "ui/widgets/theme.h"

enum {
    GAP = 4,
    PADDING = 5,
    TITLE_HEIGHT = 26,
    TITLE_SIZE = 12,
    KEY_SIZE = 7
}; // In the pen's units.
enum { MOST_NUMBERED = 9 };

// Whole pixels, so that all slots are alike.
typedef struct {
    double side, gap, padding, title;
} Measures;

static Measures measure(const EnginePen *pen) {
    const double count = floor(pen->item->size), gap = round(GAP * pen->unit),
                 padding = round(PADDING * pen->unit);
    const double usual = count * (round(UI_SLOT_SIZE * pen->unit) + gap) - gap + 2 * padding,
                 given = game_style_or(pen->style, GAME_STYLE_WIDTH, 0) * pen->unit,
                 width = fmin(given > 0 ? given : usual, pen->brush->width);
    return (Measures){fmax(floor((width - 2 * padding + gap) / count) - gap, 1), gap, padding,
                      round(TITLE_HEIGHT * pen->unit)};
}

UiPoint engine_hotbar_size(const EnginePen *pen) {
    const Measures measures = measure(pen);
    return (UiPoint){floor(pen->item->size) * (measures.side + measures.gap) - measures.gap +
                         2 * measures.padding,
                     measures.side + 2 * measures.padding + measures.title};
}

void engine_hotbar_draw(const EnginePen *pen, UiArea area) {
    const GameHud *hud = pen->canvas->hud;
    const Measures measures = measure(pen);
    const UiInk words = engine_pen_ink(pen, pen->item->color, 1);
    ui_text_draw(pen->brush,
                 (UiPoint){area.left + area.width / 2, area.top + measures.title * 0.42},
                 (UiLettering){TITLE_SIZE * pen->unit, words, 0.5, area.width, true},
                 pen->style->text ? pen->style->text : pen->item->text);
    area = (UiArea){area.left, area.top + measures.title, area.width, area.height - measures.title};
    ui_brush_box(pen->brush, area, 10 * pen->unit, engine_pen_ground(pen, 0.45));
    for (int i = 0; i < (int)pen->item->size; i++) {
        const GameHudSlot *slot = &hud->slots[i];
        const UiArea square = {area.left + measures.padding + i * (measures.side + measures.gap),
                               area.top + measures.padding, measures.side, measures.side};
        ui_slot_draw(pen->brush, engine_pen_icons(pen), square,
                     &(UiSlot){slot->kind, slot->count, slot->condition, pen->opacity,
                               .is_selected = i == hud->slot_in_hand});
        if (i >= MOST_NUMBERED) continue;
        const double size = KEY_SIZE * measures.side / UI_SLOT_SIZE;
        ui_text_draw(pen->brush, (UiPoint){square.left + 0.75 * size, square.top + 1.25 * size},
                     (UiLettering){size, engine_pen_ink(pen, UI_DIM_COLOR, 0.8), 0, 0, true},
                     (char[]){(char)('1' + i), 0});
    }
}
