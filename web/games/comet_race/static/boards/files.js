// A board as a file: to print, or to take to another table.
import { download, trying } from "/static/api.js";
import { _ } from "/static/i18n.js";
import { html, useState } from "/static/vendor/htm-preact.js";

export const query = (name) => `name=${encodeURIComponent(name)}`;

export function Files({ name }) {
  const [busy, setBusy] = useState(false);
  const fetchFile = trying(async (path, suffix) => {
    setBusy(true);
    await download(`/page/boards/${path}${query(name)}`, `${name}.${suffix}`).finally(() => setBusy(false));
  });
  const files = [
    [_("Print on A3"), "print.pdf?layout=a3&", "pdf"],
    [_("Print on A4"), "print.pdf?layout=a4&", "pdf"],
    [_("Print on 4 A4 sheets"), "print.pdf?layout=tiles&", "pdf"],
    [_("Export"), "export?", "json"],
  ];
  return html`<div class="pairs">${files.map(([label, ...file]) => html`<button disabled=${busy} onClick=${() => fetchFile(...file)}>${label}</button>`)}</div>`;
}
