// Figures and results as text.

const grouped = new Intl.NumberFormat("en");

export const SIDES = ["x", "o"];

export const count = (number) => grouped.format(number);

export const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

export const percent = (share) => (share === null ? "–" : `${(100 * share).toFixed(1)}%`);

export const signed = (number) => `${number < 0 ? "−" : "+"}${Math.abs(number)}`;

export const causeText = (cause) => cause.replaceAll("_", " ");

export const resultText = (result) => (result === "draw" ? "Draw" : `${result.toUpperCase()} won`);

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
