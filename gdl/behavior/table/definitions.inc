// Reading the game's definitions.
