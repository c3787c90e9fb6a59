// The map editor: tap along the track, name each cell, put links and places right.
import { places } from "/page/comet-race/words.js";
import { change, trying, useFetched } from "/static/api.js";
import { Tile } from "../pieces.js";
import { _ } from "/static/i18n.js";
import { toast } from "/static/store.js";
import { html, useEffect, useState } from "/static/vendor/htm-preact.js";
import { useDraft } from "./draft.js";
import { areLinked, changed, erased, freeId, inserted, linked, named, outline } from "./edits.js";
import { Files } from "./files.js";
import { Photo } from "./photo.js";

const ON_PIN = 16; // pixels, where a tap beside a cell means something else
const NEAR_PIN = 30;
const ON_ROAD = 0.12;

const tools = () => ({
  track: [_("Track"), _("Tap each cell in turn. Tap a marked cell to join the road to it, or to start a new road from it.")],
  kinds: [_("Kinds"), _("Pick what the ringed cell is, and the next one comes up. Give a shop's kind to each of its entrances.")],
  links: [_("Links"), _("Tap two cells to join them, or to part them.")],
  place: [_("Shift"), _("Tap a cell, then the spot where it belongs.")],
});

/** What a tap does with each tool: the cell that is then chosen, and the new cells if they change. */
const TAPS = {
  track(cells, chosen, spot, nearest) {
    const hit = nearest(cells, ON_PIN)?.id;
    if (hit === undefined) {
      const id = freeId(cells);
      const more = inserted([...cells, { id, kind: "plain", ...spot, links: [] }], id, ON_ROAD);
      return [id, chosen ? linked(more, chosen, id) : more];
    }
    if (hit === chosen) return [null];
    return chosen && !areLinked(cells, chosen, hit) ? [null, linked(cells, chosen, hit)] : [hit];
  },
  kinds: (cells, chosen, spot, nearest) => [nearest(cells, NEAR_PIN)?.id ?? chosen],
  links(cells, chosen, spot, nearest) {
    const hit = nearest(cells, NEAR_PIN)?.id;
    if (!hit || hit === chosen) return [null];
    return chosen ? [null, linked(cells, chosen, hit, !areLinked(cells, chosen, hit))] : [hit];
  },
  place: (cells, chosen, spot, nearest) => (chosen ? [null, changed(cells, chosen, spot)] : [nearest(cells, NEAR_PIN)?.id]),
};

function Palette({ cells, cell, onKind }) {
  return html`<div class="tiles">
    ${Object.keys(places).map((kind) => {
      const count = cells.filter((other) => other.kind === kind).length;
      return html`<${Tile} kind=${kind} number=${kind !== "plain" && count > 0 && `✓${count}`} data-kind=${kind} aria-current=${String(cell.kind === kind)} onClick=${() => onKind(kind)} />`;
    })}
  </div>`;
}

/** A game keeps the map that it began with, so the two can drift apart. */
function InPlay({ draft, table }) {
  const { board } = table.view;
  const otherPhoto = board?.photo && board.photo !== (draft.stored.photo ?? "none");
  if (board?.name !== draft.stored.board.name || otherPhoto || !board.mapped || outline(board.cells) === outline(draft.cells)) return null;
  const apply = trying(async () => (await change("/page/boards/apply", { name: draft.name }), (location.hash = "")));
  return html`<section class="note ask">
    <p>${_("The game on the table has another version of this map.")}</p>
    <div class="row">
      <button onClick=${() => draft.change(board.cells)}>${_("Keep the game's")}</button>
      <button class="main" disabled=${draft.unsaved || draft.stored.problems.length > 0} onClick=${apply}>${_("Play on with this one")}</button>
    </div>
  </section>`;
}

export function Editor({ name, table }) {
  const draft = useDraft(name);
  const [shelf] = useFetched(draft.stored && "/page/boards");
  const [tool, setTool] = useState("track");
  const [wanted, setChosen] = useState(null);
  const { cells, stored } = draft;
  useEffect(() => {
    if (!draft.found) return;
    setTool("kinds");
    setChosen(draft.cells[0].id);
  }, [draft.found]);
  if (!stored?.board.size || !shelf) return html`<a class="button" href="#boards">‹ ${_("Boards")}</a>`;
  const cell = cells.find(({ id }) => id === wanted);
  const chosen = cell?.id;
  const tap = (spot, nearest) => {
    const [next, edited] = TAPS[tool](cells, chosen, spot, nearest);
    if (edited?.length > shelf.limits.cells) return toast(_("A board can have at most {cells} cells", shelf.limits));
    setChosen(next);
    if (edited) draft.change(edited);
  };
  const pickKind = (kind) => {
    draft.change(named(cells, chosen, kind));
    setChosen(cells[cells.indexOf(cell) + 1]?.id);
  };
  const takeUp = (next) => (setTool(next), setChosen(next === "kinds" ? cells.find(({ kind }) => kind === "plain")?.id : null));
  const undo = () => (tool !== "links" && setChosen(cells[cells.indexOf(cell) - 1]?.id), draft.undo());
  return html`<div class="spread">
      <a class="button quiet" href="#boards" aria-label=${_("Boards")}>‹</a><h2 class="name">${stored.board.name}</h2>
      <span class="hint saving" role="status">${draft.failure ? `✗ ${_("Not saved")}` : draft.unsaved ? _("Sending…") : `✓ ${_("Saved")}`}</span>
    </div>
    <div class="row tools" role="group" aria-label=${_("Tools")}>
      ${Object.entries(tools()).map(([id, [label]]) => html`<button data-tool=${id} aria-pressed=${String(id === tool)} onClick=${() => takeUp(id)}>${label}</button>`)}
    </div>
    <p class="hint">${draft.searching ? _("Looking for the cells…") : tools()[tool][1]}</p>
    <${Photo} stored=${stored} cells=${cells} chosen=${chosen} follow=${tool === "kinds"} onTap=${tap}>
      <button aria-label=${_("Undo")} disabled=${!draft.past.length} onClick=${undo}>↶</button>
      ${tool === "track" && html`<button disabled=${!cell} onClick=${() => setChosen(null)}>${_("End the road")}</button>`}
      <button disabled=${!cell} onClick=${() => draft.change(erased(cells, chosen))}>${cell ? _("Erase {cell}", { cell: chosen }) : _("Erase")}</button>
    <//>
    ${draft.failure && html`<p class="note bad" role="alert">${draft.failure}<button onClick=${draft.save}>${_("Save")}</button></p>`}
    ${tool === "kinds" && cell && html`<${Palette} cells=${cells} cell=${cell} onKind=${pickKind} />`}
    ${draft.found > 0 && html`<p class="note found">${_("{count} cells were found in the photo. Compare the yellow roads with the board: Track adds a missing cell, and Links mends a road.", { count: draft.found })}</p>`}
    <${InPlay} draft=${draft} table=${table} />
    ${stored.problems.length
      ? html`<section class="note problems"><h3>${_("Still to do")}</h3><ul>${stored.problems.map(({ text }) => html`<li>${text}</li>`)}</ul></section>`
      : html`<p class="note">✓ ${_("Ready to play on")}<a class="button main" href="#new">${_("New game")}</a></p>`}
    <details><summary>${_("Print or export")}</summary><${Files} name=${name} /></details>`;
}
