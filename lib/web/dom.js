// Builds elements. Strings only ever become text nodes, so no name can turn into markup.

export const byId = (id) => document.getElementById(id);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name, value);
    } else {
      element.setAttribute(name, value);
    }
  }
  element.append(...children.flat(Infinity).filter((child) => child !== null && child !== false));
  return element;
}

// An attribute whose value is a function listens for the event of that name. A child that is
// null or false is left out.
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const caption = (...text) => html("p", { class: "caption" }, text);

const NOTICE_MS = 2500;

// Makes `button` copy what `textOf()` gives, and say for a moment how that went.
export function copyOnClick(button, textOf) {
  const usual = button.textContent;
  let timer;
  button.setAttribute("aria-live", "polite");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(textOf());
      button.textContent = "Copied";
    } catch {
      prompt("This browser lets only you copy it:", textOf());
    }
    clearTimeout(timer);
    timer = setTimeout(() => (button.textContent = usual), NOTICE_MS);
  });
}

// Runs `redraw()`. If that removes or hides what had the focus, the keyboard goes on from `refuge`.
export function keepingFocus(refuge, redraw) {
  const focused = document.activeElement;
  redraw();
  if (focused.getClientRects().length === 0) {
    refuge.focus({ preventScroll: true });
  }
}
