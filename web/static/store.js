// Everything that the page knows. Any change draws the page again.
import { _ } from "./i18n.js";
import { shortNames } from "./names.js";
import { tableMoved } from "./taps.js";
import { useEffect, useState } from "./vendor/htm-preact.js";

const TOAST_TIME = 6000;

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
  behind: false,
  sending: 0, // how many of this phone's changes await an answer
  sheet: null,
  gate: null, // the table code or the owner's PIN, while it is being asked for
  signIns: 0,
  toast: null,
  putOff: [], // the ids of the questions that this phone left for later
  speak: remembered("speak"),
  voiceReady: false,
  guideHiddenIn: remembered("guideHiddenIn"),

  /** Whether the table asked for the guide, and this phone has not hidden it. */
  get guide() {
    const shared = this.table.view.table;
    return shared.guide && this.guideHiddenIn !== shared.id;
  },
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

/** Says something for a few seconds, above the page or the open sheet. `kind` is "bad" or "ask". */
export function toast(text, kind = "bad") {
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => update({ toast: null }), TOAST_TIME);
  update({ toast: { text, kind } });
}

/** Shows the component `draw` until it is closed or its game leaves the table. */
export function openSheet(draw, { forMove = false, outlastsGame = false } = {}) {
  update({ sheet: { draw, forMove, outlastsGame, seq: store.table.seq, overtaken: false, unanswered: false }, toast: null });
}

/** For entering the next move: it also closes when another person moves first. */
export const openMoveSheet = (draw) => openSheet(draw, { forMove: true });
export const closeSheet = () => update({ sheet: null });

export const movedOn = () => _("The table has moved on: {news}", { news: store.table.view.table.news.join(" · ") });

/** Closes a sheet whose move may have been entered already, by someone else or by a request that got no reply. */
export function reviewSheet() {
  const { sheet } = store;
  if (sheet?.overtaken && (sheet.forMove || sheet.unanswered) && !store.sending) {
    closeSheet();
    toast(movedOn(), "ask");
  }
}

/** Takes the table as the server now has it. */
export function receive(table) {
  const before = store.table;
  const changes = { table };
  if (before && table.seq !== before.seq) {
    tableMoved({ own: store.sending > 0 });
    changes.toast = null;
    if (table.view.table.id !== before.view.table.id && !store.sheet?.outlastsGame) changes.sheet = null;
    else if (store.sheet && !table.view.table.revised) store.sheet.overtaken = true;
  }
  update(changes);
  reviewSheet();
}

export const nameOf = (seat) => store.table.players[seat]?.name ?? "";
/** At most about `room` letters, and unlike any other player's. */
export const shortNameOf = (seat, room = 8) => shortNames(store.table.players.map((player) => player.name), room)[seat] ?? "";
export const titleOf = (game) => store.about.games.find((known) => known.id === game)?.title ?? game;
