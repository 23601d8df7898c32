// Texts, icons, bars and the message. Each is measured, and then drawn in the area that it is
// given.
#ifndef ENGINE_HUD_PLATES_H
#define ENGINE_HUD_PLATES_H
#include "engine/hud/canvas.h"

UiPoint engine_text_size(const EnginePen *pen); // Of an icon too. 0 if there is nothing to show.
void engine_text_draw(const EnginePen *pen, UiArea area);
UiPoint engine_bar_size(const EnginePen *pen);
void engine_bar_draw(const EnginePen *pen, UiArea area);
UiPoint engine_message_size(const EnginePen *pen);
void engine_message_draw(const EnginePen *pen, UiArea area);

// Centred lines on a plate.
UiPoint engine_paragraph_size(const UiBrush *brush, const UiParagraph *paragraph);
void engine_paragraph_draw(const UiBrush *brush, const UiParagraph *paragraph, UiArea area,
                           UiInk ground);
#endif
