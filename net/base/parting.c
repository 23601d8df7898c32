#include "net/base/parting.h"

#include "engine/replica/link.h"
#include "include/voxkiln.h"

#include <stdio.h>

enum { OWN_PROTOCOL = 1, PROTOCOL = OWN_PROTOCOL + ENGINE_REPLICA_VERSION - 1 }; // Both only rise.
enum { PART_BITS = 6, PART_MASK = (1 << PART_BITS) - 1 };

_Static_assert(VXK_VERSION_MAJOR + VXK_VERSION_MINOR + VXK_VERSION_PATCH + PROTOCOL <= PART_MASK,
               "each part of the version has its bits");

uint32_t net_version(void) {
    return VXK_VERSION_MAJOR << 3 * PART_BITS | VXK_VERSION_MINOR << 2 * PART_BITS |
           VXK_VERSION_PATCH << PART_BITS | PROTOCOL;
}

typedef struct {
    char text[32];
} VersionName;

static VersionName name_version(uint32_t version) {
    VersionName name;
    (void)snprintf(name.text, sizeof name.text, "%u.%u.%u (protocol %u)",
                   version >> 3 * PART_BITS & PART_MASK, version >> 2 * PART_BITS & PART_MASK,
                   version >> PART_BITS & PART_MASK, version & PART_MASK);
    return name;
}

static const struct {
    const char *to_guest, *to_host;
} words[NET_PARTED_COUNT] = {
    [NET_PARTED_SILENT] = {"the server has stopped answering", "lost the connection"},
    [NET_PARTED_LEFT] = {"the server has ended the connection", "left"},
    [NET_PARTED_VERSION] = {NULL, "has a different version"},
    [NET_PARTED_WRONG_CODE] = {"the invite's code is wrong; ask the host for the invite again",
                               "has a wrong code"},
    [NET_PARTED_NAME_TAKEN] = {"that name is taken by another player; choose another, or join "
                               "from the account that first used it",
                               "asked for a name that is taken"},
    [NET_PARTED_BANNED] = {"the host has banned you", "was banned"},
    [NET_PARTED_FULL] = {"the server is full", "found the server full"},
    [NET_PARTED_NO_PLACES] = {"the server is full: its world has no place for another new player",
                              "found no place for a new player"},
    [NET_PARTED_KICKED] = {"the host has kicked you out", "was kicked out"},
    [NET_PARTED_REPLACED] = {"you have joined again from elsewhere", "is joining again"},
    [NET_PARTED_STOPPED] = {"the server has stopped", "stopped"},
    [NET_PARTED_MALFORMED] = {"the connection was dropped for a malformed message",
                              "was dropped for a malformed message"},
    [NET_PARTED_FLOODED] = {"the server has dropped you for sending too much",
                            "was dropped for sending too much"},
    [NET_PARTED_BEHIND] = {"the connection is too slow to keep up",
                           "was dropped for falling behind"},
    [NET_PARTED_FAILED] = {"the server could not keep you in its game", "could not go on"},
};

void net_explain_to_guest(NetParting parting, uint32_t version, char *text, size_t capacity) {
    if (parting == NET_PARTED_VERSION)
        (void)snprintf(text, capacity,
                       "the server has version %s, and this is %s; both need the same",
                       name_version(version).text, name_version(net_version()).text);
    else
        (void)snprintf(text, capacity, "%s", words[parting].to_guest);
}

const char *net_explain_to_host(NetParting parting) { return words[parting].to_host; }
