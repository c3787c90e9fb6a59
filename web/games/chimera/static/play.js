// The table: the players, and between them the den, the trick or the last hand's score.
import { _ } from "/static/i18n.js";
import { Guide, News, Players, Questions, Winners } from "/static/parts.js";
import { shortNameOf } from "/static/store.js";
import { html } from "/static/vendor/htm-preact.js";
import { PlayRow, editPlay } from "./entry.js";
import { stepsNow } from "./guide.js";
import { Moves, following } from "./moves.js";
import { EarlierEnd, HandResult, Totals } from "./score.js";

const PLAYS_SHOWN = 3;

function Seats({ table }) {
  const { view, phase } = table;
  const detail = (seat) => {
    if (phase === "play") {
      const role = seat === view.chimera ? `${_("Chimera")} ${view.bid}` : _("Hunter");
      return html`<small>${role}</small>${following(table) && html`<small>${_("Cards: {count}", { count: view.left[seat] })}</small>`}`;
    }
    const call = view.calls.filter((made) => made.seat === seat).at(-1);
    return call && html`<small>${call.bid ? `${_("Bid")} ${call.bid}` : _("Pass")}</small>`;
  };
  return html`<${Players} table=${table} detail=${detail} />`;
}

/** The play to beat comes first, so that it is the last to be pushed off a small screen. */
function Trick({ table }) {
  const { trick, other_readings: others } = table.view;
  const [top, ...earlier] = trick.slice(-PLAYS_SHOWN).reverse();
  return html`<section class="felt trick" aria-label=${_("The trick")}>
    ${top ? html`<${PlayRow} key=${top.id} table=${table} play=${top} top />` : html`<p>${_("{seat} leads", { seat: shortNameOf(table.turn) })}</p>`}
    ${others.length > 0 && html`<button class="other" onClick=${() => editPlay(top)}>${_("These cards can count as something else")}</button>`}
    ${earlier.map((play) => html`<${PlayRow} key=${play.id} table=${table} play=${play} />`)}
  </section>`;
}

function showsResult({ turn, view }) {
  const redealt = view.second_deal || view.table.events.includes("misdeal");
  return view.sheet.length > 0 && turn === null && !redealt;
}

function Middle({ table, fixable }) {
  if (table.phase === "play") return html`<${Trick} table=${table} />`;
  if (showsResult(table)) return html`<${HandResult} table=${table} fixable=${fixable} />`;
  if (table.over) return null;
  return html`<section class="felt den" aria-label=${_("The den")}>
    <span class="cards">${[1, 2, 3].map(() => html`<span class="card back" />`)}</span>
    <p>${table.turn === null ? _("Deal 17 each and a den of 3") : _("The highest bidder takes the den")}</p>
  </section>`;
}

export function Play({ table }) {
  const { problems, events } = table.view.table;
  const toldByResult = showsResult(table) && events.includes("hand_scored");
  return html`<${Seats} table=${table} />
    <${Questions} table=${table} />
    <${EarlierEnd} table=${table} />
    <${Winners} table=${table} />
    <div class=${toldByResult || table.questions.length ? "spoken-only" : ""}><${News} table=${table} /></div>
    <${Middle} table=${table} fixable />
    ${problems.length > 0 && html`<a class="hint trouble" href="#more">! ${problems[0]}</a>`}
    <${Guide}>${stepsNow(table).map((step) => html`<p>${step}</p>`)}<//>
    <${Moves} table=${table} />`;
}

export function Big({ table }) {
  const asked = table.questions[0];
  return html`<${Seats} table=${table} /><${News} table=${table} />
    ${asked && html`<p class="note ask">${asked.text}</p>`}
    <div class="halves"><${Middle} table=${table} fixable=${false} /><${Totals} table=${table} /></div>`;
}
