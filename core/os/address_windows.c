#include "core/os/address.h"

#include <winsock2.h>

#include <iphlpapi.h>
#include <stdio.h>

enum { TABLE_BYTES = 1 << 16 };

// One with a gateway, since virtual machines add networks that lead nowhere.
void core_address_of_machine(char *text, size_t capacity) {
    IP_ADAPTER_INFO *all = malloc(TABLE_BYTES);
    const IP_ADAPTER_INFO *one =
        all && GetAdaptersInfo(all, &(ULONG){TABLE_BYTES}) == NO_ERROR ? all : NULL;
    while (one &&
           (!one->GatewayList.IpAddress.String[0] || one->GatewayList.IpAddress.String[0] == '0'))
        one = one->Next;
    (void)snprintf(text, capacity, "%s", one ? one->IpAddressList.IpAddress.String : "127.0.0.1");
    free(all);
}
