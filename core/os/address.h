// Where other machines may find this one.
#ifndef CORE_OS_ADDRESS_H
#define CORE_OS_ADDRESS_H
#include <stddef.h>

// An IPv4 address of the first network that is up, or else 127.0.0.1. It sends nothing.
void core_address_of_machine(char *text, size_t capacity);
#endif
