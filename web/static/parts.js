// Pieces that every screen and every game uses.
import { change, trying, undo } from "./api.js";
import { _, listed } from "./i18n.js";
import { closeSheet, nameOf, remember, store } from "./store.js";
import { html, useLayoutEffect, useRef } from "./vendor/htm-preact.js";

/** A modal panel that rises from the bottom, where the thumb is. */
export function Sheet({ title, onClose = closeSheet, children }) {
  const dialog = useRef();
  useLayoutEffect(() => dialog.current.showModal(), []);
  const outside = (event) => event.target === dialog.current && onClose();
  return html`<dialog ref=${dialog} aria-label=${title} onCancel=${(event) => (event.preventDefault(), onClose())} onClick=${outside}>
    <div class="sheet">
      <div class="spread"><h2>${title}</h2><button class="quiet" aria-label=${_("Close")} onClick=${onClose}>✕</button></div>
      ${store.toast && html`<p class="note bad" role="alert">${store.toast}</p>`} ${children}
    </div>
  </dialog>`;
}

/** One of a few values, side by side. `choices` are pairs of a value and its label. */
export function Segments({ label, choices, value, onChange }) {
  return html`<div class="field" role="group" aria-label=${label}>
    <span>${label}</span>
    <div class="row">
      ${choices.map(([choice, text]) => html`<button type="button" aria-pressed=${String(choice === value)} onClick=${() => onChange(choice)}>${text}</button>`)}
    </div>
  </div>`;
}

export const seats = () => store.table.players.map((player, seat) => [seat, player.name]);

export function Switch({ label, value, onChange }) {
  return html`<label class="switch">
    <input type="checkbox" checked=${Boolean(value)} onChange=${(event) => onChange(event.target.checked)} />${label}
  </label>`;
}

export function Stepper({ label, value, most, onChange }) {
  return html`<div class="stepper" role="group" aria-label=${label}>
    <span>${label}</span>
    <button type="button" aria-label=${_("Fewer")} disabled=${value <= 0} onClick=${() => onChange(value - 1)}>−</button>
    <output>${value}</output>
    <button type="button" aria-label=${_("More")} disabled=${value >= most} onClick=${() => onChange(value + 1)}>+</button>
  </div>`;
}

export function FileButton({ label, accept, onFile }) {
  const chosen = trying(async ({ target }) => {
    const [file] = target.files;
    try {
      if (file) await onFile(file);
    } finally {
      target.value = "";
    }
  });
  return html`<label class="button">${label}<input class="unseen" type="file" accept=${accept} onChange=${chosen} /></label>`;
}

// Naming these two makes iOS turn HEIC into JPEG.
export const PhotoButton = (props) => html`<${FileButton} accept="image/jpeg,image/png" ...${props} />`;

/** Everyone's name and score. `detail` gives a game's own lines for a seat. */
export function Players({ table, detail = () => null }) {
  return html`<ul class="players">
    ${table.players.map((player, seat) => {
      const mark = table.winners.includes(seat) ? "★ " : seat === table.turn ? "▶ " : "";
      return html`<li class="seat-${seat}" aria-current=${String(Boolean(mark))}>
        <span class="name">${mark}${player.name}</span><strong>${player.score}</strong>${detail(seat)}
      </li>`;
    })}
  </ul>`;
}

export const News = ({ table }) => html`<p class="news" role="status">${table.view.table.news.join(" · ")}</p>`;

/** The camera's question or refusal. `onFix` opens its draft. */
export function Prompt({ table, onFix }) {
  const { prompt } = table.view.table;
  if (!prompt) return null;
  const answer = trying((choice) => change("/page/answer", { id: prompt.id, choice }));
  return html`<section class="note ${prompt.kind === "refusal" ? "bad" : "ask"}" role="alert">
    <p><b>${prompt.kind === "refusal" ? "✗" : "?"} ${prompt.text}</b></p>
    ${prompt.picture && store.about.joined && html`<img src="/page/prompt.jpg?${prompt.id}" alt=${_("What the camera saw")} />`}
    <div class="row">
      ${prompt.choices.map((label, index) => html`<button onClick=${() => answer(index)}>${label}</button>`)}
      ${prompt.draft && onFix && html`<button onClick=${() => onFix(prompt.draft)}>${prompt.draft_label ?? _("Fix")}</button>`}
    </div>
  </section>`;
}

/** What to do now, for a first game. */
export function Guide({ children }) {
  if (!store.guide) return null;
  return html`<aside class="note guide" aria-label=${_("Guide")}>
    ${children}<button class="quiet" onClick=${() => remember("guide", false)}>${_("Hide the guide")}</button>
  </aside>`;
}

export const UndoButton = ({ table }) => html`<button disabled=${!table.view.table.moves} onClick=${() => undo()}>↶ ${_("Undo")}</button>`;

export const rematch = trying(async (id) => {
  await change(`/page/games/${id}/again`);
  location.hash = "";
});

export function Winners({ table }) {
  if (!table.over) return null;
  return html`<section class="winners">
    <h2>★ ${_("{names} won", { names: listed(table.winners.map(nameOf)) })}</h2>
    <div class="row">
      <a class="button" href="#new">${_("New game")}</a>
      <button class="main" onClick=${() => rematch(table.view.table.id)}>${_("Rematch")}</button>
    </div>
  </section>`;
}
