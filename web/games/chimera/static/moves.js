// The buttons under the thumb. With a camera, or once this phone asks for it, they follow every play.
// Otherwise they only keep score.
import { move } from "/static/api.js";
import { _ } from "/static/i18n.js";
import { Sheet, UndoButton } from "/static/parts.js";
import { openMoveSheet, openSheet, remember, remembered, shortNameOf } from "/static/store.js";
import { html, useState } from "/static/vendor/htm-preact.js";
import { Corrections, enterPlay } from "./entry.js";
import { BIDS, SEATS, amendment, quickScore, saveMove } from "./tally.js";

const EVERY_PLAY = "chimeraEveryPlayIn";
const NAME_ROOM = 12;

/** Whether bids and plays are entered one by one. */
export const following = ({ view }) => view.table.camera || view.led || remembered(EVERY_PLAY) === view.table.id;

function Names({ onChoose }) {
  return html`<div class="row names">${SEATS.map((seat) => html`<button class="main" onClick=${() => onChoose(seat)}>${shortNameOf(seat)}</button>`)}</div>`;
}

const BackButton = ({ onClick }) => html`<button class="quiet" onClick=${onClick}>${_("Back")}</button>`;

function Bids({ table, seat }) {
  const bid = (amount) => html`<button class="main" disabled=${!table.view.bids.includes(amount)} onClick=${() => move(seat, `bid ${amount}`)}>${amount}</button>`;
  return html`<div class="row"><button onClick=${() => move(seat, "pass")}>${_("Pass")}</button>${BIDS.map(bid)}</div>`;
}

/** Asks for a player, and then for that player's bid. */
function Opening({ table }) {
  const [seat, setSeat] = useState(null);
  const everyPlay = following(table);
  if (seat === null) {
    const question = table.view.sheet.length ? _("Who is the next Chimera?") : _("Who is the Chimera?");
    return html`<p>${everyPlay ? _("Who got the face-up card?") : question}</p><${Names} onChoose=${setSeat} />`;
  }
  const back = html`<${BackButton} onClick=${() => setSeat(null)} />`;
  if (everyPlay) return html`<p>${_("{seat}'s turn", { seat: shortNameOf(seat, NAME_ROOM) })} ${back}</p><${Bids} table=${table} seat=${seat} />`;
  const bid = (amount) => html`<button class="main" onClick=${() => move(seat, amendment(table.view.hand, { chimera: seat, bid: amount }))}>${amount}</button>`;
  return html`<p>${_("{seat}: at what bid?", { seat: shortNameOf(seat, NAME_ROOM) })} ${back}</p><div class="row" key="bids">${BIDS.map(bid)}</div>`;
}

function Turn({ table }) {
  const { turn, phase, view } = table;
  const heading = html`<p>${_("{seat}'s turn", { seat: shortNameOf(turn, NAME_ROOM) })}</p>`;
  if (phase === "bidding") return html`${heading}<${Bids} table=${table} seat=${turn} />`;
  if (!following(table)) return html`<p>${_("Play on. Who went out?")}</p><${Names} onChoose=${quickScore} />`;
  const pass = html`<button key="pass" disabled=${!view.trick.length} onClick=${() => move(turn, "pass")}>${_("Pass")}</button>`;
  const raise = html`<button key="raise" onClick=${() => openMoveSheet(Raise)}>${_("Raise")}</button>`;
  return html`${heading}
    <div class="row">${view.raisers.length ? raise : pass}<button class="main" onClick=${() => enterPlay(turn)}>${_("Play cards")}</button></div>`;
}

function Raise({ table }) {
  const { raisers, bids } = table.view;
  const row = (seat) => html`<div class="row">
    ${bids.map((bid) => html`<button onClick=${() => saveMove(`bid ${bid}`, seat)}>${_("{seat} bids {bid}", { seat: shortNameOf(seat), bid })}</button>`)}
  </div>`;
  return html`<${Sheet} title=${_("Who raises?")}>${raisers.map(row)}<//>`;
}

/** The camera asks what it missed. With none, the table is asked for the rest of the tally. */
function WhoIsOut({ table }) {
  const choose = (seat) => (table.view.table.camera ? saveMove("out", seat) : quickScore(seat));
  return html`<${Sheet} title=${_("Who went out?")}><${Names} onChoose=${choose} /><//>`;
}

/** The way to the other manner of playing, or to the end of the hand. */
function OtherWay({ table }) {
  const { phase, turn, view } = table;
  if (phase === "play" && following(table)) return html`<button onClick=${() => openMoveSheet(WhoIsOut)}>${_("Out")}</button>`;
  if (phase === "play") return html`<button onClick=${() => enterPlay(turn)}>${_("Play cards")}</button>`;
  if (view.table.camera || turn !== null) return html`<button onClick=${() => quickScore()}>${_("Quick score")}</button>`;
  if (following(table)) return html`<button onClick=${() => remember(EVERY_PLAY, null)}>${_("Score only")}</button>`;
  return html`<button onClick=${() => remember(EVERY_PLAY, view.table.id)}>${_("Enter every play")}</button>`;
}

export function Moves({ table }) {
  return html`<div class="actions">
    ${!table.over && (table.turn === null ? html`<${Opening} key=${table.seq} table=${table} />` : html`<${Turn} table=${table} />`)}
    <div class="row lesser">
      <${UndoButton} table=${table} />
      ${!table.over && html`<${OtherWay} table=${table} />`}
      <button onClick=${() => openSheet(Corrections)}>${_("Correct")}</button>
    </div>
  </div>`;
}
