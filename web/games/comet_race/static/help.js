import { places } from "/page/comet-race/words.js";
import { _ } from "/static/i18n.js";
import { Switch } from "/static/parts.js";
import { remember, store } from "/static/store.js";
import { html } from "/static/vendor/htm-preact.js";
import { CardList } from "./cards.js";
import { Sky, useComets } from "./comet.js";
import { steps } from "./guide.js";
import { Icon } from "./pieces.js";

/** The rules, with what is said of entering moves only where it is true of this table. */
function rulesOf(table) {
  const { unmapped, keeper, ...rules } = steps();
  const view = table?.view;
  const own = view && !view.board.mapped ? [view.keeper ? keeper : unmapped] : [];
  return [...own, ...Object.values(rules)];
}

export function Help({ table }) {
  const cells = Object.entries(places).filter(([, place]) => place.effect);
  return html`<details><summary>${_("How to play")}</summary>${rulesOf(table).map((step) => html`<p>${step}</p>`)}</details>
    <details>
      <summary>${_("What the cells do")}</summary>
      ${cells.map(([kind, place]) => html`<p class="about"><${Icon} kind=${kind} /><span><b>${place.name}</b><br />${place.effect}</span></p>`)}
    </details>
    <${Switch} label=${_("Comets make a sound")} value=${!store.muted} onChange=${(on) => remember("muted", !on)} />
    <h2>${_("Cards and skills")}</h2>
    <${CardList} /><${Sky} struck=${useComets(table)} />`;
}
