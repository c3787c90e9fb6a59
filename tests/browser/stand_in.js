// A game's page that does the least, so that the shared page is tested apart from any game's screens.
import { move, sendMove, trying, useFetched } from "/static/api.js";
import { Guide, Players, Questions, Sheet, UndoButton, Winners } from "/static/parts.js";
import { closeSheet, openMoveSheet, openSheet } from "/static/store.js";
import { html, useState } from "/static/vendor/htm-preact.js";

const sheetFor = (words) => ({ table }) => {
  const save = trying(async () => {
    await sendMove(table.turn ?? 0, words);
    closeSheet();
  });
  return html`<${Sheet} title="Sheet" footer=${html`<button onClick=${save}>Save</button>`}><p>${table.players[2].name}</p><//>`;
};

export function Play({ table }) {
  const [named, setNamed] = useState(false);
  const [count, setCount] = useState(0);
  const [offers] = useFetched(`/api/offers?seat=${table.turn ?? 0}&after=bid`, table.seq);
  const seat = table.turn ?? 0;
  return html`<${Players} table=${table} /><${Questions} table=${table} /><${Winners} table=${table} /><${Guide}>Steps<//>
    <div class="actions">
      <div class="row offers">${offers?.next.map((bid) => html`<button onClick=${() => move(seat, `bid ${bid}`)}>${bid}</button>`)}</div>
      <div class="row">
        <button onClick=${() => (named ? move(seat, "bid 40") : setNamed(true))}>${named ? "Forty" : "Name"}</button>
        <button aria-label="Add" onClick=${() => setCount(count + 1)}>${count}</button>
        <button onClick=${() => move(seat, "pass")}>Pass</button>
      </div>
      <div class="row">
        <${UndoButton} table=${table} />
        <button onClick=${() => openMoveSheet(sheetFor("pass"))}>Move</button>
        <button onClick=${() => openSheet(sheetFor("score 1 2 3"))}>Correct</button>
      </div>
    </div>`;
}
