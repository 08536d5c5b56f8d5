"""Maps drawn in Tiled.

pytmx reads only some of what Tiled writes, and trusts what it reads. So a map is first parsed safely
(`nodes`, `from_json`), then unpacked and flattened into one plain TMX document (`normalise`). pytmx reads
that, and `loader` takes the terrain, the zones and the art from its model.
"""

from game.content.tiled.loader import GameMap, is_map_file, load_map

__all__ = ["GameMap", "is_map_file", "load_map"]
