"""One bare 15-room map at 2400 px from dungeongen. Run it with that package's own Python."""

import sys

from dungeongen.layout import DungeonGenerator, GenerationParams
from dungeongen.webview.adapter import convert_dungeon

params = GenerationParams()
params.room_count = (15, 15)
plan = DungeonGenerator(params).generate(seed=int(sys.argv[1]))
convert_dungeon(plan).render_to_png(sys.argv[2], width=2400, height=2400)
