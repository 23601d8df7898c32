// The sizes and rates of a shared game: see docs/together.md.
#ifndef NET_BASE_LIMITS_H
#define NET_BASE_LIMITS_H

enum {
    NET_DEFAULT_PORT = 28460,
    NET_DEFAULT_GUESTS = 64,
    NET_MAX_GUESTS = 255, // A game has 256 players, and the first is the host.

    NET_MAX_NAME_BYTES = 48,
    NET_MAX_CHAT_BYTES = 400,

    // What a guest may send. It may save up five seconds' worth, as a server that was busy gets
    // them all at once.
    NET_MAX_GUEST_MESSAGE_BYTES = 2 << 10,
    NET_GUEST_MESSAGES_A_SECOND = 360,
    NET_GUEST_BYTES_A_SECOND = 128 << 10,
    NET_BURST_SECONDS = 5,
    NET_CHAT_LINES_A_SECOND = 2,

    NET_MAX_SERVER_MESSAGE_BYTES = 128 << 10,
    NET_MAX_BACKLOG_BYTES = 8 << 20, // Sent to one peer, and not yet acknowledged.

    NET_ANSWER_SECONDS = 8,    // For a server to answer, and then for a guest to prove the code.
    NET_SILENCE_SECONDS = 10,  // After which a peer is gone,
    NET_LOADING_SECONDS = 120, // unless it is reading the game.

    NET_MAX_FILES = 4096,
    NET_MAX_FILE_NAME_BYTES = 1024,
    NET_MAX_GAME_BYTES = 320 << 20, // All that a game may name, its text, and the library.
    NET_MAX_CACHE_BYTES = 1 << 30,
    NET_MAX_CACHE_FILES = 16384,
    NET_MAX_SPILLED_BYTES = 1 << 30, // Of edits, which a guest keeps in a temporary file.
};
#endif
