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

// A page follows the system's theme until the reader chooses the other.
export function switchTheme() {
  const root = document.documentElement;
  const systemTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? systemTheme) === "dark" ? "light" : "dark";
}
