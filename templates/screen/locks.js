// Picking a lock, by walking the machine that came with the page.

const picker = one("#picker");
const pickButtons = all(".pick");
const actionButtons = all("#actions button");
let picking = ""; // the anchor of the lock last shown in the picker

/** Where the tries so far have brought a lock, and what each of them did. */
function replay(anchor) {
  const machine = rules.machines[rules.locks[anchor].machine];
  const moves = [];
  let node = machine[0];
  for (const made of state.tries) {
    if (made.lock !== anchor || !Object.hasOwn(node.actions, made.action)) continue;
    const edge = node.actions[made.action];
    moves.push({ made, edge, right: machine[edge.next].done > node.done });
    node = machine[edge.next];
  }
  return { node, moves };
}

const conditionOf = (node) =>
  ["open", "jammed", "stiff"].find((flag) => node[flag]) ?? (node.done ? "begun" : "fresh");

function attempt(action) {
  const [number, sides, bonus] = rules.damage[replay(picking).node.actions[action].damage] ?? [];
  const dice = Array.from({ length: number ?? 0 }, () => roll(sides));
  const damage = dice.reduce((sum, die) => sum + die, bonus ?? 0);
  const made = { lock: picking, stamp: rules.locks[picking].stamp, action, damage };
  change({ tries: [...state.tries, made] });
}

function outcomeOf(node, last) {
  if (!last) return words.said_start;
  const { made, edge } = last;
  const said = say(`said_${edge.outcome}`, node);
  const hurt = say("said_damage", { damage: made.damage, dice: edge.damage });
  return edge.damage ? `${said} ${hurt}` : said;
}

function paintPicker() {
  const lock = rules.locks[picking];
  const { node, moves } = replay(picking);
  const check = lock.check.length ? [make("br", ""), ...rich(lock.check)] : [];
  picker.dataset.condition = conditionOf(node);
  one("#picker-title").textContent = say("lock_title", lock);
  one("#picker-look").textContent = lock.look;
  one("#picker-rule").replaceChildren(say("lock_modifier", lock), ...check);
  all("#pins li").forEach((pin, n) => pin.classList.toggle("set", n < node.done));
  one("#said").textContent = outcomeOf(node, moves.at(-1));
  one("#tries").replaceChildren(
    ...moves.map(({ made, right }) =>
      make("li", right ? "right" : "wrong", `${right ? "✓" : "✗"} ${made.action}`),
    ),
  );
  for (const button of actionButtons) offer(button, button.value in node.actions);
  offer(one("#take-back"), moves.length);
  one("#give-up").textContent = node.jammed ? words.spend : words.give_up;
  one("#give-up").hidden = node.open;
}

painters.push(() => {
  for (const button of pickButtons) {
    const { node } = replay(button.dataset.lock);
    const [condition, { id }] = [conditionOf(node), rules.locks[button.dataset.lock]];
    const label = say(`state_${condition}`, node);
    if (button.textContent === label) continue;
    button.textContent = label;
    button.dataset.condition = condition;
    button.setAttribute("aria-label", say("lock_button", { id, state: label }));
  }
  if (picking) paintPicker();
});

for (const button of pickButtons) {
  onPress(button, () => {
    picking = button.dataset.lock;
    paintPicker();
    picker.showModal();
  });
}
for (const button of actionButtons) onPress(button, () => attempt(button.value));
onPress(one("#take-back"), () => {
  const { made } = replay(picking).moves.at(-1);
  change({ tries: state.tries.filter((other) => other !== made) });
});
onPress(one("#give-up"), () => {
  takeTurn(say(replay(picking).node.jammed ? "jammed" : "gave_up", rules.locks[picking]));
});
