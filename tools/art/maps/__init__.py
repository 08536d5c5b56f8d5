"""Battlefields: a plan in text becomes a painting, a tileset and a Tiled map."""
