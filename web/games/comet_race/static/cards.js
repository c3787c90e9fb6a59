// The equipment and the skills as a list that can be searched.
import { useFetched } from "/static/api.js";
import { _ } from "/static/i18n.js";
import { html, useState } from "/static/vendor/htm-preact.js";

/** Finds "Trà Lạc Quan" for "tra lac", as people type on a phone. */
const plain = (text) => text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’]/gu, "").replace(/đ/g, "d").replace(/_/g, " ");

const Face = ({ card }) =>
  html`<b>${card.name}</b><span>${card.effect}</span>
    <small>${card.type === "skill" ? `★ ${_("Skill")}` : `${_("Equipment")} ×${card.copies}`} · ${card.timing}</small>`;

/** All cards, or those of `ids` in that order. With `onCard` each is a button. */
export function CardList({ ids, onCard }) {
  const [found] = useFetched("/page/comet-race/cards");
  const [query, setQuery] = useState("");
  if (!found) return null;
  const offered = ids ? ids.map((id) => found.cards.find((card) => card.id === id)) : found.cards;
  const has = (text) => plain(query).split(/\s+/).every((word) => plain(text).includes(word));
  const named = offered.filter((card) => has(`${card.name} ${card.id}`));
  const shown = [...named, ...offered.filter((card) => !named.includes(card) && has(`${card.name} ${card.effect} ${card.timing}`))];
  return html`<input type="search" aria-label=${_("Search the cards")} placeholder=${_("Search the cards")} value=${query} onInput=${(event) => setQuery(event.target.value)} />
    ${!shown.length && html`<p class="hint" role="status">${_("Nothing here")}</p>`}
    <div class="deck">
      ${shown.map((card) =>
        onCard
          ? html`<button class="gear ${card.type}" data-card=${card.id} onClick=${() => onCard(card.id)}><${Face} card=${card} /></button>`
          : html`<div class="gear ${card.type}"><${Face} card=${card} /></div>`,
      )}
    </div>`;
}
