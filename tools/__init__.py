"""Tools for working on the game. The game never imports them."""
