// The equipment and the skills as a list that can be searched, by our names and by what is printed on the cards.
import { useFetched } from "/static/api.js";
import { _ } from "/static/i18n.js";
import { html, useState } from "/static/vendor/htm-preact.js";

/** Finds "Trà Lạc Quan" for "tra lac", as people type on a phone. */
const plain = (text) => text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’]/gu, "").replace(/đ/g, "d").replace(/_/g, " ");

const both = (printed, ours) => (printed === ours ? printed : `${printed} · ${ours}`);

function Face({ card }) {
  const skill = card.type === "skill";
  return html`${skill && html`<small class="sign">★ ${both(card.printed_sign, card.sign)}</small>`}
    <b>${both(card.printed, card.name)}</b>
    <span>${card.effect}</span>
    <small>${skill ? _("Skill") : `${_("Equipment")} ×${card.copies}`} · ${card.timing}</small>`;
}

function matching(cards, query) {
  const words = plain(query).split(/\s+/);
  const has = (...texts) => words.every((word) => plain(texts.join(" ")).includes(word));
  const named = cards.filter((card) => has(card.name, card.printed, card.sign, card.printed_sign, card.id));
  return [...named, ...cards.filter((card) => !named.includes(card) && has(card.name, card.effect, card.timing))];
}

/** All cards, or those of `ids` in that order. With `onCard` each is a button. */
export function CardList({ ids, onCard }) {
  const [found] = useFetched("/page/comet-race/cards");
  const [query, setQuery] = useState("");
  const [skillsOnly, setSkillsOnly] = useState(false);
  if (!found) return null;
  const offered = ids ? ids.map((id) => found.cards.find((card) => card.id === id)) : found.cards;
  const shown = matching(offered.filter((card) => !skillsOnly || card.type === "skill"), query);
  return html`<div class="finder">
      <input type="search" aria-label=${_("Search the cards")} placeholder=${_("Search the cards")} value=${query} onInput=${(event) => setQuery(event.target.value)} />
      <button aria-pressed=${String(skillsOnly)} onClick=${() => setSkillsOnly(!skillsOnly)}>★ ${_("Skill")}</button>
    </div>
    ${!shown.length && html`<p class="hint" role="status">${_("Nothing here")}</p>`}
    <div class="deck">
      ${shown.map((card) =>
        onCard
          ? html`<button key=${card.id} class="gear ${card.type}" data-card=${card.id} onClick=${() => onCard(card.id)}><${Face} card=${card} /></button>`
          : html`<div key=${card.id} class="gear ${card.type}"><${Face} card=${card} /></div>`,
      )}
    </div>`;
}
