// The score sheet, with every hand itemised.
import { Chart } from "/static/chart.js";
import { _, signed } from "/static/i18n.js";
import { Players } from "/static/parts.js";
import { nameOf } from "/static/store.js";
import { html } from "/static/vendor/htm-preact.js";
import { askPoints, askTally } from "./scoring.js";

const itemLabels = () => ({
  bid_won: _("Bid, doubled"),
  bid_lost: _("Bid lost"),
  hunt: _("Hunters won"),
  traps: _("Traps"),
  flight: _("Chimera's flight"),
  idle: _("Hunters who never played"),
  twos: _("2s won"),
  elevens: _("11s won"),
  by_hand: _("Entered by hand"),
});

export function runningTotals(sheet) {
  const totals = [[0, 0, 0]];
  for (const row of sheet) totals.push(totals.at(-1).map((total, seat) => total + row.points[seat]));
  return totals;
}

export function HandSheet({ table, number, fixable = true }) {
  const row = table.view.sheet[number - 1];
  const cell = (code, seat) => {
    const item = row.items.find((candidate) => candidate.code === code && candidate.seat === seat);
    return html`<td>${item && signed(item.points)}${item?.count > 1 && html`<small> (${item.count}×)</small>`}</td>`;
  };
  const labels = Object.entries(itemLabels()).filter(([code]) => row.items.some((item) => item.code === code));
  return html`<section class="box">
    <div class="spread">
      <h2>${_("Hand {number}", { number })}</h2>
      ${fixable && html`<button class="quiet" onClick=${() => askPoints(number, row.points)}>${_("Correct")}</button>`}
    </div>
    ${row.bid && html`<p class="hint">${_("{chimera} bid {bid}, and {out} went out", { chimera: nameOf(row.chimera), bid: row.bid, out: nameOf(row.out) })}</p>`}
    <table>
      <thead><tr><td></td>${table.players.map(({ name }) => html`<th scope="col" class="name">${name}</th>`)}</tr></thead>
      <tbody>${labels.map(([code, label]) => html`<tr><th scope="row">${label}</th>${table.players.map((player, seat) => cell(code, seat))}</tr>`)}</tbody>
      <tfoot>
        <tr><th scope="row">${_("This hand")}</th>${row.points.map((points) => html`<td>${signed(points)}</td>`)}</tr>
        <tr><th scope="row">${_("Total")}</th>${runningTotals(table.view.sheet)[number].map((total) => html`<td>${total}</td>`)}</tr>
      </tfoot>
    </table>
  </section>`;
}

export const Totals = ({ table }) => html`<${Chart} names=${table.players.map(({ name }) => name)} totals=${runningTotals(table.view.sheet)} />`;

export function Score({ table }) {
  const { sheet, target } = table.view;
  return html`<${Players} table=${table} />
    <p class="hint centred">${_("The first to {target} wins", { target })}</p>
    <${Totals} table=${table} />
    ${!table.over && html`<button onClick=${askTally}>${_("Quick score")}</button>`}
    ${sheet.map((row, index) => html`<${HandSheet} table=${table} number=${sheet.length - index} />`)}`;
}
