// The state of play, and its keeping in the browser's storage.

const STORE = `dungeon-gen:1:${rules.dungeon}`;
const MOST_EXTRA_DICE = 6;
const painters = [];

const isText = (value) => typeof value === "string";
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
const listOf = (test) => (value) => Array.isArray(value) && value.every(test);
const shaped = (tests) => (value) =>
  Object.entries(tests).every(([name, test]) => test(value?.[name]));
const isRuns = listOf((run) => listOf(isText)(run) && run.length === 3);
const isRoll = shaped({ dice: listOf(isCount), kept: isCount, text: isRuns });
const isTurn = shaped({ turn: isCount, about: isText, rolls: listOf(isRoll) });
const isTry = shaped({ lock: isText, stamp: isText, action: isText, damage: isCount });

/** Whatever is sound in a saved state. The rest starts afresh. */
function mended(saved) {
  const sound = (name, test, fresh) => (test(saved?.[name]) ? saved[name] : fresh);
  const kept = (name, test) => sound(name, Array.isArray, []).filter(test);
  return {
    current: sound("current", isText, ""),
    explored: kept("explored", isText),
    tempo: sound("tempo", (tempo) => Object.keys(rules.tempos).includes(tempo), "normal"),
    extra: sound("extra", (n) => Number.isInteger(n) && Math.abs(n) <= MOST_EXTRA_DICE, 0),
    log: kept("log", isTurn),
    burnt: kept("burnt", isText), // a light's label for each box ticked
    tries: kept("tries", (made) => isTry(made) && rules.locks[made.lock]?.stamp === made.stamp),
  };
}

function load() {
  try {
    return mended(JSON.parse(localStorage.getItem(STORE)));
  } catch {
    return mended(null);
  }
}

let state = load();

function save() {
  try {
    localStorage.setItem(STORE, JSON.stringify(state));
    return true;
  } catch {
    return false;
  }
}

const paint = () => painters.forEach((painter) => painter());

function change(parts) {
  state = { ...state, ...parts };
  one("#unsaved").hidden = save();
  paint();
}

function catchUp() {
  state = load();
  paint();
}

// Another tab on this dungeon must not be overwritten with what this one last knew.
addEventListener("storage", ({ key }) => (key === STORE || key === null) && catchUp());
addEventListener("pageshow", ({ persisted }) => persisted && one("#unsaved").hidden && catchUp());

onPress(one("#reset"), () => {
  if (!confirm(words.reset_ask)) return;
  history.replaceState(null, "", "#");
  change(mended(null));
});
