// A game's music.
