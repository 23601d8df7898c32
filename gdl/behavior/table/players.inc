// Several players.
