// The keyboard's short cuts.

const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };
const press = (selector) => () => one(selector).click();

function focusSpot(spot) {
  spot.focus({ preventScroll: true });
  reveal(spot);
}

function nextTempo() {
  const tempos = all("#tempo input");
  tempos[(tempos.findIndex((input) => input.checked) + 1) % tempos.length].click();
}

const SHORT_CUTS = {
  n: press("#next"),
  u: press("#undo"),
  t: nextTempo,
  e: () => currentEntry()?.tick.click(),
  g: () => {
    goTo.focus();
    goTo.select();
  },
  m: () => focusSpot(currentSpot()),
  "+": press("#zoom-in"),
  "=": press("#zoom-in"),
  "-": press("#zoom-out"),
  0: fit,
};

/** To the nearest area that way, favouring one straight ahead. */
function step(from, [dx, dy]) {
  const start = centreOf(from);
  const ways = entries.map(({ spot }) => {
    const { x, y } = centreOf(spot);
    const ahead = (x - start.x) * dx + (y - start.y) * dy;
    const aside = Math.abs((x - start.x) * dy - (y - start.y) * dx);
    return { spot, ahead, cost: ahead + 2 * aside };
  });
  const [best] = ways.filter(({ ahead }) => ahead > 0).sort((a, b) => a.cost - b.cost);
  if (best) focusSpot(best.spot);
}

function actionFor({ key, target, repeat }) {
  if (key in ARROWS && target.matches("#chart a")) return () => step(target, ARROWS[key]);
  if (target === goTo) return key === "Escape" && (() => goTo.blur());
  if (repeat) return undefined;
  if (!picker.open) return SHORT_CUTS[key.toLowerCase()];
  const button = actionButtons[Number(key) - 1];
  return button && (() => button.click());
}

addEventListener("keydown", (event) => {
  const action = !(event.ctrlKey || event.metaKey || event.altKey) && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});
