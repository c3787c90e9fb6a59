// Everything that the page knows. Any change draws the page again.
import { useEffect, useState } from "./vendor/htm-preact.js";

export function remembered(name) {
  try {
    return JSON.parse(localStorage.getItem(name));
  } catch {
    return null;
  }
}

export const store = {
  table: null,
  about: null,
  games: {}, // each game's script, once it is loaded
  behind: false,
  sheet: null, // a function that draws the open sheet
  gate: null, // the table code or the owner's PIN, while it is being asked for
  toast: null,
  speak: remembered("speak"),
  guide: remembered("guide"),
};

let redraw = () => {};

export function update(changes) {
  Object.assign(store, changes);
  redraw();
}

/** Like `update`, for this phone's own choices, which outlast the page. */
export function remember(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {
    // In private browsing the choice lasts as long as the page.
  }
  update({ [name]: value });
}

export function useStore() {
  const [, setCount] = useState(0);
  redraw = () => setCount((count) => count + 1);
  useEffect(redraw, []);
}

let toastTimer;

export function toast(text) {
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => update({ toast: null }), 6000);
  update({ toast: text });
}

export const openSheet = (sheet) => update({ sheet, toast: null });
export const closeSheet = () => update({ sheet: null });
export const nameOf = (seat) => store.table.players[seat]?.name ?? "";
export const titleOf = (game) => store.about.games.find((known) => known.id === game)?.title ?? game;
