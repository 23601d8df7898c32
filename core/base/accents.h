// What Unicode says of letters and their accents.
#ifndef CORE_BASE_ACCENTS_H
#define CORE_BASE_ACCENTS_H
#include <stdbool.h>
#include <stdint.h>

// One step of a letter's canonical decomposition, after which the base may split again. False if it
// has none. The parts of a Korean syllable count as accents.
bool core_split_accent(uint32_t letter, uint32_t *base, uint32_t *accent);
// Accents of different classes may come in any order. 0 for what stays in its place.
int core_accent_class(uint32_t character);
#endif
