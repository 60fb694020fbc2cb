// Figures and results as text.

const grouped = new Intl.NumberFormat("en");

export const count = (number) => grouped.format(number);

export const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

export const percent = (share) => (share === null ? "–" : `${(100 * share).toFixed(1)}%`);

export const signed = (number) => `${number < 0 ? "−" : "+"}${Math.abs(number)}`;

export const causeText = (cause) => cause.replaceAll("_", " ");

const RESULT_TEXTS = { x: "X won", o: "O won", draw: "Draw", unplayed: "Not played" };

export const resultText = (result) => RESULT_TEXTS[result];

// No finite match makes anything certain.
export function likelihoodText(likelihood) {
  if (likelihood === null) {
    return "–";
  }
  if (likelihood > 0.9999 || likelihood < 0.0001) {
    return likelihood > 0.5 ? ">99.99%" : "<0.01%";
  }
  return `${(100 * likelihood).toFixed(2)}%`;
}

export const eloText = (elo) => (elo === null ? "–" : signed(Math.round(elo)));

export function duration(seconds) {
  if (seconds === null) {
    return "–";
  }
  if (seconds < 1) {
    return `${(1000 * seconds).toFixed(seconds < 0.01 ? 2 : 0)} ms`;
  }
  return seconds < 100 ? `${seconds.toFixed(2)} s` : `${count(Math.round(seconds))} s`;
}

export function intervalText({ elo_low: low, elo_high: high }) {
  const from = signed(Math.floor(low));
  const to = signed(Math.ceil(high));
  if (low === null) {
    return high === null ? "unknown" : `below ${to}`;
  }
  return high === null ? `above ${from}` : `${from} to ${to}`;
}
