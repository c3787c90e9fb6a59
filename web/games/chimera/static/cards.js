// Cards as shapes, and the pad for tapping them in.
import { useFetched } from "/static/api.js";
import { _ } from "/static/i18n.js";
import { store } from "/static/store.js";
import { html } from "/static/vendor/htm-preact.js";

export const CARDS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "H", "P", "C"];
export const sorted = (cards) => [...cards].sort((one, other) => CARDS.indexOf(one) - CARDS.indexOf(other));

const cardName = (card) => ({ H: _("Hero"), P: _("Pi Xiu"), C: _("Chimera") })[card] ?? card;

/** The large sign, and under it what the other kind of deck shows. */
function face(card) {
  const view = store.table.game === "chimera" ? store.table.view : {};
  const poker = (view.faces ?? { 1: "A", 11: "J", 12: "Q", H: "K" })[card] ?? { P: "☆", C: "★" }[card] ?? card;
  const [large, small] = view.poker_order === "dou_dizhu" && view.faces[card] ? [poker, card] : [card, poker];
  return html`<b>${large}</b>${small !== large && html`<small>${small}</small>`}`;
}

export const Cards = ({ cards }) =>
  html`<span class="cards" role="img" aria-label=${cards.map(cardName).join(" ")}>${cards.map((card) => html`<span class="card card-${card}">${face(card)}</span>`)}</span>`;

const CardButton = ({ card, label, onClick }) => html`<button type="button" class="card card-${card}" aria-label=${label} onClick=${onClick}>${face(card)}</button>`;

/** Tapping a card of the pad adds it, and tapping a chosen one takes it away. */
export function Pad({ cards, onChange, children }) {
  return html`<div class="chosen">
      ${cards.map(
        (card, index) => html`<${CardButton} card=${card} label=${_("Take away {card}", { card: cardName(card) })}
          onClick=${() => onChange(cards.filter((unused, other) => other !== index))} />`,
      )}
      ${!cards.length && html`<span>${_("Tap the cards below")}</span>`}
    </div>
    ${children}
    <div class="pad">
      ${CARDS.map((card) => html`<${CardButton} card=${card} label=${cardName(card)} onClick=${() => cards.length < 20 && onChange(sorted([...cards, card]))} />`)}
    </div>`;
}

/** What the cards are and, with `follow`, whether they beat the table. */
export function useVerdict(cards, follow) {
  const path = cards.length ? `/page/chimera/check?cards=${cards.join("+")}${follow ? "&follow" : ""}` : null;
  return useFetched(path, store.table.seq)[0];
}

export function Verdict({ verdict }) {
  const good = verdict?.legal && verdict.beats !== false;
  return html`<p class="verdict" role="status">${verdict && `${good ? "✓" : "✗"} ${verdict.message}`}</p>`;
}
