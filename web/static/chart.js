// Running totals. Each line has a dash of its own, so that colour is never the only clue.
import { _ } from "./i18n.js";
import { html } from "./vendor/htm-preact.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [34, 300, 10, 140];
const DASHES = ["", "7 4", "2 4", "10 3 2 3", "1 7", "14 5"];

export function Chart({ names, totals }) {
  if (totals.length < 2) return null;
  const [low, high] = [Math.min(0, ...totals.flat()), Math.max(1, ...totals.flat())];
  const x = (step) => LEFT + ((RIGHT - LEFT) * step) / (totals.length - 1);
  const y = (value) => BOTTOM - ((BOTTOM - TOP) * (value - low)) / (high - low);
  const line = (seat, points) => html`<polyline class="seat-${seat}" stroke-dasharray=${DASHES[seat]} points=${points} />`;
  return html`<figure class="chart">
    <svg viewBox="0 0 310 150" role="img" aria-label=${_("Running totals")}>
      ${[0, Math.round(high / 2), high].map(
        (value) => html`<line x1=${LEFT} x2=${RIGHT} y1=${y(value)} y2=${y(value)} /><text x=${LEFT - 5} y=${y(value) + 4}>${value}</text>`,
      )}
      ${names.map((name, seat) => line(seat, totals.map((row, step) => `${x(step)},${y(row[seat])}`).join(" ")))}
    </svg>
    <figcaption>
      ${names.map((name, seat) => html`<span><svg viewBox="0 0 30 6" aria-hidden="true">${line(seat, "1,3 29,3")}</svg>${name}</span>`)}
    </figcaption>
  </figure>`;
}
