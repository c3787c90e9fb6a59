import { change, trying, useFetched } from "../api.js";
import { _ } from "../i18n.js";
import { Segments, Switch } from "../parts.js";
import { remember, store } from "../store.js";
import { html, useState } from "../vendor/htm-preact.js";

function Option({ option, value, onChange }) {
  const { label, choices, range } = option;
  if (typeof option.default === "boolean") return html`<${Switch} label=${label} value=${value} onChange=${onChange} />`;
  if (range) {
    return html`<label class="field"><span>${label}</span>
      <input type="number" name=${option.name} inputmode="numeric" min=${range[0]} max=${range[1]} list="usual-${option.name}" required
        value=${value} onInput=${(event) => onChange(event.target.value)} />
      <datalist id="usual-${option.name}">${choices.map(([choice]) => html`<option value=${choice} />`)}</datalist>
    </label>`;
  }
  return html`<label class="field"><span>${label}</span>
    <select name=${option.name} onChange=${(event) => onChange(choices[event.target.selectedIndex][0])}>
      ${choices.map(([choice, text]) => html`<option selected=${choice === value}>${text}</option>`)}
    </select>
  </label>`;
}

export function NewGame({ table }) {
  const about = useFetched("/page/about")[0] ?? store.about;
  const [id, setId] = useState(table.game ?? about.games[0].id);
  const [typed, setTyped] = useState(table.players.map((player) => player.name));
  const [count, setCount] = useState(table.players.length || 3);
  const [options, setOptions] = useState({});
  const game = about.games.find((known) => known.id === id) ?? about.games[0];
  const seats = game.seats.includes(count) ? count : game.seats[0];
  const names = Array.from({ length: seats }, (unused, seat) => typed[seat] ?? "");
  const rename = (seat, name) => setTyped(names.map((old, other) => (other === seat ? name : old)));
  const free = names.indexOf("");
  const [first, ...rest] = game.options.map(
    (option) => html`<${Option} key=${option.name} option=${option} value=${options[option.name] ?? option.default}
      onChange=${(value) => setOptions({ ...options, [option.name]: value })} />`,
  );
  const start = trying(async (event) => {
    event.preventDefault();
    await change("/api/games", { game: game.id, players: names, options });
    location.hash = "";
  });
  return html`<form onSubmit=${start}>
    <h2>${_("New game")}</h2>
    <${Segments} label=${_("Game")} choices=${about.games.map((known) => [known.id, known.title])} value=${game.id}
      onChange=${(chosen) => (setId(chosen), setOptions({}))} />
    ${game.seats.length > 1 &&
    html`<${Segments} label=${_("How many players?")} choices=${game.seats.map((size) => [size, size])} value=${seats} onChange=${setCount} />`}
    <div class="field">
      <span>${_("Players, clockwise")}</span>
      ${names.map((name, seat) => {
        const label = _("Player {number}", { number: seat + 1 });
        return html`<input name="player" aria-label=${label} placeholder=${label} maxlength="24" autocomplete="off" required value=${name}
          onInput=${(event) => rename(seat, event.target.value)} />`;
      })}
      ${free >= 0 &&
      html`<div class="chips">
        ${about.players.filter((name) => !names.includes(name)).slice(0, 8).map((name) => html`<button type="button" onClick=${() => rename(free, name)}>+ ${name}</button>`)}
      </div>`}
    </div>
    ${first}
    <details><summary>${_("House rules")}</summary>${rest}</details>
    <${Switch} label=${_("It's our first game: guide us")} value=${store.guide} onChange=${(on) => remember("guide", on)} />
    ${table.game && !table.over && html`<p class="hint">${_("The game in progress is kept, and can be resumed from History.")}</p>`}
    <button class="main">${_("Start")}</button>
  </form>`;
}
