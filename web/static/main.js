// The frame of the page: header, the screen that the address names, and the tabs.
//
// A game has `index.js` and `style.css` in `web/games/NAME/static`. The script exports the components `Play`, `Score`, `Help`
// and `Big` (for a TV), which are given `table`. `Help` is also shown with no table, as null.
import { joinTable } from "./api.js";
import { _ } from "./i18n.js";
import { goLive } from "./live.js";
import { Players, Segments, Sheet } from "./parts.js";
import { NewGame } from "./screens/new_game.js";
import { store, titleOf, update, useStore } from "./store.js";
import { html, render, useEffect, useState } from "./vendor/htm-preact.js";

const SCREENS = ["more", "panel", "history", "camera", "owner"];
const loading = new Set();
const screens = {};

function load(name, path, done) {
  if (loading.has(name)) return;
  loading.add(name);
  import(path).then(done, () => loading.delete(name));
}

function gameScript(game) {
  if (!document.querySelector(`link[href$="/${game}/style.css"]`)) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: `/static/games/${game}/style.css` }));
  }
  load(game, `./games/${game}/index.js`, (script) => update({ games: { ...store.games, [game]: script } }));
  return store.games[game];
}

function HelpScreen({ table }) {
  const [game, setGame] = useState(table.game ?? store.about.games[0].id);
  const Help = gameScript(game)?.Help;
  const playing = game === table.game && !table.view.table.read_only;
  const choices = store.about.games.map(({ id, title }) => [id, title]);
  return html`${choices.length > 1 && html`<${Segments} label=${_("Game")} choices=${choices} value=${game} onChange=${setGame} />`}
  ${Help && html`<${Help} table=${playing ? table : null} />`}`;
}

function Screen({ route, argument, table }) {
  const path = SCREENS.includes(route) ? `./screens/${route}.js` : store.about.screens.find((screen) => screen.route === route)?.script;
  if (path) {
    load(route, path, (script) => ((screens[route] = script.default), update({})));
    return screens[route] && html`<${screens[route]} table=${table} argument=${argument} />`;
  }
  if (route === "help") return html`<${HelpScreen} table=${table} />`;
  if (route === "new" || !table.game) return html`<${NewGame} table=${table} />`;
  if (table.view.table.read_only) {
    return html`<${Players} table=${table} />
      <p class="note">${_("This game no longer fits the rules, so it can be looked at but not changed")}</p>
      <a class="button" href="#history/${table.view.table.id}">${_("Move by move")}</a>
      <a class="button main" href="#new">${_("New game")}</a>`;
  }
  const part = gameScript(table.game)?.[{ score: "Score", tv: "Big" }[route] ?? "Play"];
  return part && html`<${part} table=${table} key=${table.view.table.id} />`;
}

function Gate({ gate }) {
  const label = gate.kind === "code" ? _("Table code") : _("Owner's PIN");
  const submit = (event) => (event.preventDefault(), gate.done(event.target.secret.value.normalize("NFKC").replace(/[^!-~]/g, "")));
  return html`<${Sheet} title=${label} onClose=${() => gate.done(null)}>
    <form onSubmit=${submit}>
      ${gate.kind === "code" && html`<p>${_("Scan the QR code on the panel, or type the code beside it.")}</p>`}
      ${gate.wrong && html`<p class="note bad" role="alert">${gate.wrong}</p>`}
      <input name="secret" aria-label=${label} type=${gate.kind === "pin" ? "password" : "text"} inputmode="numeric" autocomplete="off" autofocus required />
      <button class="main">${_("OK")}</button>
    </form>
  <//>`;
}

function Tabs({ route }) {
  const tabs = [["", "♠\uFE0E", _("Table")], ["score", "Σ", _("Score")], ["help", "?", _("Help")], ["panel", "▭", _("Panel")], ["more", "≡", _("Menu")]];
  const current = tabs.some(([name]) => name === route) ? route : "more";
  return html`<nav>
    ${tabs
      .filter(([name]) => name !== "panel" || store.about.panel)
      .map(([name, sign, label]) => html`<a href="#${name}" aria-current=${name === current ? "page" : "false"}><b aria-hidden="true">${sign}</b>${label}</a>`)}
  </nav>`;
}

function App() {
  useStore();
  const { table, about } = store;
  const [route, argument] = location.hash.slice(1).split("/");
  useEffect(() => {
    document.documentElement.dataset.game = table?.game ?? "";
    document.documentElement.dataset.route = route;
  });
  if (!table || !about) return null;
  return html`<header>
      <h1><a href="#">${table.game ? titleOf(table.game) : "Table Companion"}</a></h1>
      ${!about.joined && route !== "tv" && html`<button onClick=${joinTable}>${_("Join")}</button>`}
    </header>
    <main>
      ${store.behind && html`<p class="note bad behind" role="alert">⟳ ${_("Catching up with the table…")}</p>`}
      <${Screen} route=${route} argument=${argument} table=${table} />
      ${store.toast && !store.sheet && html`<p class="note bad toast" role="alert" onClick=${() => update({ toast: null })}>${store.toast}</p>`}
      ${store.sheet && html`<${store.sheet} table=${table} />`} ${store.gate && html`<${Gate} gate=${store.gate} key=${store.gate} />`}
    </main>
    ${route !== "tv" && html`<${Tabs} route=${route} />`}`;
}

async function introduce() {
  try {
    update({ about: await (await fetch("/page/about")).json() });
  } catch {
    setTimeout(introduce, 2000);
  }
}

addEventListener("hashchange", () => (update({ sheet: null, toast: null }), scrollTo(0, 0)));
introduce();
goLive();
render(html`<${App} />`, document.body.appendChild(document.createElement("div")));
