// The table: the players, the board and the news, on a phone or on a TV.
import { cardNames, places } from "/page/comet-race/words.js";
import { move } from "/static/api.js";
import { _, listed } from "/static/i18n.js";
import { Guide, Questions, Sheet, Winners } from "/static/parts.js";
import { closeSheet, nameOf, openSheet } from "/static/store.js";
import { html } from "/static/vendor/htm-preact.js";
import { Actions, choosesOnTiles, settle } from "./actions.js";
import { Drawing, Tiles } from "./board.js";
import { Sky, useComets } from "./comet.js";
import { compose, correct } from "./compose.js";
import { stepsNow } from "./guide.js";
import { KeeperActions } from "./keeper.js";
import { Icon, placeName, stockOf } from "./pieces.js";
import { Totals } from "./score.js";
import { Happenings, Standings } from "./standings.js";

/** Without a map, the cells beside the shops that can change a score. The rest are one tap further. */
const SCORING_CELLS = ["supermarket", "shop_blast", "lose_crate"];

/** The choice, if any, that a tap on a cell makes: the cell itself, or its shop. */
function choiceAt({ buttons: { step } }, id, kind) {
  return step?.choices.find(({ word, place }) => place && word === (step.kind === "shop" ? kind : id));
}

const litCells = (table) => table.view.board.cells.filter(({ id, kind }) => choiceAt(table, id, kind)).map(({ id }) => id);

function CellSheet({ table, id, kind }) {
  const { view } = table;
  const { effect, row } = places[kind];
  const name = placeName(kind);
  const here = view.players.flatMap((player, seat) => (player.racing && player.cell === id ? [nameOf(seat)] : []));
  const outOfReach = view.board.mapped && view.waiting?.reach && !view.waiting.reach.includes(id);
  const ruined = view.ruins.includes(kind);
  const make = async (seat, words) => {
    if (await move(seat, words)) closeSheet();
  };
  return html`<${Sheet} title=${id === kind ? name : _("{kind} ({cell})", { kind: name, cell: id })}>
    <p class="about"><${Icon} kind=${kind} />${row ? stockOf(view, kind) : (effect ?? _("Nothing happens here"))}</p>
    ${here.length > 0 && html`<p>${_("Standing here: {names}", { names: listed(here) })}</p>`}
    ${outOfReach &&
    html`<p class="note">${_("The roll does not reach this cell.")}</p>
      <button onClick=${() => make(view.waiting.seat, `stand go ${id}`)}>${_("Move here anyway")}</button>`}
    ${row && html`<button onClick=${() => make(0, `set ruin ${kind} ${ruined ? "no" : "yes"}`)}>${ruined ? _("No, it still stands") : _("No, it is destroyed")}</button>`}
    ${row && !view.keeper && html`<button onClick=${() => correct("shop", kind)}>${_("Correct the crates")}</button>`}
    ${view.board.mapped && html`<button onClick=${() => correct("cell", id)}>${_("Correct the kind of cell")}</button>`}
  <//>`;
}

const explainCell = (id, kind) => openSheet(({ table }) => html`<${CellSheet} table=${table} id=${id} kind=${kind} />`);

function Facts({ table }) {
  const { round, prize, shops, ruins, coming, exposed, keeper } = table.view;
  const stock = keeper
    ? _("Shops standing: {count}", { count: Object.keys(shops).length - ruins.length })
    : _("Crates left: {count}", { count: Object.values(shops).reduce((sum, crates) => sum + crates) });
  const facts = [
    prize ? `${_("Final race")}: ${placeName(prize)}` : round > 0 && _("Round {number}", { number: round }),
    !prize && stock,
    keeper && ruins.length > 0 && _("Last comet: {shop}", { shop: placeName(ruins.at(-1)) }),
    coming.length > 0 && _("Next to fall: {shops}", { shops: listed(coming.map(placeName)) }),
    exposed && _("Top of the pile: {card}", { card: cardNames[exposed] }),
  ];
  return html`<p class="facts">${facts.filter(Boolean).join(" · ")}</p>`;
}

function OtherCells({ table, shown }) {
  const { waiting, step } = table.buttons;
  const only = step?.choices.map(({ word }) => word).filter((word) => !shown.includes(word)) ?? [];
  const open = () => compose(_("Another cell"), step.words, { seat: waiting.seat, only });
  return html`<button class="tile" disabled=${!choosesOnTiles(table) || !only.length} onClick=${open}>${_("Another cell")}</button>`;
}

function Board({ table, struck, onCell }) {
  const { view, buttons } = table;
  if (view.board.mapped) return html`<${Drawing} view=${view} turn=${buttons.turn} lit=${litCells(table)} struck=${struck ?? []} onCell=${onCell} />`;
  const kinds = [...Object.keys(view.shops), ...(view.keeper ? [] : SCORING_CELLS)];
  return html`<${Tiles} view=${view} kinds=${kinds} onCell=${onCell}>${onCell && !view.keeper && html`<${OtherCells} table=${table} shown=${kinds} />`}<//>`;
}

export function Play({ table }) {
  const { view } = table;
  const struck = useComets(table);
  const onCell = (id, kind) => {
    const choice = choiceAt(table, id, kind);
    if (choice) settle(table.buttons, choice);
    else explainCell(id, kind);
  };
  const guide = stepsNow(table);
  const [trouble] = view.table.problems;
  const counted = !view.keeper || table.over || table.players.some(({ score }) => score);
  const needsBoard = !table.over && (view.board.mapped || !["first_roll", "won", "racer"].includes(view.waiting.for));
  return html`<div class="race">
      ${counted && html`<${Standings} table=${table} />`}
      <${Questions} table=${table} /><${Winners} table=${table} />
      <${Happenings} table=${table}><${Facts} table=${table} /><//>
      ${needsBoard && html`<${Board} table=${table} struck=${struck} onCell=${onCell} />`}
      <${view.keeper ? KeeperActions : Actions} table=${table} />
    </div>
    ${guide.length > 0 && html`<${Guide}>${guide.map((step) => html`<p>${step}</p>`)}<//>`}
    ${trouble && html`<a class="hint trouble" href="#more">! ${trouble}</a>`}
    <${Sky} struck=${struck} />`;
}

export function Big({ table }) {
  const struck = useComets(table);
  const asked = table.questions[0];
  return html`<div class="arena">
      <div><${Board} table=${table} struck=${struck} /><${Facts} table=${table} /></div>
      <div>
        <${Standings} table=${table} />
        <h2 class="centred">${table.over ? `★ ${_("{names} won", { names: listed(table.winners.map(nameOf)) })}` : table.buttons.prompt}</h2>
        ${asked && html`<p class="note ask">${asked.text}</p>`}
        <${Happenings} table=${table} />
        ${table.over && html`<${Totals} table=${table} />`}
      </div>
    </div>
    <${Sky} struck=${struck} />`;
}
