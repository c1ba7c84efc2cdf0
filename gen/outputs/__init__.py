"""From a saved dungeon to files. Only this package knows Pillow, Jinja and Typst."""
