// Players' names: harmless to show, short enough for a table, and still different from each other.

import { html } from "../dom.js";
import { summary } from "./data.js";

const SHORT_NAME = 14; // is never abridged
const SHORTEST_LABEL = 3;
const LONGEST_NAME = 28;

// Joiners and variation selectors are spared, since names are spelt with them.
const HIDDEN =
  /(?!\p{Join_Control}|\p{Variation_Selector})[\p{Cc}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;

// Spells out characters that hide, or that turn the text around, as in "a\u202eb".
export const visible = (text) =>
  text.replace(HIDDEN, (found) => `\\u${found.codePointAt(0).toString(16).padStart(4, "0")}`);

export const byName = new Intl.Collator("en", { numeric: true }).compare;

// Words at the even places, and what separates them at the odd ones.
const partsOf = (name) => name.split(/([\s/_=]+)/);

// The words at these places, in order, with "…" where others lay between them.
function abridge(parts, places) {
  const joint = (at, before) => (at - before === 2 ? parts[at - 1] : "…");
  return places.map((at, i) => (i > 0 ? joint(at, places[i - 1]) : "") + parts[at]).join("");
}

// Keeps the rare words. If those are as short as "3", the word before them says what they mean.
function keepRareWords(parts, isRare) {
  const rare = [...parts.keys()].filter((at) => at % 2 === 0 && isRare(parts[at]));
  const kept = rare.length > 0 ? rare : [parts.length - 1];
  const isCryptic = abridge(parts, kept).length < SHORTEST_LABEL && kept[0] > 0;
  return abridge(parts, isCryptic ? [kept[0] - 2, ...kept] : kept);
}

function cutMiddle(label) {
  const characters = [...label];
  return characters.length <= LONGEST_NAME
    ? label
    : `${characters.slice(0, 10).join("")}…${characters.slice(11 - LONGEST_NAME).join("")}`;
}

// Commands that start with the same word are a family. First tries to drop every word that most of
// them have, then only those that all have.
function labelsOfFamily(names) {
  const wordLists = names.map(partsOf);
  const uses = new Map();
  for (const word of wordLists.flatMap((parts) => [...new Set(parts)])) {
    uses.set(word, (uses.get(word) ?? 0) + 1);
  }
  const attempts = [names.length / 2, names.length - 1].map((most) =>
    wordLists.map((parts, index) =>
      names[index].length <= SHORT_NAME || names.length === 1
        ? cutMiddle(names[index])
        : cutMiddle(keepRareWords(parts, (word) => uses.get(word) <= most)),
    ),
  );
  return attempts.find((labels) => new Set(labels).size === names.length) ?? names;
}

function findLabels() {
  const families = new Map();
  for (const { name } of summary.players) {
    const [firstWord] = partsOf(name);
    families.set(firstWord, [...(families.get(firstWord) ?? []), name]);
  }
  const pairs = [...families.values()].flatMap((names) =>
    labelsOfFamily(names.map(visible)).map((label, index) => [names[index], label]),
  );
  const isUnique = (label) => pairs.filter((pair) => pair[1] === label).length === 1;
  return new Map(pairs.map(([name, label]) => [name, isUnique(label) ? label : visible(name)]));
}

const LABELS = findLabels();

export const labelOf = (name) => LABELS.get(name);

// <bdi> keeps a right-to-left name from reordering its neighbours.
export const nameOf = (name) => html("bdi", { class: "name", title: visible(name) }, labelOf(name));

export const fullNameOf = (name) => html("bdi", {}, visible(name));
