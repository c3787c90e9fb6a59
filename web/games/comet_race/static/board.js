// The board as it stands: a drawing of its map, or without a map a tile for each kind of cell.
import { plots } from "/page/comet-race/words.js";
import { _ } from "/static/i18n.js";
import { store } from "/static/store.js";
import { html, useLayoutEffect, useRef, useState } from "/static/vendor/htm-preact.js";
import { Tile, Token, lookOf, markOf, picture } from "./pieces.js";

const PITCH = 180; // the distance between cells that the sizes here suit
const PLOT = 88; // half the side of a shop's building, roof included
const FINGER = 24; // a tap within this many pixels of a lit cell is for that cell

const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

function linksOf(cells) {
  const byId = new Map(cells.map((cell) => [cell.id, cell]));
  return cells.flatMap((cell) => cell.links.filter((id) => byId.has(id)).map((id) => [cell, byId.get(id)]));
}

export const Roads = ({ cells, width }) =>
  html`<path class="roads" stroke-width=${width} d=${linksOf(cells).map(([a, b]) => `M${a.x} ${a.y}L${b.x} ${b.y}`).join("")} />`;

/** Where a tap fell in the units of the drawing, and a search for the nearest cell within some pixels of it. */
export function tapped(event) {
  const matrix = event.currentTarget.getScreenCTM();
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix.inverse());
  const nearest = (cells, pixels) =>
    cells.filter((cell) => distance(cell, point) * matrix.a <= pixels).sort((a, b) => distance(a, point) - distance(b, point))[0];
  return { point, nearest };
}

const photoOf = (board) => `/page/boards/photo.jpg?name=${encodeURIComponent(board.name)}&photo=${board.photo ?? ""}`;

const Ruin = () => html`<path class="rubble" d="M-70 62-52 6-26 30-4-14 22 26 46 0 70 62Z" /><path class="cross" d="M-34-52 34 16M34-52-34 16" />`;

function Shop({ shop, view }) {
  const crates = view.shops[shop];
  if (view.ruins.includes(shop)) return html`<${Ruin} />`;
  return html`<path class="wall" d="M-74-40H74V74H-74Z" /><path class="roof" d="M-86-40-62-74H62L86-40Z" />
    ${crates > 0 && picture("crate", `translate(${crates > 1 ? -32 : 0} 16) scale(1.1)`)} ${crates > 1 && html`<text x="42" y="18">${crates}</text>`}`;
}

function Cell({ cell, view, lit, ownPlot }) {
  const crates = view.shops[cell.kind];
  const ruined = view.ruins.includes(cell.kind);
  return html`${lit && html`<rect class="halo" x="-96" y="-96" width="192" height="192" rx="44" />`}
    <rect class="face" x="-72" y="-72" width="144" height="144" rx="28" />
    <g opacity=${ruined ? 0.3 : 1}>${picture(cell.kind, "scale(1.2)")}</g>
    ${!ownPlot && ruined && html`<${Ruin} />`}
    ${!ownPlot && crates > 0 && html`<rect class="badge" x="14" y="-98" width="84" height="84" rx="12" /><text x="56" y="-54">${crates}</text>`}`;
}

function Tokens({ view, turn, zoom }) {
  const racing = view.players.flatMap((player, seat) => (player.racing ? [{ seat, at: player.cell }] : []));
  return racing.map(({ seat, at }) => {
    const { x, y } = view.board.cells.find((cell) => cell.id === at);
    const crowd = racing.filter((other) => other.at === at).map((other) => other.seat);
    const angle = Math.PI * (1 + (2 * crowd.indexOf(seat)) / crowd.length);
    const out = crowd.length > 1 ? (34 + 7 * crowd.length) * zoom : 0;
    const transform = `translate(${x + out * Math.cos(angle)}px, ${y + out * Math.sin(angle)}px) scale(${zoom * (out ? 0.8 : 1)})`;
    return html`<g key=${seat} class="pawn seat-${seat} ${seat === turn ? "on-turn" : ""}" style=${{ transform }}><circle r="64" /><text y="3">${markOf(seat)}</text></g>`;
  });
}

/** The map with its shops and tokens. `lit` are the ids of the cells to choose from, and `struck` the shops that a comet has just hit. */
export function Drawing({ view, turn = view.turn, lit = [], struck = [], onCell }) {
  const { cells, size, name } = view.board;
  const [large, setLarge] = useState(false);
  const pan = useRef();
  useLayoutEffect(() => {
    if (large) pan.current.querySelector(".on-turn")?.scrollIntoView({ block: "center", inline: "center" });
  }, [large, turn]);
  const lengths = linksOf(cells).map((pair) => distance(...pair)).sort((a, b) => a - b);
  const zoom = (lengths[lengths.length >> 1] || size[0] / 12) / PITCH;
  const shops = plots[name] ?? {};
  const [xs, ys] = [0, 1].map((axis) => [...cells.map((cell) => [cell.x, cell.y]), ...Object.values(shops)].map((spot) => spot[axis]));
  const [left, top] = [xs, ys].map((values) => Math.min(...values) - 110 * zoom);
  const frame = [left, top, Math.max(...xs) + 110 * zoom - left, Math.max(...ys) + 110 * zoom - top];
  const at = (x, y) => `translate(${x} ${y}) scale(${zoom})`;
  const tap = (event) => {
    const { point, nearest } = tapped(event);
    const isUnder = ([x, y]) => Math.max(Math.abs(x - point.x), Math.abs(y - point.y)) <= PLOT * zoom;
    const shop = Object.keys(shops).find((kind) => isUnder(shops[kind]));
    const meant = shop ? cells.filter(({ kind }) => kind === shop) : cells;
    const within = shop ? Infinity : FINGER;
    const cell = nearest(meant.filter(({ id }) => lit.includes(id)), within) ?? nearest(meant, within);
    if (cell) onCell?.(cell.id, cell.kind);
  };
  const drawCells = (shining) =>
    cells.map(
      (cell) => lit.includes(cell.id) === shining && html`<g class="${lookOf(cell.kind)} ${shining ? "lit" : ""}" data-cell=${cell.id} transform=${at(cell.x, cell.y)}>
        <${Cell} cell=${cell} view=${view} lit=${shining} ownPlot=${cell.kind in shops} />
      </g>`,
    );
  const blasts = struck.flatMap((shop) => (shops[shop] ? [shops[shop]] : cells.filter((cell) => cell.kind === shop).map((cell) => [cell.x, cell.y])));
  return html`<div class="town">
    <div class="pan" ref=${pan} tabindex=${large ? 0 : null}>
      <svg class=${large ? "large" : ""} viewBox=${frame.join(" ")} role=${onCell ? "button" : "img"} aria-label=${_("Board")} onClick=${tap}>
        ${!plots[name] && store.about.joined && html`<image href=${photoOf(view.board)} width=${size[0]} height=${size[1]} onError=${(event) => (event.target.style.display = "none")} />`}
        <${Roads} cells=${cells} width=${44 * zoom} />
        ${Object.entries(shops).map(([shop, spot]) => html`<g class="plot ${lookOf(shop)}" data-shop=${shop} transform=${at(...spot)}><${Shop} shop=${shop} view=${view} /></g>`)}
        ${drawCells(false)} ${lit.length > 0 && html`<rect class="veil" x=${left - size[0]} y=${top - size[1]} width=${4 * size[0]} height=${4 * size[1]} />`} ${drawCells(true)}
        <${Tokens} view=${view} turn=${turn} zoom=${zoom} />
        ${blasts.map((spot) => html`<g transform=${at(...spot)}><circle class="blast" r="150" /></g>`)}
      </svg>
    </div>
    ${onCell && html`<button class="zoom" aria-label=${large ? _("Zoom out") : _("Zoom in")} onClick=${() => setLarge(!large)}>${large ? "−" : "+"}</button>`}
  </div>`;
}

export function Tiles({ view, kinds, onCell, children }) {
  return html`<div class="tiles">
    ${kinds.map(
      (kind) => html`<${Tile} kind=${kind} view=${view} data-cell=${kind} onClick=${() => onCell?.(kind, kind)}>
        <span class="crowd">${view.players.map((player, seat) => !view.keeper && player.racing && player.cell === kind && html`<${Token} seat=${seat} />`)}</span>
      <//>`,
    )}
    ${children}
  </div>`;
}
