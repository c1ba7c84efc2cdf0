// The current room, the explored ones, and each room's note at the tempo.

const spots = new Map(all("a", chart).map((spot) => [spot.getAttribute("href").slice(1), spot]));
const entries = all("#key article").map((element) => ({
  id: element.id,
  element,
  title: one("h3", element).textContent,
  tick: one("input", element),
  note: one(".note", element),
  spot: spots.get(element.id),
}));
const entryById = new Map(entries.map((entry) => [entry.id, entry]));

const currentEntry = () => entryById.get(state.current);
const entryHolding = (anchor) =>
  entryById.get(document.getElementById(anchor)?.closest("article")?.id);
const currentSpot = () => spots.get(currentEntry()?.id ?? rules.entrance);
const noteOf = (id) => rules.notes[id]?.[state.tempo][Number(state.explored.includes(id))] ?? [];

function toggleExplored(id) {
  const others = state.explored.filter((other) => other !== id);
  change({ explored: state.explored.includes(id) ? others : [...others, id] });
}

function paintEntry(entry) {
  const explored = state.explored.includes(entry.id);
  const note = noteOf(entry.id);
  entry.tick.checked = explored;
  for (const element of [entry.element, entry.spot]) {
    element.classList.toggle("explored", explored);
    element.classList.toggle("current", entry.id === state.current);
  }
  if (entry.shown !== note) entry.note?.replaceChildren(...rich(note));
  entry.shown = note;
}

painters.push(() => {
  entries.forEach(paintEntry);
  one(`#tempo [value=${state.tempo}]`).checked = true;
  const rooms = Object.keys(rules.notes);
  const explored = state.explored.filter((id) => rooms.includes(id)).length;
  one("#progress").textContent = say("progress", { explored, rooms: rooms.length });
  const here = currentEntry();
  const caption = here ? [[here.title, "bold", here.id], [" ", "", ""], ...noteOf(here.id)] : [];
  one("#here").replaceChildren(...rich(caption));
  // The map is one stop for the Tab key, not one for each room.
  const stop = currentSpot();
  for (const spot of spots.values()) spot.setAttribute("tabindex", spot === stop ? 0 : -1);
});

/** Links are plain anchors, so the browser scrolls and keeps the history. This only follows. */
function follow() {
  const entry = entryHolding(location.hash.slice(1));
  if (!entry) return;
  change({ current: entry.id });
  reveal(entry.spot);
}

addEventListener("hashchange", follow);
one("#here").addEventListener("click", () => reveal(currentSpot()));
one("#tempo").addEventListener("change", ({ target }) => change({ tempo: target.value }));
for (const { id, tick } of entries) tick.addEventListener("change", () => toggleExplored(id));

// Pointing at a link shows on the map where it leads.
for (const pointing of ["pointerover", "focusin"]) {
  addEventListener(pointing, ({ target }) => {
    const link = target.closest?.("main a, #log a");
    const entry = link && entryHolding(link.hash.slice(1));
    one(".pointed", chart)?.classList.remove("pointed");
    if (!entry) return;
    entry.spot.classList.add("pointed");
    link.title = entry.title;
  });
}

/** The anchor of an area's label, or else of a thing's id, or else of part of an area's name. */
function find(typed) {
  const sought = typed.trim().toLowerCase();
  const reads = (element) => element.textContent.toLowerCase() === sought;
  const found =
    entries.find(({ element }) => reads(one(".label", element))) ??
    all("article li [id]").find(reads) ??
    entries.find(({ title }) => title.toLowerCase().includes(sought));
  return sought && found?.id;
}

const goTo = one("#go input");
goTo.addEventListener("input", () => goTo.setCustomValidity(""));
one("#go").addEventListener("submit", (event) => {
  event.preventDefault();
  const anchor = find(goTo.value);
  goTo.setCustomValidity(anchor ? "" : words.go_missing);
  if (!goTo.reportValidity()) return;
  goTo.value = "";
  goTo.blur();
  location.assign(`#${anchor}`);
});
