// One option of a game, as a switch, a number or a list.
import { Switch } from "../parts.js";
import { html } from "../vendor/htm-preact.js";

export function Option({ option, value, onChange }) {
  const { name, label, choices, range } = option;
  if (typeof option.default === "boolean") return html`<${Switch} label=${label} value=${value} onChange=${onChange} />`;
  if (range) {
    return html`<label class="field">
      <span>${label}</span>
      <input type="number" name=${name} inputmode="numeric" min=${range[0]} max=${range[1]} list="usual-${name}" required
        value=${value} onInput=${(event) => onChange(event.target.value)} />
      <datalist id="usual-${name}">${choices.map(([choice]) => html`<option value=${choice} />`)}</datalist>
    </label>`;
  }
  return html`<label class="field">
    <span>${label}</span>
    <select name=${name} onChange=${(event) => onChange(choices[event.target.selectedIndex][0])}>
      ${choices.map(([choice, text]) => html`<option selected=${choice === value}>${text}</option>`)}
    </select>
  </label>`;
}
