// The photo with the map over it, to be scrolled, zoomed and tapped. Cells keep their size on the screen.
import { Roads, tapped } from "../board.js";
import { lookOf, picture } from "../pieces.js";
import { _ } from "/static/i18n.js";
import { query } from "./files.js";
import { html, useLayoutEffect, useRef, useState } from "/static/vendor/htm-preact.js";

const ZOOMS = [1, 2, 3, 5];
const MARGIN = 40;

/** `onTap` is given the place on the picture, and a search for the nearest cell. With `follow`, the chosen cell is centred.
 * Children are more buttons for the row under the photo. */
export function Photo({ stored, cells, chosen, follow, onTap, children }) {
  const { name, size } = stored.board;
  const pane = useRef();
  const [level, setLevel] = useState(1);
  const [paneWidth, setPaneWidth] = useState(320);
  const width = paneWidth * ZOOMS[level];
  const unit = size[0] / width;
  const cell = cells.find(({ id }) => id === chosen);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => pane.current && setPaneWidth(pane.current.offsetWidth));
    observer.observe(pane.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (!cell) return;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = pane.current;
    const [x, y] = [cell.x / unit - scrollLeft, cell.y / unit - scrollTop];
    const nearEdge = x < MARGIN || y < MARGIN || x > clientWidth - MARGIN || y > clientHeight - MARGIN;
    if (follow || nearEdge) pane.current.scrollBy(x - clientWidth / 2, y - clientHeight / 2);
  }, [chosen, level, follow]);
  const tap = (event) => {
    const { point, nearest } = tapped(event);
    const within = (value, most) => Math.round(Math.min(Math.max(value, 0), most));
    onTap({ x: within(point.x, size[0]), y: within(point.y, size[1]) }, nearest);
  };
  const troubled = stored.problems.flatMap((problem) => problem.cells);
  return html`<div class="easel ${follow ? "low" : ""}">
    <div class="pane" ref=${pane} tabindex="0" role="group" aria-label=${_("Board")}>
      <svg viewBox="0 0 ${size[0]} ${size[1]}" width=${width} height=${size[1] / unit} role="img" aria-label=${name} onClick=${tap}>
        ${stored.photo && html`<image href=${`/page/boards/photo.jpg?${query(name)}&photo=${stored.photo}`} width=${size[0]} height=${size[1]} />`}
        <g class="casing"><${Roads} cells=${cells} width=${7 * unit} /></g><${Roads} cells=${cells} width=${3.5 * unit} />
        ${cells.map(
          ({ id, kind, x, y }) => html`<g key=${id} class="pin ${lookOf(kind)} ${id === chosen ? "chosen-pin" : ""}" data-cell=${id} transform="translate(${x} ${y}) scale(${unit})">
            ${id === chosen && html`<circle class="ring" r="22" />`}
            <g class="head"><circle r="12" />${kind === "plain" ? html`<text>${id}</text>` : picture(kind, "scale(.19)")}</g>
            ${troubled.includes(id) && html`<text class="alarm" x="13" y="-11">!</text>`}
          </g>`,
        )}
      </svg>
    </div>
    <div class="row zooms">
      <button aria-label=${_("Zoom out")} disabled=${level === 0} onClick=${() => setLevel(level - 1)}>−</button>
      <button aria-label=${_("Zoom in")} disabled=${level === ZOOMS.length - 1} onClick=${() => setLevel(level + 1)}>+</button>
      ${children}
    </div>
  </div>`;
}
