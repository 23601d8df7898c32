// NOLINTNEXTLINE(bugprone-reserved-identifier): for the flags of an interface.
#define _GNU_SOURCE
#include "core/os/address.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <stdio.h>

void core_address_of_machine(char *text, size_t capacity) {
    struct ifaddrs *all;
    (void)snprintf(text, capacity, "127.0.0.1");
    if (getifaddrs(&all) != 0) return;
    for (const struct ifaddrs *one = all; one; one = one->ifa_next) {
        if (!one->ifa_addr || one->ifa_addr->sa_family != AF_INET ||
            (one->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING)
            continue;
        const struct sockaddr_in *address = (const void *)one->ifa_addr;
        (void)inet_ntop(AF_INET, &address->sin_addr, text, (socklen_t)capacity);
        break;
    }
    freeifaddrs(all);
}
