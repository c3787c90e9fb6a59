// The frame of the page: header, the screen that the address names, and the tabs.
//
// A game has `index.js` and `style.css` in `web/games/NAME/static`. The script exports the components `Play`, `Score`, `Help`
// and `Big` (for a TV), which are given `table`. `Help` is also shown with no table, as null. It may export `finish(table)`,
// if Finish now has more to ask than whether the table is sure.
import { joinTable, signIn } from "./api.js";
import { _ } from "./i18n.js";
import { goLive } from "./live.js";
import { gameScript, script, styleAs } from "./loading.js";
import { Players, Segments, Sheet, Toast, openPlayers } from "./parts.js";
import { canSpeak, wakeVoice } from "./speech.js";
import { store, titleOf, toast, update, useStore } from "./store.js";
import { guardTaps } from "./taps.js";
import { html, render, useEffect, useState } from "./vendor/htm-preact.js";

const SCREENS = { more: "more", panel: "panel", history: "history", camera: "camera", owner: "owner", new: "new_game" };
const RETRY = 2000;

function HelpScreen({ table }) {
  const [game, setGame] = useState(table.game ?? store.about.games[0].id);
  const Help = gameScript(game)?.Help;
  styleAs(game);
  const playing = game === table.game && !table.view.table.read_only;
  const choices = store.about.games.map(({ id, title }) => [id, title]);
  return html`${choices.length > 1 && html`<${Segments} label=${_("Game")} choices=${choices} value=${game} onChange=${setGame} />`}
  ${Help && html`<${Help} table=${playing ? table : null} />`}`;
}

function ReadOnly({ table }) {
  return html`<${Players} table=${table} />
    <p class="note">${_("This game no longer fits the rules, so it can be looked at but not changed")}</p>
    <a class="button" href="#history/${table.view.table.id}">${_("Move by move")}</a>
    <a class="button main" href="#new">${_("New game")}</a>`;
}

/** A screen that a game adds to the menu. */
const addedScreen = (route) => store.about.screens.find((screen) => screen.route === route);

/** The script of a screen that is not a game's table, score sheet or help. */
function screenPath(route) {
  if (Object.keys(SCREENS).includes(route)) return `./screens/${SCREENS[route]}.js`;
  return addedScreen(route)?.script;
}

function Screen({ route, argument, table }) {
  if (route === "help") return html`<${HelpScreen} table=${table} />`;
  styleAs(addedScreen(route)?.game ?? table.game);
  const path = screenPath(route) ?? (table.game ? null : screenPath("new"));
  if (path) {
    const Loaded = script(path)?.default;
    return Loaded && html`<${Loaded} table=${table} argument=${argument} />`;
  }
  if (table.view.table.read_only) return html`<${ReadOnly} table=${table} />`;
  const Part = gameScript(table.game)?.[{ score: "Score", tv: "Big" }[route] ?? "Play"];
  return Part && html`<${Part} table=${table} key=${table.view.table.id} />`;
}

function Gate({ gate }) {
  const label = gate.kind === "code" ? _("Table code") : _("Owner's PIN");
  const submit = (event) => {
    event.preventDefault();
    gate.submit(event.target.secret.value.normalize("NFKC").replace(/[^!-~]/g, ""));
    event.target.reset();
  };
  return html`<${Sheet} title=${label} onClose=${gate.cancel}>
    <form onSubmit=${submit}>
      ${gate.kind === "code" && html`<p>${_("Scan the QR code on the panel, or type the code beside it.")}</p>`}
      ${gate.wrong && html`<p class="note bad" role="alert">${gate.wrong}</p>`}
      <input name="secret" aria-label=${label} type=${gate.kind === "pin" ? "password" : "text"} inputmode="numeric" autocomplete="off" autofocus required />
      <button class="main">${_("OK")}</button>
    </form>
  <//>`;
}

function Header({ table, route }) {
  const { party, read_only: readOnly } = table.view.table;
  const playing = table.game && !readOnly;
  return html`<header>
    <h1><a href="#">${table.game ? titleOf(table.game) : "Table Companion"}${party.table_name && html`<small>${party.table_name}</small>`}</a></h1>
    ${canSpeak && store.speak && !store.voiceReady && html`<button class="quiet">${_("Tap for voice")}</button>`}
    ${route !== "tv" && !store.about.joined && html`<button onClick=${joinTable}>${_("Join")}</button>`}
    ${route !== "tv" && store.about.joined && playing && html`<button class="quiet" onClick=${openPlayers}>${_("Players")}</button>`}
  </header>`;
}

function Tabs({ route }) {
  const tabs = [
    ["", "♠\uFE0E", _("Table")],
    ["score", "Σ", _("Score")],
    ["help", "?", _("Help")],
    ["panel", "▭", _("Panel")],
    ["more", "≡", _("Menu")],
  ];
  const current = tabs.some(([name]) => name === route) ? route : "more";
  return html`<nav>
    ${tabs
      .filter(([name]) => name !== "panel" || store.about.panel)
      .map(([name, sign, label]) => html`<a href="#${name}" aria-current=${name === current ? "page" : "false"}><b aria-hidden="true">${sign}</b>${label}</a>`)}
  </nav>`;
}

function paintSeats(main, colours = []) {
  main?.removeAttribute("style");
  colours.forEach((colour, seat) => main?.style.setProperty(`--seat-${seat}`, `var(--colour-${colour})`));
}

function App() {
  useStore();
  const { table, about, sheet, gate } = store;
  const [route, argument] = location.hash.slice(1).split("/");
  useEffect(() => {
    document.documentElement.dataset.route = route;
  });
  if (!table || !about) return html`<p class="centred hint waiting">${_("Catching up with the table…")}</p>`;
  const cameraWork = table.view.table.camera_work;
  const live = table.game && !screenPath(route) && route !== "help";
  return html`<${Header} table=${table} route=${route} />
    <main data-live=${live ? "yes" : undefined} ref=${(main) => paintSeats(main, route === "history" ? [] : table.view.table.colours)}>
      ${store.behind && html`<p class="note bad behind" role="alert">⟳ ${_("Catching up with the table…")}</p>`}
      ${cameraWork && route !== "camera" && html`<a class="note ask" href="#camera">${cameraWork}</a>`}
      <${Screen} route=${route} argument=${argument} table=${table} />
      ${!sheet && html`<${Toast} />`}
      ${sheet && html`<${sheet.draw} table=${table} />`}
      ${gate && html`<${Gate} gate=${gate} key=${gate.outcome} />`}
    </main>
    ${route !== "tv" && html`<${Tabs} route=${route} />`}`;
}

async function introduce() {
  try {
    const response = await fetch("/page/about");
    if (!response.ok) throw new Error(response.statusText);
    update({ about: await response.json() });
  } catch {
    setTimeout(introduce, RETRY);
  }
}

addEventListener("hashchange", () => {
  update({ sheet: null, toast: null });
  scrollTo(0, 0);
});
addEventListener("click", wakeVoice);
if (location.hash === "#wrong-code") {
  history.replaceState(null, "", "/");
  signIn("code", _("The code in that link is wrong or out of date"));
}
introduce();
goLive();
const page = document.getElementById("page");
guardTaps(page, () => toast(_("The table had just changed. Look, and tap again"), "ask"));
render(html`<${App} />`, page);
