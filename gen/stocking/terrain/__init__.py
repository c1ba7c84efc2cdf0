"""Terrain that spans rooms: a stream, a chasm or rails, and floors at different heights."""

from gen.stocking.terrain.courses import lay_courses, tell_courses
from gen.stocking.terrain.heights import set_heights

__all__ = ["lay_courses", "set_heights", "tell_courses"]
