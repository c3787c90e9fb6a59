// Builds any move, card or correction from the choices that the table offers, a word at a time.
import { move, useFetched } from "/static/api.js";
import { _ } from "/static/i18n.js";
import { Sheet, Switch } from "/static/parts.js";
import { closeSheet, nameOf, openSheet, remember, remembered, store } from "/static/store.js";
import { html, useState } from "/static/vendor/htm-preact.js";
import { Board } from "./board.js";
import { CardList } from "./cards.js";
import { Die, Tile, Token } from "./pieces.js";

store.mine = remembered("mine"); // the name of this phone's player

export function Choices({ step, view, onChoice }) {
  const { kind, choices } = step;
  const button = (choice, content) => html`<button data-word=${choice.word} aria-current=${String(choice.word === String(step.current))} onClick=${() => onChoice(choice)}>${content}</button>`;
  if (kind === "card" || kind === "skill") {
    return html`<${CardList} ids=${choices.map(({ word }) => word)} onCard=${(id) => onChoice(choices.find(({ word }) => word === id))} />`;
  }
  if (choices[0]?.place) {
    return html`<div class="tiles">
      ${choices.map((choice) => html`<${Tile} kind=${choice.place} number=${choice.word !== choice.place && choice.word} view=${view} data-word=${choice.word} onClick=${() => onChoice(choice)} />`)}
    </div>`;
  }
  if (kind === "number") return html`<div class="dice">${choices.map((choice) => button(choice, html`<${Die} pips=${Number(choice.word)} />`))}</div>`;
  if (kind === "count") return html`<div class="counts">${choices.map((choice) => button(choice, choice.label))}</div>`;
  return html`<div class="pairs">
    ${choices.map((choice) => button(choice, html`${kind === "player" && html`<${Token} seat=${Number(choice.word.slice(1))} />`}${choice.label}`))}
  </div>`;
}

function Whose({ table, seat, onChange }) {
  const mine = store.mine === nameOf(seat);
  return html`<div class="whose" role="group" aria-label=${_("Player")}>
      ${table.players.map(
        ({ name }, other) => table.view.players[other].racing && html`<button aria-pressed=${String(other === seat)} onClick=${() => onChange(other)}><${Token} seat=${other} /><span class="name">${name}</span></button>`,
      )}
    </div>
    <${Switch} label=${_("This is {name}'s phone", { name: nameOf(seat) })} value=${mine} onChange=${(on) => remember("mine", on ? nameOf(seat) : null)} />`;
}

function usualSeat({ players, view, turn }) {
  const mine = players.findIndex(({ name }) => name === store.mine);
  return view.players[mine]?.racing ? mine : (turn ?? view.players.findIndex((player) => player.racing));
}

function Composer({ table, title, start, fixedSeat, only }) {
  const [seat, setSeat] = useState(fixedSeat ?? usualSeat(table));
  const [trail, setTrail] = useState([start]);
  const path = `/page/comet-race/step?seat=${seat}&after=${encodeURIComponent(trail.at(-1).join(" "))}`;
  const [fetched, setFetched] = useFetched(path, table.seq);
  const first = trail.length === 1;
  const step = fetched && first && only ? { ...fetched, choices: fetched.choices.filter(({ word }) => only.includes(word)) } : fetched;
  const go = (steps) => (setFetched(null), setTrail(steps));
  const make = async (words) => step.seq === store.table.seq && (await move(seat, words.join(" "))) && closeSheet();
  const choose = ({ word, last }) => (last ? make([...step.words, word]) : go([...trail, [...step.words, word]]));
  const onBoard = step?.kind === "cell" && table.view.board.mapped;
  const pick = (id) => step.choices.filter(({ word }) => word === id).forEach(choose);
  return html`<${Sheet} title=${title}>
    <div class="composer">
      ${first && fixedSeat === undefined && html`<${Whose} table=${table} seat=${seat} onChange=${(other) => other !== seat && (setFetched(null), setSeat(other))} />`}
      ${!first && html`<div class="spread"><button onClick=${() => go(trail.slice(0, -1))}>‹ ${_("Back")}</button><b>${start[0] !== "set" && `${nameOf(seat)}: `}${step?.said.join(" · ")}</b></div>`}
      ${step &&
      html`<h3>${step.choices.length ? step.question : !step.complete && _("Nothing fits just now")}</h3>
        ${step.complete && html`<button class="main" onClick=${() => make(step.words)}>${step.choices.length ? _("Skip") : _("OK")}</button>`}
        ${onBoard && html`<${Board} view=${table.view} lit=${step.choices.map(({ word }) => word)} onCell=${pick} />`}
        ${step.choices.length > 0 && html`<${Choices} step=${step} view=${table.view} onChoice=${choose} />`}
        ${first && start.join() === "use" && html`<button class="quiet" onClick=${() => go([start, ["stand", "use"]])}>${_("Card not listed")}</button>`}`}
    </div>
  <//>`;
}

/** Opens a move at `start`. Without a `seat` it asks whose it is. `only` limits the first choice. */
export const compose = (title, start, { seat, only } = {}) =>
  openSheet(({ table }) => html`<${Composer} table=${table} title=${title} start=${start} fixedSeat=${seat} only=${only} />`);

export const correct = (...words) => compose(_("Correct"), ["set", ...words], { seat: 0 });
