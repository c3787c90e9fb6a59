// The buttons under the thumb: what the game is waiting for, and what anyone can do beside it.
import { move } from "/static/api.js";
import { _ } from "/static/i18n.js";
import { UndoButton } from "/static/parts.js";
import { nameOf, store } from "/static/store.js";
import { html } from "/static/vendor/htm-preact.js";
import { Choices, compose, correct } from "./compose.js";
import { Die } from "./pieces.js";

const MOST_IN_SIGHT = 12;
const REPORTS = ["steal", "take", "lose", "moved"];

/** Makes one of the choices that came with `now`, unless the table has moved on since. */
export function settle(now, { word, last }) {
  if (now.seq !== store.table.seq) return;
  const [seat, words] = [now.waiting.seat, [...now.step.words, word]];
  return last ? move(seat, words.join(" ")) : compose(now.prompt, words, { seat });
}

const isTelling = (now, view) => now.waiting.verb === "go" && !view.board.mapped;
const maker = (now, words) => () => now.seq === store.table.seq && move(now.waiting.seat, words);

function Awaited({ now, view }) {
  const { step, waiting } = now;
  if (waiting.verb === "done") return html`<button class="main" onClick=${maker(now, "done")}>${view.ends_round ? _("Done: let the comet fall") : _("Done")}</button>`;
  if (step.complete) return html`<button class="main" onClick=${maker(now, "roll")}><${Die} pips=${5} />${_("Roll")}</button>`;
  if (isTelling(now, view)) return null; // the tiles of the board are the choices
  if (step.choices.length > MOST_IN_SIGHT) return html`<button class="main" onClick=${() => compose(now.prompt, step.words, { seat: waiting.seat })}>${step.question}</button>`;
  const kicking = html`<div class="spread"><span>${[...step.said, step.question].join(" · ")}</span><button class="spare" onClick=${maker(now, "spare")}>${_("No kick")}</button></div>`;
  return html`${waiting.verb === "kick" && kicking}<${Choices} step=${step} view=${view} onChoice=${(choice) => settle(now, choice)} />`;
}

function Occasional({ now, view }) {
  const can = (verb) => now.verbs.some((verbs) => verbs.includes(verb));
  const buttons = [
    ...now.verbs.map((verbs, seat) => verbs.includes("ride") && [`${_("Take the bus")}: ${nameOf(seat)}`, ["ride"], { seat }]),
    can("first") && [_("Who starts"), ["first"], { seat: 0 }],
    can("skill") && [_("Skill"), ["skill"]],
    !view.board.mapped && can("moved") && [_("Report a kick or a card"), [], { only: REPORTS }],
  ].filter(Boolean);
  const idle = isTelling(now, view) && now.verbs[now.waiting.seat].includes("done") && html`<button onClick=${maker(now, "done")}>${_("Nothing happened: done")}</button>`;
  return buttons.length > 0 && html`<div class="row lesser">${idle}${buttons.map((how) => html`<button onClick=${() => compose(...how)}>${how[0]}</button>`)}</div>`;
}

function Asking({ now, view }) {
  const { steps } = now.waiting;
  if (isTelling(now, view)) return html`<p>${nameOf(now.waiting.seat)}: ${_("Where did the token stop?")}</p>`;
  return html`<p class="asking">${steps && (steps === view.die ? html`<${Die} pips=${steps} />` : `${steps} ›`)} ${now.prompt}</p>`;
}

export function Actions({ table, now }) {
  const { view } = table;
  const onBoard = now?.step?.kind === "cell" && view.board.mapped;
  const answerable = table.over ? now?.verbs.some((verbs) => verbs.length) : table.phase !== "setup";
  return html`<div class="actions ${onBoard ? "below" : ""}" data-seq=${now?.seq}>
    ${now?.waiting && html`<${Asking} now=${now} view=${view} /><${Awaited} now=${now} view=${view} /><${Occasional} now=${now} view=${view} />`}
    <div class="row always">
      <${UndoButton} table=${table} />
      ${answerable && html`<button onClick=${() => compose(_("Use a card"), ["use"])}>${_("Use a card")}</button>`}
      <button onClick=${() => correct()}>${_("Correct")}</button>
    </div>
  </div>`;
}
