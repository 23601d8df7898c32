// Reads SQLite's write-ahead log for itself. SQLite takes the first bad frame for the log's end,
// and drops all the saves after it in silence.
#ifndef SVO_WORLD_LOG_H
#define SVO_WORLD_LOG_H
#include <stdint.h>

typedef enum {
    SVO_LOG_WHOLE,   // Or absent, or empty.
    SVO_LOG_TORN,    // Its last save is unfinished, as a crash leaves one.
    SVO_LOG_DAMAGED, // A save is bad, though it was on disk before the next one began.
} SvoLogHealth;

// `page_bytes` is from the database's header, since the log's own may be damaged.
SvoLogHealth svo_log_examine(const char *path, uint32_t page_bytes);
#endif
