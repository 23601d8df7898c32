// Why a link has ended. The numbers travel, between any two versions, so they never change.
#ifndef NET_BASE_PARTING_H
#define NET_BASE_PARTING_H
#include <stddef.h>
#include <stdint.h>

typedef enum {
    NET_PARTED_SILENT,
    NET_PARTED_LEFT,
    NET_PARTED_VERSION,
    NET_PARTED_WRONG_CODE,
    NET_PARTED_NAME_TAKEN,
    NET_PARTED_BANNED,
    NET_PARTED_FULL,
    NET_PARTED_NO_PLACES,
    NET_PARTED_KICKED,
    NET_PARTED_REPLACED,
    NET_PARTED_STOPPED,
    NET_PARTED_MALFORMED,
    NET_PARTED_FLOODED,
    NET_PARTED_BEHIND,
    NET_PARTED_FAILED,
    NET_PARTED_COUNT,
} NetParting;

// The program's version and that of its messages, in 24 bits. Two that differ do not play together,
// since each guest runs the game too.
uint32_t net_version(void);

// What a guest tells its user, given the server's version.
void net_explain_to_guest(NetParting parting, uint32_t version, char *text, size_t capacity);
// What follows a guest's name in the server's notice.
const char *net_explain_to_host(NetParting parting);
#endif
