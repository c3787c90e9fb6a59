// People come and go: names, seats, arrivals, departures and the target of the game on the table.
import { move, sendMove, useFetched } from "../api.js";
import { _ } from "../i18n.js";
import { Sheet, confirmSheet } from "../parts.js";
import { nameOf, store } from "../store.js";
import { html, useState } from "../vendor/htm-preact.js";
import { Option } from "./option.js";

/** These moves belong to no seat. */
const change = (words) => move(store.table.turn ?? 0, words);

function NameForm({ label, start = "", offered, onName, children }) {
  const [name, setName] = useState(start);
  const submit = (event) => {
    event.preventDefault();
    onName(name);
  };
  return html`<form onSubmit=${submit}>
    <label class="field">
      <span>${label}</span>
      <input name="name" maxlength="24" autocomplete="off" required value=${name} onInput=${(event) => setName(event.target.value)} />
    </label>
    <div class="chips">${offered.map((other) => html`<button type="button" onClick=${() => setName(other)}>${other}</button>`)}</div>
    <div class="row">${children}<button class="main" disabled=${name === start}>${_("Save")}</button></div>
  </form>`;
}

function OptionForm({ option, now }) {
  const [value, setValue] = useState(now);
  const submit = (event) => {
    event.preventDefault();
    change(`set ${option.name} ${value}`);
  };
  return html`<form onSubmit=${submit}>
    <${Option} option=${option} value=${value} onChange=${setValue} />
    ${String(value) !== String(now) && html`<button class="main">${_("Save")}</button>`}
  </form>`;
}

function askToLeave(seat) {
  const question = _("{name} leaves the game, and cannot win it?", { name: nameOf(seat) });
  confirmSheet(question, _("Someone leaves"), () => sendMove(seat, "leave"));
}

function OnePlayer({ table, setup, seat, offered, onDone }) {
  const back = html`<button type="button" onClick=${onDone}>${_("Back")}</button>`;
  const make = async (words) => (await change(words)) && onDone();
  const others = [...table.players.keys()].filter((other) => other !== seat);
  return html`<${NameForm} label=${_("A new name, or who takes over this seat and its score")} start=${nameOf(seat)} offered=${offered}
      onName=${(name) => make(`set name @${seat} ${name}`)}>${back}<//>
    ${setup.player_moves.includes("swap") &&
    html`<div class="field" role="group" aria-label=${_("Swap seats")}>
      <span>${_("{name} swaps with", { name: nameOf(seat) })}</span>
      <div class="row fit">${others.map((other) => html`<button onClick=${() => make(`swap @${seat} @${other}`)}>${nameOf(other)}</button>`)}</div>
    </div>`}
    ${setup.player_moves.includes("leave") && html`<button onClick=${() => askToLeave(seat)}>${_("{name} leaves", { name: nameOf(seat) })}</button>`}`;
}

function Everyone({ table, setup, onChoose }) {
  const hasRoom = setup.seats.includes(table.players.length + 1);
  return html`<div class="list">
      ${table.players.map(
        ({ name, score }, seat) => html`<button class="seat-row seat-${seat}" onClick=${() => onChoose(name)}>
          <span>${name}</span><span>${score}</span><span aria-hidden="true">›</span>
        </button>`,
      )}
    </div>
    <p class="hint">${_("Tap a player to rename, replace or reseat them.")}</p>
    ${setup.player_moves.includes("join") && html`<button disabled=${!hasRoom} onClick=${() => onChoose("")}>${_("Someone joins")}</button>`}
    ${setup.changeable.map((name) => html`<${OptionForm} key=${`${name} ${table.view[name]}`} option=${setup.options[name]} now=${table.view[name]} />`)}`;
}

export default function PlayersSheet({ table }) {
  const [found] = useFetched("/page/setup");
  // A name, since another phone may change the seats meanwhile. It is empty for a newcomer.
  const [chosen, setChosen] = useState(null);
  if (!found) return null;
  const setup = found.games.find(({ id }) => id === table.game);
  const names = table.players.map((player) => player.name);
  const offered = [...found.names.slice(0, 6), ...setup.seat_names].filter((name) => !names.includes(name));
  const done = () => setChosen(null);
  let content = html`<${Everyone} table=${table} setup=${setup} onChoose=${setChosen} />`;
  if (chosen === "") {
    content = html`<${NameForm} label=${_("Someone joins")} offered=${offered} onName=${async (name) => (await change(`join ${name}`)) && done()}>
      <button type="button" onClick=${done}>${_("Back")}</button>
    <//>`;
  } else if (names.includes(chosen)) {
    content = html`<${OnePlayer} table=${table} setup=${setup} seat=${names.indexOf(chosen)} offered=${offered} onDone=${done} />`;
  }
  return html`<${Sheet} title=${_("Players")}>${content}<//>`;
}
