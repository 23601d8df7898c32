// Pages as bytes. docs/world-format.md gives the format.
#ifndef SVO_EDITS_ENCODING_H
#define SVO_EDITS_ENCODING_H
#include "svo/edits/layer.h"

enum { SVO_PAGE_VERSION = 1, SVO_PAGE_SEAL_BYTES = 8 };

typedef enum { SVO_TAG_UNTOUCHED, SVO_TAG_LIST, SVO_TAG_TILE, SVO_TAG_FORK, SVO_TAG_PAGE } SvoTag;

// Remembers the store's last answers about materials, which cost more than a page's own bytes.
enum { SVO_MEMO_SLOTS = 256 };
typedef struct {
    uint16_t asked[SVO_MEMO_SLOTS], answer[SVO_MEMO_SLOTS]; // {0} holds air, which is 0 both ways.
} SvoMemo;

// The checksum that ends a page, of its key and of the bytes before.
uint64_t svo_page_seal(SvoPageKey key, const uint8_t *bytes, size_t size);

// Encodes a tidy page and gives it to the store.
bool svo_page_write(const SvoLayer *layer, const SvoFork *page, CoreError *error);
// Fills in a new fork's children, leaving them untidy. On failure, some may have been filled.
bool svo_page_decode(SvoLayer *layer, SvoFork *page, CoreBytes bytes, CoreError *error);

bool svo_page_fail(CoreError *error, SvoPageKey key, const char *cause); // Always false.
#endif
