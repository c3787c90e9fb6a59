// The standings over time, the shops, and the latest moves.
import { useFetched } from "/static/api.js";
import { Chart } from "/static/chart.js";
import { _, listed } from "/static/i18n.js";
import { Questions } from "/static/parts.js";
import { nameOf } from "/static/store.js";
import { html } from "/static/vendor/htm-preact.js";
import { Tiles } from "./board.js";
import { Sky, useComets } from "./comet.js";
import { correct } from "./compose.js";
import { RunningCounts } from "./keeper.js";
import { Standings } from "./standings.js";

const LATEST = 12;

const useStory = (table) => useFetched(`/page/games/${table.view.table.id}`, table.seq)[0];
const chart = (story) => story && html`<${Chart} names=${story.names} totals=${story.totals} />`;

export const Totals = ({ table }) => chart(useStory(table));

export function Score({ table }) {
  const { view } = table;
  const story = useStory(table);
  const latest = story?.moves.slice(-LATEST).reverse() ?? [];
  return html`${view.keeper ? html`<${RunningCounts} table=${table} />` : html`<${Standings} table=${table} detailed />`}
    <${Questions} table=${table} />
    ${view.tally.length > 0 && html`<p class="note">${_("Before the final race: {scores}", { scores: listed(view.tally.map((crates, seat) => `${nameOf(seat)} ${crates}`)) })}</p>`}
    ${chart(story)}
    ${!view.keeper &&
    html`<h2>${_("Shops")}</h2>
      <${Tiles} view=${view} kinds=${Object.keys(view.shops)} onCell=${(shop) => correct("shop", shop)} />
      <p class="hint centred">${_("Crates out of the game: {count}", { count: view.crates_lost })}</p>`}
    ${latest.length > 0 &&
    html`<h2>${_("Latest moves")}</h2>
      <ol class="moves" reversed start=${story.moves.length}>${latest.map((sentences) => html`<li>${sentences.join(" · ")}</li>`)}</ol>
      <a class="button" href="#history/${view.table.id}">${_("Move by move")}</a>`}
    <${Sky} struck=${useComets(table)} />`;
}
