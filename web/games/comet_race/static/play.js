// The table: the players, the board and the news, on a phone or on a TV.
import { cardNames, places } from "/page/comet-race/words.js";
import { move, useFetched } from "/static/api.js";
import { _, listed } from "/static/i18n.js";
import { Guide, Prompt, Sheet, Winners } from "/static/parts.js";
import { closeSheet, nameOf, openSheet } from "/static/store.js";
import { html } from "/static/vendor/htm-preact.js";
import { Board } from "./board.js";
import { Sky, useComets } from "./comet.js";
import { compose, correct } from "./compose.js";
import { stepsNow } from "./guide.js";
import { Icon, stockOf } from "./pieces.js";
import { Totals } from "./score.js";
import { Happenings, Standings } from "./standings.js";
import { Actions, settle } from "./turn.js";

const useNow = (table) => useFetched("/page/comet-race/now", table.seq)[0];

/** The choice, if any, that a tap on a cell makes: the cell itself, or its shop. */
const choiceAt = (now, table, id, kind) => now?.seq === table.seq && now.step?.choices.find(({ word, place }) => place && word === (now.step.kind === "shop" ? kind : id));
const litCells = (now, table) => (table.view.board.cells ?? []).filter(({ id, kind }) => choiceAt(now, table, id, kind)).map(({ id }) => id);

function CellSheet({ table, id, kind }) {
  const { view } = table;
  const { name, effect, row } = places[kind];
  const here = view.players.flatMap((player, seat) => (player.racing && player.cell === id ? [nameOf(seat)] : []));
  const walking = view.board.mapped && view.waiting?.reach && !view.waiting.reach.includes(id);
  return html`<${Sheet} title=${id === kind ? name : _("{kind} ({cell})", { kind: name, cell: id })}>
    <p class="about"><${Icon} kind=${kind} />${row ? stockOf(view, kind) : (effect ?? _("Nothing happens here"))}</p>
    ${here.length > 0 && html`<p>${_("Standing here: {names}", { names: listed(here) })}</p>`}
    ${walking &&
    html`<p class="note">${_("The roll does not reach this cell.")}</p>
      <button onClick=${async () => (await move(view.waiting.seat, `stand go ${id}`)) && closeSheet()}>${_("Move here anyway")}</button>`}
    <div class="row">
      ${row && html`<button onClick=${() => correct("shop", kind)}>${_("Correct the crates")}</button>`}
      ${view.board.mapped && html`<button onClick=${() => correct("cell", id)}>${_("Correct the kind of cell")}</button>`}
    </div>
  <//>`;
}

function Facts({ table }) {
  const { round, prize, shops, coming, exposed } = table.view;
  const facts = [
    prize ? `${_("Final race")}: ${places[prize].name}` : round > 0 && _("Round {number}", { number: round }),
    !prize && _("Crates left: {count}", { count: Object.values(shops).reduce((sum, crates) => sum + crates) }),
    coming.length > 0 && _("Next to fall: {shops}", { shops: listed(coming.map((shop) => places[shop].name)) }),
    exposed && _("Top of the pile: {card}", { card: cardNames[exposed] }),
    ...table.view.opening.map(([seat, pips]) => pips > 0 && `${nameOf(seat)} ${pips}`),
  ];
  return html`<p class="hint">${facts.filter(Boolean).join(" · ")}</p>`;
}

/** The camera's draft lacks its last words, or has the wrong last one. */
const fix = ({ seat, words }) => compose(_("Correct"), words[0] === "use" ? words.slice(0, 2) : words.slice(0, 1), { seat });

export function Play({ table }) {
  const { view } = table;
  const now = useNow(table);
  const struck = useComets(table);
  const onCell = (id, kind) => {
    const choice = choiceAt(now, table, id, kind);
    if (choice) settle(now, choice);
    else if (now?.seq === table.seq) openSheet(({ table }) => html`<${CellSheet} table=${table} id=${id} kind=${kind} />`);
  };
  const guide = stepsNow(table);
  const [trouble] = view.table.problems;
  return html`<${Standings} table=${table} />
    <${Prompt} table=${table} onFix=${fix} />
    <${Winners} table=${table} />
    <${Happenings} table=${table} />
    ${guide.length > 0 && html`<${Guide}>${guide.map((step) => html`<p>${step}</p>`)}<//>`}
    <${Board} view=${view} lit=${litCells(now, table)} struck=${struck ?? []} onCell=${onCell}><${Facts} table=${table} /><//>
    ${trouble && html`<a class="hint trouble" href="#more">! ${trouble}</a>`}
    <${Actions} table=${table} now=${now} /><${Sky} struck=${struck} />`;
}

export function Big({ table }) {
  const now = useNow(table);
  const struck = useComets(table);
  const { prompt } = table.view.table;
  return html`<div class="arena">
      <div><${Board} view=${table.view} lit=${litCells(now, table)} struck=${struck ?? []}><${Facts} table=${table} /><//></div>
      <div>
        <${Standings} table=${table} />
        <h2 class="centred">${table.over ? `★ ${_("{names} won", { names: listed(table.winners.map(nameOf)) })}` : now?.prompt}</h2>
        ${prompt && html`<p class="note ask">${prompt.text}</p>`}
        <${Happenings} table=${table} />
        ${table.over && html`<${Totals} table=${table} />`}
      </div>
    </div>
    <${Sky} struck=${struck} />`;
}
