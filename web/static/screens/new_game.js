// Which game, what is on the table, who plays and by which rules. Start works with nothing typed.
import { useFetched } from "../api.js";
import { _ } from "../i18n.js";
import { Segments, Switch, takeTable } from "../parts.js";
import { titleOf } from "../store.js";
import { html, useState } from "../vendor/htm-preact.js";
import { Option } from "./option.js";

const MOST_KNOWN_NAMES = 8;

/** A seat that was left blank takes the first of the game's own names that nobody has. */
function withSeatNames(typed, seatNames) {
  const unused = seatNames.filter((name) => !typed.includes(name));
  return typed.map((name) => name.trim() || unused.shift());
}

function Seats({ setup, known, typed, onChange }) {
  const names = withSeatNames(typed, setup.seat_names);
  const rename = (seat, name) => onChange(typed.map((old, other) => (other === seat ? name : old)));
  const resize = (count) => onChange(Array.from({ length: count }, (unused, seat) => typed[seat] ?? ""));
  const countIsOpen = setup.seats.length > 1;
  const blank = typed.indexOf("");
  const offered = [...known.slice(0, MOST_KNOWN_NAMES), ...(countIsOpen ? setup.seat_names : [])].filter((name) => !typed.includes(name));
  return html`${countIsOpen &&
    html`<${Segments} label=${_("How many players?")} choices=${setup.seats.map((count) => [count, count])} value=${typed.length} onChange=${resize} />`}
    <div class="field">
      <span>${_("Players, clockwise")}</span>
      ${typed.map(
        (name, seat) => html`<input name="player" aria-label=${_("Player {number}", { number: seat + 1 })} placeholder=${names[seat]}
          maxlength="24" autocomplete="off" value=${name} onInput=${(event) => rename(seat, event.target.value)} />`,
      )}
      ${blank >= 0 &&
      html`<div class="chips">${offered.map((name) => html`<button type="button" key=${name} onClick=${() => rename(blank, name)}>+ ${name}</button>`)}</div>`}
    </div>`;
}

function HouseRules({ setup, options, onChange }) {
  const valueOf = (name) => options[name] ?? setup.options[name].default;
  const field = (name) =>
    html`<${Option} key=${name} option=${setup.options[name]} value=${valueOf(name)} onChange=${(value) => onChange({ ...options, [name]: value })} />`;
  const followed = setup.presets.findIndex((preset) => Object.entries(preset.options).every(([name, value]) => valueOf(name) === value));
  const presets = setup.presets.map(({ label }, index) => [index, label]);
  const adopt = (index) => onChange({ ...options, ...setup.presets[index].options });
  return html`${presets.length > 0 && html`<${Segments} label=${_("House rules")} choices=${presets} value=${followed} onChange=${adopt} />`}
    ${setup.upfront.map(field)}
    ${setup.further.length > 0 && html`<details><summary>${_("More options")}</summary>${setup.further.map(field)}</details>`}`;
}

function GameForm({ setup, known, children }) {
  const [opening, setOpening] = useState(setup.openings[0]?.[0] ?? null);
  const [typed, setTyped] = useState(setup.players.length ? setup.players : Array(setup.seats[0]).fill(""));
  const [options, setOptions] = useState(setup.first_options);
  const [guide, setGuide] = useState(false);
  const start = (event) => {
    event.preventDefault();
    takeTable("/page/games", { game: setup.id, players: withSeatNames(typed, setup.seat_names), options, opening, guide });
  };
  return html`<form class="new-game" onSubmit=${start}>
    ${children}
    ${opening !== null && html`<${Segments} label=${setup.question} choices=${setup.openings} value=${opening} onChange=${setOpening} />`}
    <${Seats} setup=${setup} known=${known} typed=${typed} onChange=${setTyped} />
    <${HouseRules} setup=${setup} options=${options} onChange=${setOptions} />
    <${Switch} label=${_("It's our first game: guide us")} value=${guide} onChange=${setGuide} />
    <button class="main">${_("Start")}</button>
  </form>`;
}

export default function NewGame({ table }) {
  const [found] = useFetched("/page/setup");
  const [game, setGame] = useState(table.game);
  if (!found) return null;
  const setup = found.games.find(({ id }) => id === game) ?? found.games[0];
  const games = found.games.map(({ id }) => [id, titleOf(id)]);
  return html`<div class="spread">
      <h2>${_("New game")}</h2>
      ${table.view.table.camera && html`<a class="button quiet" href="#camera/check">${_("Check my table")}</a>`}
    </div>
    <${GameForm} key=${setup.id} setup=${setup} known=${found.names}>
      <${Segments} label=${_("Which game?")} choices=${games} value=${setup.id} onChange=${setGame} />
    <//>`;
}
