// Pieces that every screen and every game uses.
import { change, trying, undo, useFetched } from "./api.js";
import { useBack } from "./back.js";
import { _, listed } from "./i18n.js";
import { script } from "./loading.js";
import { closeSheet, nameOf, openSheet, remember, shortNameOf, store, update } from "./store.js";
import { reaction } from "./taps.js";
import { html, useLayoutEffect, useRef, useState } from "./vendor/htm-preact.js";

/** How many letters of a name fit above its score. */
const nameRoom = () => (innerWidth < 480 ? 8 : 14);

export function Toast() {
  if (!store.toast) return null;
  return html`<p class="note toast ${store.toast.kind}" role="alert" onClick=${() => update({ toast: null })}>${store.toast.text}</p>`;
}

/** What has happened at the table since the sheet was opened. */
function Meanwhile() {
  const { sheet, table } = store;
  const { news } = table.view.table;
  if (!sheet || sheet.outlastsGame || sheet.seq === table.seq || store.sending || !news.length) return null;
  return html`<p class="meanwhile" role="status">${_("Meanwhile: {news}", { news: news.join(" · ") })}</p>`;
}

/** A modal panel that rises from the bottom, where the thumb is. Its title, any error and `footer` never scroll away. */
export function Sheet({ title, onClose = closeSheet, footer, children }) {
  const dialog = useRef();
  const [openedAt] = useState(performance.now());
  useLayoutEffect(() => dialog.current.showModal(), []);
  useBack(onClose);
  const cancel = (event) => {
    event.preventDefault();
    onClose();
  };
  const tapOutside = (event) => {
    if (event.target === dialog.current && performance.now() - openedAt > reaction.doubleTap) onClose();
  };
  return html`<dialog ref=${dialog} aria-label=${title} onCancel=${cancel} onClick=${tapOutside}>
    <div class="sheet-head">
      <div class="spread"><h2>${title}</h2><button class="quiet" aria-label=${_("Close")} onClick=${onClose}>✕</button></div>
      <${Meanwhile} /><${Toast} />
    </div>
    <div class="sheet">${children}</div>
    ${footer && html`<div class="sheet-foot">${footer}</div>`}
  </dialog>`;
}

/** Asks before `act` is done. A refusal is shown, and leaves the question open. */
export function confirmSheet(question, yesLabel, act) {
  const agree = trying(async () => {
    await act();
    if (store.sheet?.draw === Confirm) closeSheet();
  });
  function Confirm() {
    const buttons = html`<div class="row">
      <button onClick=${closeSheet}>${_("No")}</button>
      <button class="main" onClick=${agree}>${yesLabel}</button>
    </div>`;
    return html`<${Sheet} title=${yesLabel} footer=${buttons}><p>${question}</p><//>`;
  }
  openSheet(Confirm);
}

function Invite() {
  const [invite] = useFetched("/page/invite");
  return html`<${Sheet} title=${_("Invite a phone")}>
    ${invite?.qr && html`<img class="qr" src=${invite.qr} alt=${_("QR code that joins this table")} />`}
    ${invite && html`<p class="centred">${invite.address}<br />${_("Table code")}: <b>${invite.code}</b></p>`}
  <//>`;
}

export const openInvite = () => openSheet(Invite, { outlastsGame: true });

function PlayersOnceLoaded({ table }) {
  const PlayersSheet = script("./screens/players.js")?.default;
  return PlayersSheet && html`<${PlayersSheet} table=${table} />`;
}

export const openPlayers = () => openSheet(PlayersOnceLoaded);

/** One of a few values, side by side. `choices` are pairs of a value and its label. */
export function Segments({ label, choices, value, onChange }) {
  return html`<div class="field" role="group" aria-label=${label}>
    <span>${label}</span>
    <div class="row fit">
      ${choices.map(([choice, text]) => html`<button type="button" aria-pressed=${String(choice === value)} onClick=${() => onChange(choice)}>${text}</button>`)}
    </div>
  </div>`;
}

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
        <span class="name" title=${player.name}><span class="mark">${mark}</span>${shortNameOf(seat, nameRoom())}</span><strong>${player.score}</strong>${detail(seat)}
      </li>`;
    })}
  </ul>`;
}

export const News = ({ table }) => html`<p class="news" role="status">${table.view.table.news.join(" · ")}</p>`;

const answerQuestion = trying((question, choice) => change("/api/answers", { question, choice }));

/** The oldest open question that this phone has not put off, or else a button that brings them back. */
export function Questions({ table }) {
  const { questions } = table;
  if (!questions.length) return null;
  const asked = questions.find(({ id }) => !store.putOff.includes(id));
  if (!asked) {
    return html`<button class="ask questions" onClick=${() => update({ putOff: [] })}>? ${_("Questions")} (${questions.length})</button>`;
  }
  const illegal = asked.kind === "illegal";
  return html`<section class="note question ${illegal ? "bad" : "ask"}" role="alert" key=${asked.id}>
    <div class="spread">
      <p>
        <b>${illegal && "✗ "}${asked.text.replaceAll(" · ", "\n")}</b>
        ${questions.length > 1 && html` <small>${questions.indexOf(asked) + 1}/${questions.length}</small>`}
      </p>
      <button class="quiet" onClick=${() => update({ putOff: [...store.putOff, asked.id] })}>${asked.choices.length ? _("Later") : _("OK")}</button>
    </div>
    <div class="chips">${asked.choices.map((label, choice) => html`<button onClick=${() => answerQuestion(asked.id, choice)}>${label}</button>`)}</div>
  </section>`;
}

/** What to do now, for a first game. */
export function Guide({ children }) {
  if (!store.guide) return null;
  return html`<aside class="note guide" aria-label=${_("Guide")}>
    ${children}<button class="quiet" onClick=${() => remember("guideHiddenIn", store.table.view.table.id)}>${_("Hide the guide")}</button>
  </aside>`;
}

export const UndoButton = ({ table }) => html`<button disabled=${!table.view.table.moves} onClick=${() => undo()}>↶ ${_("Undo")}</button>`;

/** Posts something that puts another game on the table, and asks first if one is running there. */
export const takeTable = trying(async (path, body = {}) => {
  const send = async (pausing) => {
    await change(path, { ...body, pausing });
    location.hash = "";
  };
  try {
    await send(null);
  } catch (refused) {
    if (refused.code !== "game_running") throw refused;
    const running = store.table.view.table.id;
    const names = listed(store.table.players.map((player) => player.name));
    confirmSheet(`${names}: ${refused.message}`, _("Pause it"), () => send(running));
  }
});

export const rematch = (id) => takeTable(`/page/games/${id}/again`);

export function Winners({ table }) {
  if (!table.over) return null;
  const names = listed(table.winners.map(nameOf));
  const { id, provisional } = table.view.table;
  return html`<section class="winners ${provisional ? "provisional" : ""}">
    <h2>${provisional ? _("Provisional: {names}", { names }) : `★ ${_("{names} won", { names })}`}</h2>
    ${provisional && html`<p>${_("An open question could still change the score.")}</p>`}
    <div class="row">
      <a class="button" href="#new">${_("New game")}</a>
      <button class=${provisional ? "" : "main"} onClick=${() => rematch(id)}>${_("Rematch")}</button>
    </div>
  </section>`;
}
