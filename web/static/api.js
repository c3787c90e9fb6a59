// Requests to the table. One that needs the code or the PIN asks for it, and is then sent again.
import { _ } from "./i18n.js";
import { store, toast, update } from "./store.js";
import { useEffect, useState } from "./vendor/htm-preact.js";

let pin = "";

export class Refused extends Error {
  constructor({ error, message, can_stand }) {
    super(message);
    this.code = error;
    this.canStand = Boolean(can_stand);
  }
}

/** Resolves to what was typed, or to null. */
const ask = (kind, wrong) =>
  new Promise((resolve) => {
    store.gate?.done(null);
    update({ gate: { kind, wrong, done: (text) => (update({ gate: null }), resolve(text)) } });
  });

async function send(path, body) {
  const plain = body === undefined || body instanceof FormData;
  const headers = { ...(pin && { "X-Owner-Pin": pin }), ...(!plain && { "Content-Type": "application/json" }) };
  let response;
  try {
    response = await fetch(path, { method: body ? "POST" : "GET", headers, body: plain ? body : JSON.stringify(body) });
  } catch {
    throw new Refused({ error: "offline", message: _("Cannot reach the table. Check the Wi-Fi") });
  }
  if (response.ok) return response;
  throw new Refused(await response.json().catch(() => ({ error: "failed", message: response.statusText })));
}

export async function joinTable() {
  for (let wrong = ""; ; ) {
    const code = await ask("code", wrong);
    if (code === null) return false;
    try {
      await send("/page/join", { code });
      update({ about: { ...store.about, joined: true } });
      return true;
    } catch (refused) {
      wrong = refused.message;
    }
  }
}

async function request(path, body) {
  for (;;) {
    try {
      return await send(path, body);
    } catch (refused) {
      if (refused.code === "no_code") {
        update({ about: { ...store.about, joined: false } });
        if (await joinTable()) continue;
      } else if (refused.code === "owner_only") {
        pin = (await ask("pin", pin && _("That is not the PIN"))) ?? "";
        if (pin) continue;
      }
      throw refused;
    }
  }
}

export const get = async (path) => (await request(path)).json();
export const post = async (path, body = {}) => (await request(path, body)).json();

export function upload(path, name, file) {
  const form = new FormData();
  form.append(name, file);
  return post(path, form);
}

export async function download(path, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await (await request(path)).blob());
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/** Wraps a handler so that a refusal is shown. */
export const trying =
  (act) =>
  async (...args) => {
    try {
      return await act(...args);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      toast(error.message);
    }
  };

/** Posts something that answers with the table. */
export async function change(path, body) {
  const table = await post(path, body);
  if (table.seq > store.table.seq) update({ table, toast: null });
  return table;
}

export const sendMove = (seat, move, seq = store.table.seq) => change("/api/moves", { seat, move, seq });

let changedAt = 0;

/** A reply can beat the second half of a double tap, which would then count for the next player. */
const oneTap = (act) =>
  trying(async (...args) => {
    if (performance.now() - changedAt < 250) return;
    const table = await act(...args);
    changedAt = performance.now();
    return table;
  });

export const move = oneTap((seat, words) => sendMove(seat, words));
export const undo = oneTap(() => change("/api/undo", { seq: store.table.seq }));

/** The answer of a route, fetched again when `path` or `when` changes. Null until it comes. */
export function useFetched(path, ...when) {
  const [value, setValue] = useState(null);
  useEffect(() => {
    let wanted = true;
    trying(async () => {
      const answer = path && (await get(path));
      if (wanted) setValue(answer);
    })();
    return () => (wanted = false);
  }, [path, ...when]);
  return [value, setValue];
}
