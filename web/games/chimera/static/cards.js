// Cards as shapes, and the pad for tapping them in.
import { useFetched } from "/static/api.js";
import { _ } from "/static/i18n.js";
import { store } from "/static/store.js";
import { html } from "/static/vendor/htm-preact.js";

export const CARDS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "H", "P", "C"];
const WITH_UNKNOWN = [...CARDS, "?"];
const LARGEST_HAND = 20;
const ACE_LOW = { 1: "A", 11: "J", 12: "Q", H: "K" };

export const sorted = (cards) => [...cards].sort((one, other) => WITH_UNKNOWN.indexOf(one) - WITH_UNKNOWN.indexOf(other));

const viewOnTable = () => (store.table.game === "chimera" ? store.table.view : {});
const pokerFace = (card) => (viewOnTable().faces ?? ACE_LOW)[card];

/** What is printed on the card that this table plays with. */
export const signOf = (card) => (viewOnTable().poker_faces && pokerFace(card)) || card;

function cardName(card) {
  const sign = signOf(card);
  return { H: _("Hero"), P: _("Pi Xiu"), C: _("Chimera"), "?": _("Unknown card") }[sign] ?? sign;
}

/** The large sign, and under it what the other kind of deck shows. */
function face(card) {
  const large = signOf(card);
  const small = large === card ? (pokerFace(card) ?? { P: "☆", C: "★" }[card] ?? card) : card;
  return html`<b>${large}</b>${small !== large && html`<small>${small}</small>`}`;
}

const cardClass = (card) => `card card-${card === "?" ? "unknown" : card}`;

export function Cards({ cards }) {
  return html`<span class="cards" role="img" aria-label=${cards.map(cardName).join(" ")}>
    ${cards.map((card) => html`<span class=${cardClass(card)}>${face(card)}</span>`)}
  </span>`;
}

function CardButton({ card, label, onClick }) {
  return html`<button type="button" class=${cardClass(card)} aria-label=${label} onClick=${onClick}>${face(card)}</button>`;
}

/** Tapping a card of the pad adds it, and tapping a chosen one takes it away. With `unknown`, the pad has a `?`. */
export function Pad({ cards, onChange, unknown = false, children }) {
  const add = (card) => cards.length < LARGEST_HAND && onChange(sorted([...cards, card]));
  const remove = (index) => onChange(cards.filter((card, other) => other !== index));
  return html`<div class="chosen">
      ${cards.map((card, index) => html`<${CardButton} card=${card} label=${_("Take away {card}", { card: cardName(card) })} onClick=${() => remove(index)} />`)}
      ${!cards.length && html`<span>${_("Tap the cards below")}</span>`}
    </div>
    ${children}
    <div class="pad ${unknown ? "with-unknown" : ""}">
      ${(unknown ? WITH_UNKNOWN : CARDS).map((card) => html`<${CardButton} card=${card} label=${cardName(card)} onClick=${() => add(card)} />`)}
    </div>`;
}

/** Whether the cards could end `move`, such as `edit #3`, or with no `move`, be played now. Null until that is known. */
export function useVerdict(cards, move = "") {
  const asked = cards.join(" ");
  const path = cards.length ? `/page/chimera/check?${new URLSearchParams({ cards: asked, move })}` : null;
  const [verdict] = useFetched(path, store.table.seq);
  return verdict?.cards === asked ? verdict : null;
}

export function Verdict({ verdict }) {
  return html`<p class="verdict" role="status">${verdict && `${verdict.good ? "✓" : "✗"} ${verdict.message}`}</p>`;
}
