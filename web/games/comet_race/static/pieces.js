// Pictograms, dice, tokens and the tiles that stand for a cell or a shop.
import { firstEdition, places } from "/page/comet-race/words.js";
import { _ } from "/static/i18n.js";
import { shortNameOf, store } from "/static/store.js";
import { html } from "/static/vendor/htm-preact.js";

const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const BAD = ["to_school", "shop_blast", "lose_crate", "lose_equipment", "stop"];
const GOOD = ["gain_equipment", "restore_skill"];

/** As the table's edition prints it. */
export const placeName = (kind) => (store.table.view.first_edition && firstEdition[kind]) || places[kind].name;

export const picture = (kind, transform) => html`<use href="/page/comet-race/icons.svg#${kind}" transform=${transform} />`;
export const Icon = ({ kind }) => html`<svg class="icon" viewBox="-50 -50 100 100" aria-hidden="true">${picture(kind)}</svg>`;

/** The class that colours a kind of cell as on the printed board. */
export const lookOf = (kind) =>
  places[kind].row ?? (BAD.includes(kind) ? "harm" : GOOD.includes(kind) ? "boon" : ["bus", "plain"].includes(kind) ? kind : "landmark");

export const Die = ({ pips }) =>
  html`<svg class="die" viewBox="0 0 40 40" role="img" aria-label=${pips}>
    <rect x="1" y="1" width="38" height="38" rx="8" />
    ${PIPS[pips - 1].map((at) => html`<circle cx=${10 + (at % 3) * 10} cy=${10 + Math.floor(at / 3) * 10} r=${pips === 1 ? 6 : 3.8} />`)}
  </svg>`;

/** What a token bears: its player's initial, or the seat's number where two initials are alike. */
export function markOf(seat) {
  const initials = store.table.players.map((player, other) => [...shortNameOf(other)][0].toUpperCase());
  return new Set(initials).size === initials.length ? initials[seat] : seat + 1;
}

export const Token = ({ seat }) => html`<span class="token seat-${seat}" aria-hidden="true">${markOf(seat)}</span>`;

export function stockOf(view, kind) {
  if (view.ruins.includes(kind)) return _("Destroyed");
  return view.keeper ? _("Still standing") : _("Crates: {count}", { count: view.shops[kind] });
}

/** A kind of cell as a button. With `view`, a shop shows its crates. */
export function Tile({ kind, number, view, children, ...button }) {
  const ruined = view?.ruins.includes(kind);
  const crates = view?.shops[kind];
  return html`<button class="tile ${lookOf(kind)} ${ruined ? "ruined" : ""}" ...${button}>
    <${Icon} kind=${kind} /><span>${placeName(kind)}</span>
    ${number && html`<b class="number">${number}</b>`}
    ${(ruined || crates > 0) && html`<b class="stock" role="img" aria-label=${stockOf(view, kind)}>${ruined ? "✕" : crates}</b>`} ${children}
  </button>`;
}
