"""The maps. Importing this package imports Pillow."""

from gen.outputs.map.canvas import Frame
from gen.outputs.map.gm import GmMap
from gen.outputs.map.lettering import MapText
from gen.outputs.map.plan import Plan
from gen.outputs.map.player import player_map
from gen.outputs.map.shapes import Box

__all__ = ["Box", "Frame", "GmMap", "MapText", "Plan", "player_map"]
