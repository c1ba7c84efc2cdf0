// Zooming and panning. The map is a scrolling box, so that it pans without this script too.

const view = one("#view");
const chart = one("#chart");
const sheetSize = chart.viewBox.baseVal;
const square = Number(chart.dataset.square);
// In screen pixels a square.
const [LEGIBLE, COMFORTABLE, CLOSEST] = [6, 16, 80];
const ZOOM_STEP = 1.4;
const DRAG_FROM = 5; // pixels: a click is never quite still

let scale = 1; // screen pixels to one of the picture's
let fitted = false; // whether the view should follow the size of its box

const scaleFor = ({ width, height }) =>
  Math.min(view.clientWidth / width, view.clientHeight / height);

function middleOfView() {
  const { left, top } = view.getBoundingClientRect();
  return { x: left + view.clientWidth / 2, y: top + view.clientHeight / 2 };
}

/** Sets the scale, and brings a point of the picture to a point of the screen. */
function place(wanted, point, at = middleOfView()) {
  scale = clamp(wanted, scaleFor(sheetSize), CLOSEST / square);
  fitted = false;
  chart.style.width = `${sheetSize.width * scale}px`;
  const { left, top } = chart.getBoundingClientRect();
  view.scrollBy(left + point.x * scale - at.x, top + point.y * scale - at.y);
}

function zoom(factor, from = middleOfView(), to = from) {
  const { left, top } = chart.getBoundingClientRect();
  place(scale * factor, { x: (from.x - left) / scale, y: (from.y - top) / scale }, to);
}

function centreOf(shape) {
  const { x, y, width, height } = shape.getBBox();
  return { x: x + width / 2, y: y + height / 2 };
}

function fit() {
  const plan = one("#plan");
  place(scaleFor(plan.getBBox()), centreOf(plan));
  fitted = true;
}

/** Moves the map only if the shape is out of sight or too small to read. */
function reveal(shape) {
  if (!view.clientWidth) return;
  const [box, frame] = [shape.getBoundingClientRect(), view.getBoundingClientRect()];
  const across = frame.left <= box.left && box.right <= frame.right;
  const down = frame.top <= box.top && box.bottom <= frame.bottom;
  if (scale * square < LEGIBLE) place(COMFORTABLE / square, centreOf(shape));
  else if (!across || !down) place(scale, centreOf(shape));
}

onPress(one("#zoom-in"), () => zoom(ZOOM_STEP));
onPress(one("#zoom-out"), () => zoom(1 / ZOOM_STEP));
onPress(one("#fit"), fit);
onPress(one("#legend"), () => {
  const whole = view.clientWidth / sheetSize.width;
  place(Math.max(whole, (2 * LEGIBLE) / square), { x: 0, y: sheetSize.height });
});
foldWith(one("#fold"), "folded");

view.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    // A pinch on a touchpad comes as small steps with Ctrl, and some wheels count in lines.
    const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 5 : 1);
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) view.scrollBy(event.deltaX, 0);
    else zoom(Math.exp(-clamp(pixels, -200, 200) / 500), event);
  },
  { passive: false },
);

const fingers = new Map();
let dragged = false;

/** Where the fingers are together, and how far apart. */
function grip() {
  const [a, b = a] = fingers.values();
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
}

view.addEventListener("pointerdown", (event) => {
  if (event.button) return;
  fingers.set(event.pointerId, event);
  dragged = fingers.size > 1;
});
addEventListener("pointermove", (event) => {
  const last = fingers.get(event.pointerId);
  if (!last || (!dragged && Math.hypot(event.x - last.x, event.y - last.y) < DRAG_FROM)) return;
  const before = grip();
  fingers.set(event.pointerId, event);
  const after = grip();
  dragged = true;
  zoom(before.spread ? after.spread / before.spread : 1, before, after);
});
for (const ending of ["pointerup", "pointercancel"]) {
  addEventListener(ending, (event) => fingers.delete(event.pointerId));
}
// A drag that ends on a room does not open it. A click made by the keyboard has no `detail`.
view.addEventListener("click", (event) => dragged && event.detail && event.preventDefault());
view.addEventListener("dragstart", (event) => event.preventDefault());
