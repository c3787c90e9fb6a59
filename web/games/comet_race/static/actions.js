// The buttons under the thumb in a refereed race: what the game is waiting for, and what anyone can do beside it.
import { move, sendMove } from "/static/api.js";
import { _ } from "/static/i18n.js";
import { Sheet, UndoButton, confirmSheet } from "/static/parts.js";
import { closeSheet, nameOf, openSheet, shortNameOf } from "/static/store.js";
import { html } from "/static/vendor/htm-preact.js";
import { Choices, Person, compose, correct } from "./compose.js";
import { Die } from "./pieces.js";

const MOST_IN_SIGHT = 12;
const REPORTS = ["steal", "take", "lose", "moved"];

/** Makes one of the choices of the awaited move, or asks for the rest of it. */
export function settle({ waiting, step, prompt }, { word, last }) {
  const words = [...step.words, word];
  return last ? move(waiting.seat, words.join(" ")) : compose(prompt, words, { seat: waiting.seat });
}

/** Whether the tiles that stand for the board are the choices. */
export const choosesOnTiles = ({ buttons, view }) => !view.board.mapped && Boolean(buttons.step?.choices[0]?.place);

const seatsWith = ({ buttons }, verb) => buttons.verbs.flatMap((verbs, seat) => (verbs.includes(verb) ? [seat] : []));

function Asking({ table }) {
  const { waiting, prompt, step, to_draw: count } = table.buttons;
  const name = shortNameOf(waiting.seat, 12);
  const said = (text) => html`<p class="asking">${text}</p>`;
  if (waiting.for === "go" && !table.view.board.mapped && !waiting.steps) return said(`${name}: ${_("stopped where?")}`);
  if (waiting.for === "roll" && count) return said(_("{name}: draw {count}, then roll", { name, count }));
  if (waiting.for === "kick" && step.kind === "cell") return said(`${step.said.join(" ")}: ${step.question}`);
  const die = waiting.steps === table.view.die ? html`<${Die} pips=${waiting.steps} />` : `${waiting.steps} ›`;
  return said(html`${waiting.steps && die} ${prompt.replace(nameOf(waiting.seat), () => name)}`);
}

function WhoStarts({ table }) {
  const racing = table.view.players.flatMap((player, seat) => (player.racing ? [seat] : []));
  return html`<div class="whose">
    ${racing.map((seat) => html`<button key=${seat} aria-label=${nameOf(seat)} onClick=${() => move(seat, `first @${seat}`)}><${Person} seat=${seat} /></button>`)}
  </div>`;
}

function Awaited({ table }) {
  const { buttons, view } = table;
  const { step, waiting } = buttons;
  const main = (words, label) => html`<button class="main" onClick=${() => move(waiting.seat, words)}>${label}</button>`;
  if (waiting.for === "first_roll") return html`<${WhoStarts} table=${table} />`;
  if (waiting.verb === "finish") return main("finish", _("Finish"));
  if (waiting.verb === "done") return main("done", buttons.ends_round ? _("Done: let the comet fall") : _("Done"));
  if (step.complete) return main("roll", html`<${Die} pips=${5} />${_("Roll")}`);
  if (choosesOnTiles(table)) return null;
  if (step.choices.length > MOST_IN_SIGHT) {
    return html`<button class="main" onClick=${() => compose(buttons.prompt, step.words, { seat: waiting.seat })}>${step.question}</button>`;
  }
  return html`<div class="awaited">
    <${Choices} step=${step} view=${view} onChoice=${(choice) => settle(buttons, choice)} />
    ${waiting.verb === "kick" && html`<button class="spare" onClick=${() => move(waiting.seat, "spare")}>${_("No kick")}</button>`}
  </div>`;
}

function Rides({ table }) {
  const riders = seatsWith(table, "ride");
  const ride = (seat) => {
    const label = `${_("Take the bus")}: ${shortNameOf(seat)}`;
    return html`<button key=${seat} onClick=${() => compose(label, ["ride"], { seat })}>${label}</button>`;
  };
  return riders.length > 0 && html`<div class="row">${riders.map(ride)}</div>`;
}

function dropToKeeper() {
  confirmSheet(_("Keep only the comets and the score from here on?"), _("Switch to keeper mode"), () => sendMove(0, "set mode keeper"));
}

function MoreSheet({ table }) {
  const { turn } = table.buttons;
  const can = (verb) => seatsWith(table, verb).length > 0;
  const endTurn = async () => {
    if (await move(turn, "done")) closeSheet();
  };
  return html`<${Sheet} title=${_("More in this race")}>
    <button onClick=${() => correct()}>${_("Correct")}</button>
    <button disabled=${!seatsWith(table, "done").includes(turn)} onClick=${endTurn}>${_("End the turn")}</button>
    <button disabled=${!can("moved")} onClick=${() => compose(_("Report what a card did"), [], { only: REPORTS })}>${_("Report what a card did")}</button>
    <button disabled=${!can("skill")} onClick=${() => compose(_("Skill"), ["skill"])}>${_("Name a skill")}</button>
    <button disabled=${table.over} onClick=${dropToKeeper}>${_("Switch to keeper mode")}</button>
  <//>`;
}

export function Actions({ table }) {
  const [kicker] = seatsWith(table, "kick");
  const kick = () => compose(_("{name} kicks", { name: nameOf(kicker) }), ["kick"], { seat: kicker });
  const cardsPlay = table.over ? seatsWith(table, "use").length > 0 : table.phase !== "setup";
  return html`<div class="controls" data-seq=${table.seq}>
    ${table.buttons.waiting && html`<${Asking} table=${table} /><${Awaited} table=${table} /><${Rides} table=${table} />`}
    <div class="row always">
      <${UndoButton} table=${table} />
      ${!table.view.board.mapped && html`<button disabled=${kicker === undefined} onClick=${kick}>${_("Kick")}</button>`}
      <button disabled=${!cardsPlay} onClick=${() => compose(_("Use a card"), ["use"])}>${_("Use a card")}</button>
      <button onClick=${() => openSheet(MoreSheet)}>${_("Other")}…</button>
    </div>
  </div>`;
}
