"""The files for virtual tabletops. Importing this package imports Pillow."""

from gen.render.vtt.export import vtt_files

__all__ = ["vtt_files"]
