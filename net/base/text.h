// Names and chat, which are plain text wherever they are shown.
#ifndef NET_BASE_TEXT_H
#define NET_BASE_TEXT_H
#include "core/base/error.h"
#include "net/base/limits.h"

#include <stddef.h>
#include <stdint.h>

// Both are UTF-8 on one line, with nothing that steers a terminal or the direction of writing. A
// name also has nothing invisible, and no mix of like alphabets, to make it pass for another.
bool net_check_name(const char *name, CoreError *error);
bool net_check_chat(const char *text, CoreError *error);

// Two names are the same if they fold to the same bytes. Letter case, the encoding of accents, and
// forms such as wide or bold letters are lost.
typedef struct {
    int32_t at[6 * NET_MAX_NAME_BYTES]; // A ligature of 3 bytes has 18 letters.
    size_t size;                        // In bytes. 0 for what is too long, or is not UTF-8.
} NetFoldedName;

NetFoldedName net_fold_name(const char *name);
bool net_name_folds_to(const char *name, const NetFoldedName *folded);
#endif
