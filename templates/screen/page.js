// What the page was handed, and the small tools that every part uses.

const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const { rules, words } = JSON.parse(one("#data").textContent);

const say = (phrase, slots = {}) => words[phrase].replace(/\$(\w+)/g, (_, name) => slots[name]);
const roll = (sides) => 1 + Math.floor(Math.random() * sides);
const clamp = (number, least, most) => Math.min(most, Math.max(least, number));

/** Strings among the children become text, never markup. */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** Nodes for styled text, which comes as runs of [text, style, anchor]. */
function rich(runs) {
  return runs.map(([text, style, anchor]) => {
    const element = make(anchor ? "a" : "span", style, text);
    if (anchor) element.href = `#${anchor}`;
    return element;
  });
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
const offer = (button, usable) => button.setAttribute("aria-disabled", !usable);

function onPress(button, action) {
  button.addEventListener("click", () => button.ariaDisabled === "true" || action());
}

/** A button that switches a class of the whole page. */
function foldWith(button, className) {
  onPress(button, () => {
    document.documentElement.classList.toggle(className);
    button.setAttribute("aria-expanded", button.ariaExpanded !== "true");
  });
}
