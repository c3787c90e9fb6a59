// Past and paused games, and how each player has done.
import { change, post, signIn, trying, useFetched } from "../api.js";
import { Chart } from "../chart.js";
import { _, dated, listed } from "../i18n.js";
import { Sheet, confirmSheet, rematch, takeTable } from "../parts.js";
import { closeSheet, openSheet, titleOf } from "../store.js";
import { html, useState } from "../vendor/htm-preact.js";

const scoreLine = ({ names, scores, status }) => listed(names.map((name, seat) => `${status.winners.includes(seat) ? "★ " : ""}${name} ${scores[seat]}`));

function askToDelete(game) {
  confirmSheet(_("Delete this game for good? {scores}", { scores: scoreLine(game) }), _("Delete"), async () => {
    await change(`/page/games/${game.id}/delete`);
    location.hash = "history";
  });
}

function PastGame({ id }) {
  const [game] = useFetched(`/page/games/${encodeURIComponent(id)}`);
  if (!game) return null;
  const resume = () => takeTable(`/page/games/${game.id}/resume`);
  return html`<h2>${titleOf(game.game)}</h2>
    <p>${scoreLine(game)}<br /><span class="hint">${dated(game.started)}</span></p>
    ${game.read_only && html`<p class="note">${_("This game no longer fits the rules, so it can be looked at but not changed")}</p>`}
    <${Chart} names=${game.names} totals=${game.totals} />
    <div class="menu">
      <button onClick=${() => rematch(game.id)}>${_("Rematch")}</button>
      <button class="main" disabled=${game.read_only} onClick=${resume}>${game.status.winners.length ? _("Open") : _("Resume")}</button>
      <a class="button" href="/page/games/${game.id}/record" download>${_("Record")}</a>
      <button onClick=${() => askToDelete(game)}>${_("Delete")}</button>
    </div>
    <h3>${_("Move by move")}</h3>
    <ol class="moves">${game.moves.map((sentences) => html`<li>${sentences.join(" · ")}</li>`)}</ol>`;
}

function MergeSheet({ names, onMerged }) {
  const merge = trying(async (event) => {
    event.preventDefault();
    const { old, kept } = event.target;
    onMerged(await post("/page/players/merge", { old: old.value, new: kept.value }));
    closeSheet();
  });
  const choice = (name, label) => html`<label class="field">
    <span>${label}</span>
    <select name=${name} required><option value="" />${names.map((player) => html`<option value=${player}>${player}</option>`)}</select>
  </label>`;
  return html`<${Sheet} title=${_("Merge two spellings")}>
    <form onSubmit=${merge}>
      ${choice("old", _("This name"))} ${choice("kept", _("is the same person as"))}
      <button class="main">${_("Save")}</button>
    </form>
  <//>`;
}

function PlayerRecords({ seq }) {
  const [found, setFound] = useFetched("/page/players", seq);
  if (!found?.players.length) return null;
  const bids = [...new Set(found.players.flatMap((player) => Object.keys(player.bids)))].sort();
  const names = found.players.map((player) => player.name);
  const separate = trying(async (old) => setFound(await post("/page/players/separate", { old })));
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
    </table>
    ${found.merged.map(
      ([old, kept]) => html`<p class="spread" key=${old}>${old} → ${kept}<button class="quiet" onClick=${() => separate(old)}>${_("Undo")}</button></p>`,
    )}
    <button onClick=${() => openSheet(() => html`<${MergeSheet} names=${names} onMerged=${setFound} />`)}>${_("Merge two spellings")}</button>`;
}

function GameList({ table }) {
  const [starts, setStarts] = useState([0]);
  const [page] = useFetched(`/page/games?from=${starts.at(-1)}`, table.seq);
  if (!page) return null;
  const state = (game) => {
    if (game.status.winners.length) return "";
    return game.id === table.view.table.id ? _("On the table") : _("Paused");
  };
  return html`${!page.games.length && html`<p>${_("No game has been started")}</p>`}
    <div class="list">
      ${page.games.map(
        (game) => html`<a class="button" href="#history/${game.id}">
          <span>${scoreLine(game)}<small>${[titleOf(game.game), dated(game.started), state(game)].filter(Boolean).join(" · ")}</small></span>
        </a>`,
      )}
    </div>
    <div class="row">
      ${starts.length > 1 && html`<button onClick=${() => setStarts(starts.slice(0, -1))}>${_("Newer")}</button>`}
      ${page.more && html`<button onClick=${() => setStarts([...starts, starts.at(-1) + page.games.length])}>${_("Older")}</button>`}
    </div>
    ${!page.all && html`<button onClick=${() => signIn("pin")}>${_("Earlier guests' games (owner)")}</button>`}
    <${PlayerRecords} seq=${table.seq} />
    <a class="button" href="/api/history.csv" download>${_("Download as a spreadsheet")}</a>`;
}

export default function History({ table, argument }) {
  if (argument) return html`<${PastGame} id=${argument} />`;
  return html`<h2>${_("History")}</h2><${GameList} table=${table} />`;
}
