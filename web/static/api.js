// Requests to the table. One that needs the code or the PIN asks for it, and is then sent again.
import { _ } from "./i18n.js";
import { movedOn, receive, reviewSheet, store, toast, update } from "./store.js";
import { awaitReply } from "./taps.js";
import { useEffect, useState } from "./vendor/htm-preact.js";

const PATIENCE = 12000;
const FIRST_RETRY = 500;
const LAST_RETRY = 4000;
/** Refusals which may mean that this phone has missed a change. */
const BEHIND = ["stale", "game_running"];
const SIGN_IN_PATHS = { code: "/page/join", pin: "/page/owner/sign-in" };

export class Refused extends Error {
  constructor({ error, message, can_stand }) {
    super(message);
    this.code = error;
    this.canStand = Boolean(can_stand);
  }
}

const offline = () => new Refused({ error: "offline", message: _("Cannot reach the table. Check the Wi-Fi") });

/** Resolves to what `read` makes of the response. Without `patience`, it waits as long as the browser does. */
async function send(path, { body, patience, read = (response) => response.json() } = {}) {
  const isJson = body !== undefined && !(body instanceof FormData);
  const giveUp = new AbortController();
  const timer = patience && setTimeout(() => giveUp.abort(), patience);
  let refusal;
  try {
    const response = await fetch(path, {
      method: body === undefined ? "GET" : "POST",
      headers: isJson ? { "Content-Type": "application/json" } : {},
      body: isJson ? JSON.stringify(body) : body,
      signal: giveUp.signal,
    });
    if (response.ok) return await read(response);
    refusal = await response.json().catch(() => ({ error: "failed", message: `${response.status} ${response.statusText}` }));
  } catch {
    throw offline();
  } finally {
    clearTimeout(timer);
  }
  throw new Refused(refusal);
}

/** Asks for the table code or the PIN until it is right, and resolves to whether it was. Requests share one asking. */
export function signIn(kind, wrong = "") {
  if (store.gate) return store.gate.outcome;
  let settle;
  const outcome = new Promise((resolve) => {
    settle = resolve;
  });
  const close = (signedIn) => {
    update({ gate: null });
    settle(signedIn);
  };
  const submit = async (text) => {
    try {
      await send(SIGN_IN_PATHS[kind], { body: { [kind]: text }, patience: PATIENCE });
      update({ about: { ...store.about, joined: true }, signIns: store.signIns + 1, toast: null });
      close(true);
    } catch (refused) {
      if (store.gate) update({ gate: { ...store.gate, wrong: refused.message } });
    }
  };
  update({ gate: { kind, wrong, outcome, submit, cancel: () => close(false) } });
  return outcome;
}

export const joinTable = () => signIn("code");

async function request(path, how) {
  for (;;) {
    try {
      return await send(path, how);
    } catch (refused) {
      const needed = { no_code: "code", owner_only: "pin" }[refused.code];
      if (needed === "code") update({ about: { ...store.about, joined: false } });
      if (!needed || !(await signIn(needed))) throw refused;
    }
  }
}

export const get = (path) => request(path, { patience: PATIENCE });

/** Unless it is `repeatable`, the button that was tapped takes no more taps until the reply comes. */
export async function post(path, body = {}, { patience = 0, repeatable = false } = {}) {
  const reply = request(path, { body, patience });
  if (!repeatable) awaitReply(reply);
  const answer = await reply;
  update({ toast: null });
  return answer;
}

export function upload(path, name, file) {
  const form = new FormData();
  form.append(name, file);
  return post(path, form);
}

function suggestedName(response) {
  const header = response.headers.get("Content-Disposition") ?? "";
  const encoded = header.match(/filename\*=UTF-8''([^;]+)/);
  return encoded ? decodeURIComponent(encoded[1]) : (header.match(/filename="?([^";]+)/)?.[1] ?? "");
}

/** Saves a file under `name`, or else under the name that the table gives it. */
export async function download(path, name) {
  const read = async (response) => ({ blob: await response.blob(), suggested: suggestedName(response) });
  const { blob, suggested } = await request(path, { read });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name ?? suggested;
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
      toast(error.message, error.code === "overtaken" ? "ask" : "bad");
      return undefined;
    }
  };

function receiveIfNewer(table) {
  if (table.seq > store.table.seq) receive(table);
}

/** Posts something that answers with the table. If the reply is lost, it looks whether the table has moved. */
export async function change(path, body) {
  const { sheet } = store;
  const { seq } = store.table;
  store.sending += 1;
  try {
    const table = await post(path, body, { patience: PATIENCE });
    receiveIfNewer(table);
    if (sheet) Object.assign(sheet, { seq: table.seq, overtaken: false, unanswered: false });
    return table;
  } catch (refused) {
    const lost = refused.code === "offline";
    if (!lost && !BEHIND.includes(refused.code)) throw refused;
    if (lost && sheet) sheet.unanswered = true;
    await get("/api/table").then(receiveIfNewer, () => {});
    throw lost && store.table.seq !== seq ? new Refused({ error: "overtaken", message: movedOn() }) : refused;
  } finally {
    store.sending -= 1;
    reviewSheet();
  }
}

export const sendMove = (seat, words) => change("/api/moves", { seat, move: words, seq: store.table.seq });
export const move = trying(sendMove);
export const undo = trying(() => change("/api/undo", { seq: store.table.seq }));

/** The answer of a route: null until it comes, and fetched again when `path` or `when` changes or the phone signs in.
 *  A request that did not get through is repeated. */
export function useFetched(path, ...when) {
  const [value, setValue] = useState(null);
  useEffect(() => {
    let wanted = true;
    let timer;
    const attempt = async (wait) => {
      try {
        const answer = path ? await get(path) : null;
        if (wanted) setValue(answer);
      } catch (refused) {
        if (!wanted) return;
        const passing = ["offline", "failed", "too_busy"].includes(refused.code);
        if (passing) timer = setTimeout(attempt, wait, Math.min(2 * wait, LAST_RETRY));
        if (!passing || wait === LAST_RETRY) toast(refused.message);
      }
    };
    attempt(FIRST_RETRY);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [path, store.signIns, ...when]);
  return [value, setValue];
}
