// The table: who is to move, the trick, and the buttons under the thumb.
import { move } from "/static/api.js";
import { _ } from "/static/i18n.js";
import { Guide, News, Players, Prompt, UndoButton, Winners } from "/static/parts.js";
import { nameOf, openSheet } from "/static/store.js";
import { html, useEffect, useState } from "/static/vendor/htm-preact.js";
import { Cards } from "./cards.js";
import { Corrections, correctPlay, editPlay, enterPlay } from "./entry.js";
import { stepsNow } from "./guide.js";
import { HandSheet, Totals } from "./score.js";
import { askTally } from "./scoring.js";

function Seats({ table }) {
  const { view, phase } = table;
  const detail = (seat) => {
    if (phase === "play") {
      const role = seat === view.chimera ? `◆ ${_("Chimera")} ${view.bid}` : _("Hunter");
      return html`<small>${role}</small><small>${_("Cards: {count}", { count: view.left[seat] })}</small>`;
    }
    const call = view.calls.filter((made) => made.seat === seat).at(-1);
    return call && html`<small>${call.bid ? `${_("Bid")} ${call.bid}` : _("Pass")}</small>`;
  };
  return html`<${Players} table=${table} detail=${detail} />`;
}

function Trick({ table }) {
  const { trick, plays, other_readings: others } = table.view;
  const shown = trick.slice(-3);
  const number = (index) => plays.length - shown.length + index + 1;
  return html`<section class="felt" aria-label=${_("The trick")}>
    ${shown.map(
      (play, index) => html`<button class=${index === shown.length - 1 ? "top" : ""} onClick=${() => correctPlay(number(index), play)}>
        <span class="name">${nameOf(play.seat)}</span><${Cards} cards=${play.cards} />
      </button>`,
    )}
    ${!trick.length && html`<p>${_("{seat} leads", { seat: nameOf(table.turn) })}</p>`}
    ${others.length > 0 && html`<button class="other" onClick=${() => editPlay(plays.length, plays.at(-1))}>${_("These cards can count as something else")}</button>`}
  </section>`;
}

function Middle({ table, fixable }) {
  if (table.phase === "play") return html`<${Trick} table=${table} />`;
  const hands = table.view.sheet.length;
  if (hands > 0 && table.turn === null) return html`<${HandSheet} table=${table} number=${hands} fixable=${fixable} />`;
  return html`<section class="felt den" aria-label=${_("The den")}>
    <span class="cards">${[1, 2, 3].map(() => html`<span class="card back" />`)}</span>
    <p>${table.turn === null ? _("Deal 17 each and a den of 3") : _("The highest bidder takes the den")}</p>
  </section>`;
}

function Moves({ table }) {
  const [starter, setStarter] = useState(null);
  useEffect(() => setStarter(null), [table.seq]);
  const seat = table.turn ?? starter;
  if (seat === null) {
    return html`<p>${_("Who got the face-up card?")}</p>
      <div class="row">${table.players.map(({ name }, chosen) => html`<button class="main" onClick=${() => setStarter(chosen)}>${name}</button>`)}</div>`;
  }
  const pass = html`<button disabled=${table.phase === "play" && !table.view.trick.length} onClick=${() => move(seat, "pass")}>${_("Pass")}</button>`;
  const heading = html`<p>${_("{seat}'s turn", { seat: nameOf(seat) })}
    ${table.turn === null && html` <button class="quiet" onClick=${() => setStarter(null)}>${_("Back")}</button>`}</p>`;
  if (table.phase === "play") {
    return html`${heading}<div class="row">${pass}<button class="main" onClick=${() => enterPlay(seat)}>${_("Play cards")}</button></div>`;
  }
  const bid = (amount) => html`<button class="main" disabled=${!table.view.bids.includes(amount)} onClick=${() => move(seat, `bid ${amount}`)}>${amount}</button>`;
  return html`${heading}<div class="row">${pass}${[20, 30, 40].map(bid)}</div>`;
}

export function Play({ table }) {
  const trouble = table.view.table.problems.length > 0;
  return html`<${Seats} table=${table} />
    <${News} table=${table} />
    <${Prompt} table=${table} onFix=${({ seat, words }) => enterPlay(seat, words.slice(1))} />
    <${Winners} table=${table} />
    <${Guide}>${stepsNow(table).map((step) => html`<p>${step}</p>`)}<//>
    <${Middle} table=${table} />
    ${trouble && html`<a class="hint trouble" href="#more">! ${table.view.table.problems[0]}</a>`}
    <div class="actions">
      ${!table.over && html`<${Moves} table=${table} />`}
      <div class="row">
        <${UndoButton} table=${table} />
        ${table.turn === null && !table.over && html`<button onClick=${askTally}>${_("Quick score")}</button>`}
        <button onClick=${() => openSheet(Corrections)}>${_("Correct")}</button>
      </div>
    </div>`;
}

export const Big = ({ table }) =>
  html`<${Seats} table=${table} /><${News} table=${table} />
    ${table.view.table.prompt && html`<p class="note ask">${table.view.table.prompt.text}</p>`}
    <div class="halves"><${Middle} table=${table} fixable=${false} /><${Totals} table=${table} /></div>`;
