// The turn counter, its die and its log, and the lights.

const MOST_LOGGED = 1000; // turns: a browser gives all local files one small store to share
const hasExtraDice = Object.values(rules.tempos).some((tempo) => tempo.dice);
const turnNow = () => state.log.at(-1)?.turn ?? 0;

/** Rolls on a table, and then on any table that the result calls for. */
function rollOn(faces, extra = 0) {
  const dice = Array.from({ length: 1 + Math.abs(extra) }, () => roll(faces.at(-1).high));
  const kept = extra < 0 ? Math.min(...dice) : Math.max(...dice);
  const { text, table } = faces.find((face) => kept <= face.high);
  // The words are logged, not looked up later, since a reroll may change the tables.
  return [{ dice, kept, text }, ...(rules.tables[table] ? rollOn(rules.tables[table]) : [])];
}

function takeTurn(doing = "") {
  const [turn, tempo] = [turnNow() + 1, rules.tempos[state.tempo]];
  const extra = hasExtraDice ? tempo.dice + state.extra : 0;
  const rolls = turn % rules.die.every ? [] : rollOn(rules.die.faces, extra);
  const about = [rules.tempo_matters && tempo.name, doing].filter(Boolean).join(" · ");
  change({ log: [...state.log, { turn, about, rolls }].slice(-MOST_LOGGED) });
  document.documentElement.classList.add("rolled");
  one("#past").scrollTop = 0;
}

// On a small screen, the last roll gives its room back once the GM moves on.
addEventListener("hashchange", () => document.documentElement.classList.remove("rolled"));

function logLine({ turn, about, rolls }) {
  const dice = rolls[0]?.dice ?? [];
  const several = dice.length > 1 ? [say("rolled", { dice: dice.join(", ") })] : [];
  const heading = [say("logged", { turn }), about, ...several].filter(Boolean).join(" · ");
  const results = rolls.map(({ kept, text }) =>
    make("p", "", make("b", "die", kept), " ", make("span", "", ...rich(text))),
  );
  const quiet = rolls.length ? [] : [make("p", "", words.no_roll)];
  return make("li", "", make("small", "", heading), ...results, ...quiet);
}

const logLines = new Map();

/** Lines already shown are left alone, so that a screen reader says only the new one. */
function paintLog() {
  const logged = new Set(state.log);
  for (const [turn, line] of logLines) {
    if (logged.has(turn)) continue;
    line.remove();
    logLines.delete(turn);
  }
  for (const turn of state.log.filter((turn) => !logLines.has(turn))) {
    logLines.set(turn, logLine(turn));
    one("#log").prepend(logLines.get(turn));
  }
}

const extraDice = one("#extra select");
for (let dice = MOST_EXTRA_DICE; dice >= -MOST_EXTRA_DICE; dice--) {
  extraDice.add(new Option(dice > 0 ? `+${dice}` : dice, dice));
}
one("#extra").hidden = !hasExtraDice;
extraDice.addEventListener("change", () => change({ extra: Number(extraDice.value) }));

onPress(one("#next"), takeTurn);
onPress(one("#undo"), () => change({ log: state.log.slice(0, -1) }));
foldWith(one("#more"), "opened");

painters.push(() => {
  one("#turn").textContent = turnNow();
  extraDice.value = state.extra;
  offer(one("#undo"), state.log.length);
  paintLog();
});

for (const light of all(".light")) {
  const [label, boxes] = [light.getAttribute("aria-label"), Number(light.dataset.boxes)];
  const [burn, fresh, ticks] = [".burn", ".fresh", ".ticks"].map((part) => one(part, light));
  onPress(burn, () => change({ burnt: [...state.burnt, label] }));
  onPress(fresh, () => change({ burnt: state.burnt.filter((other) => other !== label) }));
  painters.push(() => {
    const ticked = state.burnt.filter((other) => other === label).length;
    const box = (_, n) => make("i", n < ticked ? "ticked" : "");
    ticks.replaceChildren(...Array.from({ length: boxes }, box));
    ticks.setAttribute("aria-label", say("burnt", { ticked, boxes }));
    offer(burn, ticked < boxes);
    offer(fresh, ticked);
  });
}
