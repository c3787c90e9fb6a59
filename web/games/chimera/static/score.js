// The score: the hand that has just ended, and the sheet with every hand itemised.
import { move } from "/static/api.js";
import { Chart } from "/static/chart.js";
import { _, signed } from "/static/i18n.js";
import { Players, Questions } from "/static/parts.js";
import { nameOf, shortNameOf } from "/static/store.js";
import { html } from "/static/vendor/htm-preact.js";
import { itemLabels, scoringCards } from "./labels.js";
import { SEATS, amendHand, quickScore, recount } from "./tally.js";

function runningTotals(sheet) {
  const totals = [[0, 0, 0]];
  for (const row of sheet) totals.push(totals.at(-1).map((total, seat) => total + row.points[seat]));
  return totals;
}

function headline(row, number) {
  if (!row.tally) return _("Hand {number}", { number });
  return row.out === row.chimera ? _("{seat} won the hand", { seat: shortNameOf(row.out) }) : _("The hunters won");
}

function distance({ players, view: { target } }) {
  const scores = players.map(({ score }) => score);
  const best = Math.max(...scores);
  if (best >= target) return _("One more hand decides");
  return _("{seat}: {points} short of {target}", { seat: shortNameOf(scores.indexOf(best)), points: target - best, target });
}

/** The last hand: who won it, each item of its score, and how far the target is. */
export function HandResult({ table, fixable }) {
  const number = table.view.sheet.length;
  const row = table.view.sheet.at(-1);
  const provisional = row.guessed || table.view.table.provisional;
  const labels = itemLabels();
  const itemsOf = (seat) => {
    const items = row.tally ? row.items.filter((item) => item.seat === seat) : [];
    return items.map((item) => `${labels[item.code]} ${signed(item.points)}`).join(" · ");
  };
  return html`<section class="box result ${provisional ? "provisional" : ""}">
    <div class="spread">
      <h2>${headline(row, number)}${provisional && html` <small>${_("Provisional score")}</small>`}</h2>
      ${fixable && html`<button class="quiet" onClick=${() => amendHand(number)}>${_("Fix")}</button>`}
    </div>
    <ul>
      ${SEATS.map((seat) => html`<li class="seat-${seat}"><b>${shortNameOf(seat)} ${signed(row.points[seat])}</b> ${itemsOf(seat)}</li>`)}
    </ul>
    ${!table.over && html`<p class="distance">${distance(table)}</p>`}
    ${fixable && provisional && row.tally && html`<button onClick=${() => recount(number)}>${_("Count {twos} and {elevens}", scoringCards())}</button>`}
  </section>`;
}

/** After a correction by which the game would have ended earlier. */
export function EarlierEnd({ table }) {
  if (!table.view.earlier_end) return null;
  const { hand, seat } = table.view.earlier_end;
  return html`<section class="note question ask" role="alert">
    <p><b>${_("{seat} would have won after hand {hand}", { seat: shortNameOf(seat), hand })}</b></p>
    <div class="row">
      <button onClick=${() => move(0, "continue")}>${_("Every hand counts")}</button>
      <button onClick=${() => move(0, `finish ${hand}`)}>${_("End the game there")}</button>
    </div>
  </section>`;
}

function HandSheet({ row, number, totals }) {
  const cell = (code, seat) => {
    const item = row.items.find((candidate) => candidate.code === code && candidate.seat === seat);
    return html`<td>${item && signed(item.points)}${item?.count > 1 && html`<small> (${item.count}×)</small>`}</td>`;
  };
  const labels = Object.entries(itemLabels()).filter(([code]) => row.items.some((item) => item.code === code));
  return html`<section class="box ${row.guessed ? "provisional" : ""}">
    <div class="spread">
      <h2>${_("Hand {number}", { number })}</h2>
      <button class="quiet" onClick=${() => amendHand(number)}>${_("Fix")}</button>
    </div>
    ${row.tally && html`<p class="hint">${_("{chimera} bid {bid}, and {out} went out", { chimera: nameOf(row.chimera), bid: row.bid, out: nameOf(row.out) })}</p>`}
    ${row.guessed && html`<p class="hint">${_("Provisional score")}</p>`}
    <table>
      <thead><tr><td></td>${SEATS.map((seat) => html`<th scope="col" class="name">${shortNameOf(seat, 6)}</th>`)}</tr></thead>
      <tbody>${labels.map(([code, label]) => html`<tr><th scope="row">${label}</th>${SEATS.map((seat) => cell(code, seat))}</tr>`)}</tbody>
      <tfoot>
        <tr><th scope="row">${_("This hand")}</th>${row.points.map((points) => html`<td>${signed(points)}</td>`)}</tr>
        <tr><th scope="row">${_("Total")}</th>${totals.map((total) => html`<td>${total}</td>`)}</tr>
      </tfoot>
    </table>
  </section>`;
}

export const Totals = ({ table }) => html`<${Chart} names=${table.players.map(({ name }) => name)} totals=${runningTotals(table.view.sheet)} />`;

export function Score({ table }) {
  const { sheet, target } = table.view;
  const totals = runningTotals(sheet);
  const hands = sheet.map((row, index) => html`<${HandSheet} key=${index} row=${row} number=${index + 1} totals=${totals[index + 1]} />`);
  return html`<${Players} table=${table} />
    <${Questions} table=${table} />
    <${EarlierEnd} table=${table} />
    <p class="hint centred">${_("The first to {target} wins", { target })}</p>
    <${Totals} table=${table} />
    ${!table.over && html`<button onClick=${() => quickScore()}>${_("Quick score")}</button>`}
    ${hands.reverse()}`;
}
