// The help screen: the rules, the combinations, and a place to try cards in private.
import { useFetched } from "/static/api.js";
import { _ } from "/static/i18n.js";
import { html, useState } from "/static/vendor/htm-preact.js";
import { Cards, Pad, Verdict, useVerdict } from "./cards.js";
import { steps, wildCard } from "./guide.js";

function TryCards() {
  const [cards, setCards] = useState([]);
  return html`<p class="hint">${_("Only this phone shows what you tap here.")}</p>
    <${Pad} cards=${cards} onChange=${setCards}><${Verdict} verdict=${useVerdict(cards)} /><//>`;
}

function Kind({ kind }) {
  return html`<li class="box ${kind.beats ? "beats" : ""}">
    <p><b>${kind.name}</b> <small>${kind.note}</small></p>
    <${Cards} cards=${kind.cards} />
    ${kind.beats && html`<span>✓ ${kind.from ? _("Beats it: {play} or higher", { play: kind.from }) : _("Beats it")}</span>`}
  </li>`;
}

export function Help({ table }) {
  const view = table?.view ?? {};
  const [sheet] = useFetched("/page/chimera/combinations", table?.seq);
  const kinds = [...(sheet?.kinds ?? [])].sort((one, other) => other.beats - one.beats);
  return html`<details><summary>${_("Try some cards")}</summary><${TryCards} /></details>
    <details><summary>${_("How to play")}</summary>${Object.values(steps(view)).map((step) => html`<p>${step}</p>`)}</details>
    <h2>${_("Combinations")}</h2>
    <p class="hint">${_("Runs and straights hold no Hero, and do not wrap round.")} ${wildCard(view)}</p>
    ${sheet?.to_beat && html`<p>${_("To beat: {play}", { play: sheet.to_beat })}</p>`}
    <ul class="kinds">${kinds.map((kind) => html`<${Kind} kind=${kind} />`)}</ul>`;
}
