// Builds any move, card or correction from the choices that the table offers, a word at a time.
import { move, useFetched } from "/static/api.js";
import { _ } from "/static/i18n.js";
import { Sheet, Switch } from "/static/parts.js";
import { closeSheet, nameOf, openMoveSheet, openSheet, remember, remembered, shortNameOf, store } from "/static/store.js";
import { html, useState } from "/static/vendor/htm-preact.js";
import { Drawing } from "./board.js";
import { CardList } from "./cards.js";
import { Die, Tile, Token } from "./pieces.js";

store.mine = remembered("mine"); // the name of this phone's player

const seatOf = (word) => (word.startsWith("@") ? Number(word.slice(1)) : null);

export const Person = ({ seat }) => html`<${Token} seat=${seat} /><span class="name">${shortNameOf(seat)}</span>`;

export function Choices({ step, view, onChoice }) {
  const { kind, choices } = step;
  const button = (choice, content) =>
    html`<button key=${choice.word} data-word=${choice.word} aria-current=${String(choice.word === String(step.current))} onClick=${() => onChoice(choice)}>${content}</button>`;
  if (kind === "card" || kind === "skill") {
    return html`<${CardList} ids=${choices.map(({ word }) => word)} onCard=${(id) => onChoice(choices.find(({ word }) => word === id))} />`;
  }
  if (kind === "number") return html`<div class="dice">${choices.map((choice) => button(choice, html`<${Die} pips=${Number(choice.word)} />`))}</div>`;
  if (kind === "count") return html`<div class="counts">${choices.map((choice) => button(choice, choice.label))}</div>`;
  const places = choices.filter((choice) => choice.place);
  const others = choices.filter((choice) => !choice.place);
  const label = ({ word, label }) => (seatOf(word) === null ? label : html`<${Person} seat=${seatOf(word)} />`);
  const tile = (choice) =>
    html`<${Tile} key=${choice.word} kind=${choice.place} number=${choice.word !== choice.place && choice.word} view=${view} data-word=${choice.word} onClick=${() => onChoice(choice)} />`;
  return html`${others.length > 0 && html`<div class=${kind === "player" ? "whose" : "pairs"}>${others.map((choice) => button(choice, label(choice)))}</div>`}
    ${places.length > 0 && html`<div class="tiles">${places.map(tile)}</div>`}`;
}

/** Asks whose move it is. A phone that is known to be somebody's starts with them. */
function Whose({ table, seat, onChange }) {
  const racing = table.view.players.flatMap((player, other) => (player.racing ? [other] : []));
  const claim = (on) => remember("mine", on ? nameOf(seat) : null);
  return html`${seat === null && html`<h3>${_("Who?")}</h3>`}
    <div class="whose" role="group" aria-label=${_("Player")}>
      ${racing.map((other) => html`<button key=${other} aria-label=${nameOf(other)} aria-pressed=${String(other === seat)} onClick=${() => onChange(other)}><${Person} seat=${other} /></button>`)}
    </div>
    ${seat !== null && html`<${Switch} label=${_("This is {name}'s phone", { name: nameOf(seat) })} value=${store.mine === nameOf(seat)} onChange=${claim} />`}`;
}

function ownSeat({ players, view }) {
  const mine = players.findIndex(({ name }) => name === store.mine);
  return view.players[mine]?.racing ? mine : null;
}

function StepChoices({ table, step, onChoice, onSkip }) {
  const { choices, complete } = step;
  const onBoard = step.kind === "cell" && table.view.board.mapped;
  const pick = (id) => choices.filter(({ word }) => word === id).forEach(onChoice);
  return html`<h3>${choices.length ? step.question : !complete && _("Nothing fits just now")}</h3>
    ${complete && html`<button class="main" onClick=${onSkip}>${choices.length ? _("Skip") : _("OK")}</button>`}
    ${onBoard && html`<${Drawing} view=${table.view} lit=${choices.map(({ word }) => word)} onCell=${pick} />`}
    ${choices.length > 0 && html`<${Choices} step=${step} view=${table.view} onChoice=${onChoice} />`}`;
}

function Composer({ table, title, start, fixedSeat, only }) {
  const [seat, setSeat] = useState(fixedSeat ?? ownSeat(table));
  const [trail, setTrail] = useState([start]);
  const path = seat !== null && `/page/comet-race/step?seat=${seat}&after=${encodeURIComponent(trail.at(-1).join(" "))}`;
  const [fetched, setFetched] = useFetched(path, table.seq);
  const first = trail.length === 1;
  const step = fetched && first && only ? { ...fetched, choices: fetched.choices.filter(({ word }) => only.includes(word)) } : fetched;
  const follow = (steps) => {
    setFetched(null);
    setTrail(steps);
  };
  const changeSeat = (other) => {
    if (other !== seat) setFetched(null);
    setSeat(other);
  };
  const make = async (words) => {
    if (await move(seat, words.join(" "))) closeSheet();
  };
  const choose = ({ word, last }) => (last ? make([...step.words, word]) : follow([...trail, [...step.words, word]]));
  const said = `${start[0] === "set" ? "" : `${nameOf(seat)}: `}${step?.said.join(" · ") ?? ""}`;
  return html`<${Sheet} title=${title}>
    <div class="composer">
      ${first && fixedSeat === undefined && html`<${Whose} table=${table} seat=${seat} onChange=${changeSeat} />`}
      ${!first && html`<div class="spread"><button onClick=${() => follow(trail.slice(0, -1))}>‹ ${_("Back")}</button><b>${said}</b></div>`}
      ${step && html`<${StepChoices} key=${path} table=${table} step=${step} onChoice=${choose} onSkip=${() => make(step.words)} />`}
      ${step && first && start.join() === "use" && html`<button class="quiet" onClick=${() => follow([start, ["stand", "use"]])}>${_("Card not listed")}</button>`}
    </div>
  <//>`;
}

/** Opens a move at `start`. Without a `seat` it asks whose it is. `only` limits the first choice. */
export function compose(title, start, { seat, only } = {}) {
  const open = start[0] === "set" ? openSheet : openMoveSheet;
  open(({ table }) => html`<${Composer} table=${table} title=${title} start=${start} fixedSeat=${seat} only=${only} />`);
}

export const correct = (...words) => compose(_("Correct"), ["set", ...words], { seat: 0 });
