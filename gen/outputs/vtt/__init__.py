"""The files for virtual tabletops. Importing this package imports Pillow."""

from gen.outputs.vtt.export import vtt_files

__all__ = ["vtt_files"]
