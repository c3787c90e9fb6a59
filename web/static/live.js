// Keeps `store.table` current through one event stream, and says so while it is not.
import { announce } from "./speech.js";
import { receive, store, update } from "./store.js";

const RETRY = 2000;
// iOS can leave a dead stream that reports no error, so the table is also asked now and then.
const CHECK = 15000;

let source = null;
let retry;

function arrived(table) {
  update({ behind: false });
  receive(table);
  announce(table);
}

function close() {
  clearTimeout(retry);
  source?.close();
  source = null;
}

function reopenSoon() {
  close();
  retry = setTimeout(open, RETRY);
}

function lost() {
  reopenSoon();
  update({ behind: true });
}

async function check() {
  try {
    const response = await fetch("/api/table", { signal: AbortSignal.timeout?.(5000) });
    if (!response.ok) throw new Error(response.statusText);
    const table = await response.json();
    if (!source) arrived(table);
    else if (table.seq > (store.table?.seq ?? -1)) open();
  } catch {
    lost();
  }
}

function open() {
  close();
  if (document.hidden && store.table) return;
  let first = true;
  source = new EventSource("/api/events");
  source.onmessage = (event) => {
    // The reply to a move can overtake the stream. Only a new stream may set the table back, as after a restore.
    const table = JSON.parse(event.data);
    if (first || table.seq >= store.table.seq) arrived(table);
    first = false;
  };
  source.onerror = () => {
    // With every stream taken, asking again every few seconds still keeps up.
    reopenSoon();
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
