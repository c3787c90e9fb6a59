// Keeper mode: the round, the shops that still stand, one button for the comet, and the count at the end.
import { move, sendMove, trying } from "/static/api.js";
import { _ } from "/static/i18n.js";
import { Sheet, UndoButton, confirmSheet } from "/static/parts.js";
import { closeSheet, nameOf, openSheet } from "/static/store.js";
import { html, useState } from "/static/vendor/htm-preact.js";
import { Person, compose } from "./compose.js";
import { placeName } from "./pieces.js";

const CRATES = 32;

const presentSeats = ({ view }) => view.players.flatMap((player, seat) => (player.left ? [] : [seat]));

function Counter({ seat, count, onChange }) {
  const name = nameOf(seat);
  return html`<div class="counter" role="group" aria-label=${name}>
    <span class="who"><${Person} seat=${seat} /></span>
    <button aria-label="${name}: ${_("Fewer")}" disabled=${count <= 0} onClick=${() => onChange(count - 1)}>−</button>
    <output>${count}</output>
    <button aria-label="${name}: ${_("More")}" disabled=${count >= CRATES} onClick=${() => onChange(count + 1)}>+</button>
  </div>`;
}

/** For those who like to keep count as they go. */
export function RunningCounts({ table }) {
  const counter = (seat) =>
    html`<${Counter} key=${seat} seat=${seat} count=${table.players[seat].score} onChange=${(count) => move(seat, `set crates @${seat} ${count}`)} />`;
  return html`${table.phase === "race" && html`<p class="hint">${_("Keep count here if you like. Finish asks for the crates anyway.")}</p>`}
    <div class="counters">${presentSeats(table).map(counter)}</div>`;
}

function CountSheet({ table }) {
  const seats = presentSeats(table);
  const [typed, setTyped] = useState({});
  const countOf = (seat) => typed[seat] ?? (table.players[seat].score || "");
  const total = seats.reduce((sum, seat) => sum + Number(countOf(seat)), 0);
  const submit = trying(async (event) => {
    event.preventDefault();
    await sendMove(seats[0], `set table ${seats.map((seat) => `crates @${seat} ${Number(countOf(seat))}`).join(" ")}`);
    await sendMove(seats[0], "finish");
    closeSheet();
  });
  const field = (seat) => html`<label key=${seat} class="counter">
    <span class="who"><${Person} seat=${seat} /></span>
    <input type="number" name="crates" inputmode="numeric" min="0" max=${CRATES} required aria-label=${nameOf(seat)} value=${countOf(seat)}
      onInput=${(event) => setTyped({ ...typed, [seat]: event.target.value })} />
  </label>`;
  const footer = html`${total > CRATES && html`<p class="note ask" role="status">${_("That makes {total}, and the box has {most} crates", { total, most: CRATES })}</p>`}
    <button class="main" form="counts">${_("Finish")}</button>`;
  return html`<${Sheet} title=${_("How many crates?")} footer=${footer}>
    <form id="counts" class="counters" onSubmit=${submit}>${seats.map(field)}</form>
  <//>`;
}

/** Ends the game now, in either mode. */
export function finish({ view }) {
  const inFinal = view.tally.length > 0;
  if (view.keeper && !inFinal) {
    openSheet(CountSheet);
    return;
  }
  const question = inFinal ? _("Give up the final race, and share the win?") : _("Finish with the crates as they stand?");
  confirmSheet(question, _("Finish"), () => sendMove(0, "finish"));
}

function FinalRace({ table }) {
  const racers = table.view.players.flatMap((player, seat) => (player.racing ? [seat] : []));
  return html`<p class="asking">${_("One crate, on {shop}", { shop: placeName(table.view.prize) })} · ${_("Who takes it?")}</p>
    <div class="whose">
      ${racers.map((seat) => html`<button key=${seat} aria-label=${nameOf(seat)} onClick=${() => move(seat, `won @${seat}`)}><${Person} seat=${seat} /></button>`)}
    </div>`;
}

function Awaited({ table }) {
  const { waiting, prompt } = table.buttons;
  switch (waiting?.for) {
    case "round":
      return html`<button class="main" onClick=${() => move(waiting.seat, "round")}>${_("End round {number}: a comet falls", { number: table.view.round })}</button>`;
    case "won":
      return html`<${FinalRace} table=${table} />`;
    default:
      return waiting && html`<p class="asking">${prompt}</p>`;
  }
}

export function KeeperActions({ table }) {
  const { waiting } = table.buttons;
  const blast = () => compose(_("Shop blast"), ["blast"], { seat: waiting.seat });
  return html`<div class="controls" data-seq=${table.seq}>
    <${Awaited} table=${table} />
    <div class="row always">
      <${UndoButton} table=${table} />
      <button disabled=${waiting?.for !== "round"} onClick=${blast}>${_("Shop blast")}</button>
      <button class=${waiting?.for === "finish" ? "main" : ""} disabled=${table.over} onClick=${() => finish(table)}>${_("Finish")}</button>
    </div>
  </div>`;
}
