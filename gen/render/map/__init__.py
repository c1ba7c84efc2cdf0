"""The maps. Importing this package imports Pillow."""

from gen.render.map.canvas import Frame
from gen.render.map.gm import GmMap, Section, gm_map
from gen.render.map.lettering import MapText
from gen.render.map.plan import Plan
from gen.render.map.player import player_map
from gen.render.map.shapes import Box

__all__ = ["Box", "Frame", "GmMap", "MapText", "Plan", "Section", "gm_map", "player_map"]
