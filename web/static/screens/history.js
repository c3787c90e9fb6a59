import { change, trying, useFetched } from "../api.js";
import { Chart } from "../chart.js";
import { _, dated, listed } from "../i18n.js";
import { rematch } from "../parts.js";
import { titleOf } from "../store.js";
import { html, useState } from "../vendor/htm-preact.js";

const scores = ({ names, status }) => listed(names.map((name, seat) => `${status.winners.includes(seat) ? "★ " : ""}${name} ${status.scores[seat]}`));

const resume = trying(async (id) => {
  await change(`/page/games/${id}/resume`);
  location.hash = "";
});

function PastGame({ id }) {
  const [game] = useFetched(`/page/games/${encodeURIComponent(id)}`);
  if (!game) return null;
  return html`<h2>${titleOf(game.game)}</h2>
    <p>${scores(game)}<br /><span class="hint">${dated(game.started)}</span></p>
    ${game.read_only && html`<p class="note">${_("This game no longer fits the rules, so it can be looked at but not changed")}</p>`}
    <${Chart} names=${game.names} totals=${game.totals} />
    <div class="row">
      <a class="button" href="/page/games/${game.id}/record" download>${_("Record")}</a>
      <button onClick=${() => rematch(game.id)}>${_("Rematch")}</button>
      ${!game.read_only && html`<button class="main" onClick=${() => resume(game.id)}>${game.status.winners.length ? _("Open") : _("Resume")}</button>`}
    </div>
    <h3>${_("Move by move")}</h3>
    <ol class="moves">${game.moves.map((sentences) => html`<li>${sentences.join(" · ")}</li>`)}</ol>`;
}

function PlayerRecords() {
  const [found] = useFetched("/page/players");
  if (!found?.players.length) return null;
  const bids = [...new Set(found.players.flatMap((player) => Object.keys(player.bids)))].sort();
  return html`<h2>${_("Players")}</h2>
    <table>
      <thead><tr><th>${_("Name")}</th><th>${_("Wins")}</th>${bids.map((bid) => html`<th>${_("Bid")} ${bid}</th>`)}</tr></thead>
      <tbody>
        ${found.players.map(
          (player) => html`<tr>
            <th scope="row">${player.name}</th><td>${player.wins}/${player.games}</td>
            ${bids.map((bid) => html`<td>${player.bids[bid]?.join("/") ?? "–"}</td>`)}
          </tr>`,
        )}
      </tbody>
    </table>`;
}

export default function History({ table, argument }) {
  const [pages, setPages] = useState([0]);
  const [page] = useFetched(`/page/games?from=${pages.at(-1)}`, table.seq);
  if (argument) return html`<${PastGame} id=${argument} />`;
  if (!page) return null;
  const state = (game) => (game.status.winners.length ? "" : game.id === table.view.table.id ? _("On the table") : _("Paused"));
  return html`<h2>${_("History")}</h2>
    ${!page.games.length && html`<p>${_("No game has been started")}</p>`}
    <div class="list">
      ${page.games.map(
        (game) => html`<a class="button" href="#history/${game.id}">
          <span>${scores(game)}<small>${[titleOf(game.game), dated(game.started), state(game)].filter(Boolean).join(" · ")}</small></span>
        </a>`,
      )}
    </div>
    <div class="row">
      ${pages.length > 1 && html`<button onClick=${() => setPages(pages.slice(0, -1))}>${_("Newer")}</button>`}
      ${page.more && html`<button onClick=${() => setPages([...pages, pages.at(-1) + page.games.length])}>${_("Older")}</button>`}
    </div>
    <${PlayerRecords} />
    <a class="button" href="/api/history.csv" download>${_("Download as a spreadsheet")}</a>`;
}
