// The shelf of boards. `#boards/NAME` opens one in the map editor.
import { post, trying, upload, useFetched } from "/static/api.js";
import { _ } from "/static/i18n.js";
import { confirmSheet, FileButton, PhotoButton } from "/static/parts.js";
import { store, toast } from "/static/store.js";
import { html, useState } from "/static/vendor/htm-preact.js";
import { Editor } from "./editor.js";
import { Files, query } from "./files.js";
import { shrunk } from "./shrink.js";

const linkTo = (name) => `#boards/${encodeURIComponent(name)}`;

function Adding({ limits }) {
  const [name, setName] = useState("");
  const [busy, setBusy] = useState(false);
  async function uploadAndOpen(address, field, file) {
    setBusy(true);
    try {
      const added = await upload(address, field, file);
      location.hash = linkTo(added.board.name);
    } finally {
      setBusy(false);
    }
  }
  const send = (route, field, most, as) => async (file) => {
    const address = `/page/boards/${route}?${query(as)}`;
    if (file.size > most * 1e6) return toast(_("This is larger than the limit of {most} kB", { most: most * 1000 }));
    try {
      await uploadAndOpen(address, field, file);
    } catch (refused) {
      if (refused.code !== "board_exists") throw refused;
      const question = _("There is a board of that name. Replace it? It can be brought back.");
      confirmSheet(question, _("Replace"), () => uploadAndOpen(`${address}&replace=1`, field, file));
    }
  };
  const sendPhoto = send("add", "photo", limits.photo, name.trim() || _("Our board"));
  return html`<section class="box">
    <h3>${_("Map your own board")}</h3>
    <p>${_("Photograph the board from above, so that it fills the picture. Crates may lie on it, but no tokens. Then name its cells.")}</p>
    <input name="board" aria-label=${_("Name of the board")} placeholder=${_("Name of the board")} maxlength=${limits.name} value=${name} onInput=${(event) => setName(event.target.value)} />
    <div class="row">
      <${PhotoButton} label=${_("Take a photo")} onFile=${async (file) => sendPhoto(await shrunk(file))} />
      <${FileButton} label=${_("Import")} accept=".json,application/json" onFile=${send("import", "board", limits.file, name)} />
    </div>
    <p class="hint" role="status">${busy ? _("Sending…") : _("Up to {boards} boards of {cells} cells. A photo may be {photo} MB, and a board file {file} MB.", limits)}</p>
  </section>`;
}

function Binned({ bin, onShelf }) {
  const bringBack = trying(async (id) => onShelf(await post("/page/boards/bring-back", { id })));
  const entry = ({ id, name, at }) => html`<div class="spread">
    <span class="stored">${name}<small>${at && new Date(at).toLocaleString(document.documentElement.lang)}</small></span>
    <button class="quiet" aria-label="${_("Bring back")}: ${name}" onClick=${() => bringBack(id)}>${_("Bring back")}</button>
  </div>`;
  return html`<details><summary>${_("Replaced or removed")}</summary>${bin.map(entry)}</details>`;
}

function Shelf() {
  const [shelf, setShelf] = useFetched("/page/boards", store.about.joined);
  if (!shelf) return null;
  const remove = (name) =>
    confirmSheet(_("Remove the board {name}?", { name }), _("Remove"), async () => setShelf(await post("/page/boards/remove", { name })));
  const entry = (name, state) => html`<div class="spread">
    <a class="button stored" href=${linkTo(name)}><span>${name}<small>${state}</small></span></a>
    <button class="quiet" aria-label="${_("Remove")}: ${name}" onClick=${() => remove(name)}>${_("Remove")}</button>
  </div>`;
  return html`<h2>${_("Boards")}</h2>
    ${shelf.ready.map((name) => entry(name, `✓ ${_("Ready to play on")}`))} ${shelf.drafts.map((name) => entry(name, _("Unfinished")))}
    <${Adding} limits=${shelf.limits} />
    ${shelf.bin.length > 0 && html`<${Binned} bin=${shelf.bin} onShelf=${setShelf} />`}
    <section class="box">
      <h3>${_("Comet Town (our own)")}</h3>
      <p>${_("Our own design, not the board in the box. Print it and play.")}</p>
      <${Files} name="comet-town" />
    </section>`;
}

function nameIn(argument) {
  try {
    return decodeURIComponent(argument);
  } catch {
    return argument; // typed by hand, with a stray percent sign
  }
}

export default ({ table, argument }) => (argument ? html`<${Editor} key=${argument} name=${nameIn(argument)} table=${table} />` : html`<${Shelf} />`);
