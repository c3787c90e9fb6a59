import { move } from "/static/api.js";
import { News, Players, UndoButton, Winners } from "/static/parts.js";
import { html } from "/static/vendor/htm-preact.js";

export const Score = ({ table }) => html`<${Players} table=${table} />`;
export const Big = Score;
export const Help = () => html`<p>Roll as often as you dare, and bank. A 1 loses what the turn has brought.</p>`;

export function Play({ table }) {
  return html`<${Score} table=${table} /><${News} table=${table} /><${Winners} table=${table} />
    <div class="row">
      <button onClick=${() => move(table.turn, "roll")}>Roll</button>
      <button onClick=${() => move(table.turn, "bank")}>Bank</button>
      <${UndoButton} table=${table} />
    </div>`;
}
