#include "app/pack/readme.h"

#include "net/base/limits.h"

#include <stdio.h>

void app_pack_readme(AppZip *zip, const char *name, bool is_for_windows) {
    char text[2048];
    const int length = snprintf(
        text, sizeof text,
        "%s\n\n"
        "To play, unpack this whole folder, and double-click %s%s.\n"
        "In the game, F1 lists the keys, and Esc opens the menu.\n\n"
        "The game saves by itself, in %s.\n"
        "So you can move this folder, or unpack a new version anywhere, and play on.\n\n"
        "To play together, one of you chooses Host on the title screen, or Invite\n"
        "friends in the menu, and passes on the invite. The others choose Join, and\n"
        "paste it. From outside the host's network, UDP port %d must be forwarded\n"
        "to the host, and the invite must have the host's public address.\n\n"
        "In a terminal, the program also takes commands after its name:\n\n"
        "  play --host           Play, and print the invite\n"
        "  serve                 Host with no window\n"
        "  play --join INVITE    Join\n"
        "  --help                List the rest\n",
        name, name, is_for_windows ? ".exe" : "",
        is_for_windows ? "%LOCALAPPDATA%\\voxkiln\\worlds" : "~/.local/share/voxkiln/worlds",
        NET_DEFAULT_PORT);
    app_zip_add(zip, "README.txt", text, (size_t)length);
}
