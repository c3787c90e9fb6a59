// Keeps `store.table` current through one event stream, and says so while it is not.
import { store, update } from "./store.js";

const RETRY = 2000;
// iOS can leave a dead stream that reports no error, so the table is also asked now and then.
const CHECK = 15000;

let source = null;
let retry;

function arrived(table) {
  update({ table, behind: false });
  if (store.speak && "speechSynthesis" in window) speak(table);
}

let spoken = { seq: -1, prompt: null };

function speak(table) {
  const { news, prompt } = table.view.table;
  const sentences = table.seq === spoken.seq ? [] : [...news, table.turn === null ? "" : table.players[table.turn].name];
  if (prompt && prompt.id !== spoken.prompt) sentences.push(prompt.text);
  spoken = { seq: table.seq, prompt: prompt?.id };
  for (const sentence of sentences.filter(Boolean)) say(sentence);
}

export function say(sentence) {
  const utterance = new SpeechSynthesisUtterance(sentence);
  utterance.lang = { "zh-Hant": "zh-TW", vi: "vi-VN" }[document.documentElement.lang] ?? "en";
  speechSynthesis.speak(utterance);
}

function close() {
  clearTimeout(retry);
  source?.close();
  source = null;
}

function lost() {
  close();
  update({ behind: true });
  retry = setTimeout(open, RETRY);
}

async function check() {
  try {
    const table = await (await fetch("/api/table", { signal: AbortSignal.timeout?.(5000) })).json();
    if (!source) arrived(table);
    else if (table.seq > (store.table?.seq ?? -1)) open();
  } catch {
    lost();
  }
}

function open() {
  close();
  if (document.hidden && store.table) return;
  source = new EventSource("/api/events");
  source.onmessage = (event) => arrived(JSON.parse(event.data));
  source.onerror = () => {
    // With every stream taken, asking again every few seconds still keeps up.
    close();
    retry = setTimeout(open, RETRY);
    check();
  };
}

export function goLive() {
  const wake = () => {
    if (store.table && !document.hidden) update({ behind: true });
    open();
  };
  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  addEventListener("online", wake);
  addEventListener("offline", lost);
  setInterval(() => document.hidden || check(), CHECK);
  open();
}
