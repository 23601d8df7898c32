#include "app/pack/program.h"

void app_pack_linux_program(AppZip *zip, const char *name) {
    (void)name;
    core_fail(&zip->error, "a game for Linux is packed on Linux");
}
