// The camera's picture with what is read in it, and the play area or the card spot.
import { get } from "../../api.js";
import { _ } from "../../i18n.js";
import { html, useEffect, useState } from "../../vendor/htm-preact.js";

function useLook() {
  const [look, setLook] = useState(null);
  useEffect(() => {
    let timer;
    const again = async () => {
      const seen = document.hidden ? undefined : await get("/page/camera/look").catch((refused) => ({ refused }));
      if (timer === null) return;
      if (seen) setLook(seen);
      if (seen?.refused?.code !== "no_code") timer = setTimeout(again, 1500);
    };
    again();
    return () => {
      clearTimeout(timer);
      timer = null;
    };
  }, []);
  return look;
}

function Edges({ title, hint, area, ranges, onChange }) {
  return html`<details>
    <summary>${title}</summary>
    <p class="hint">${hint}</p>
    ${[_("Left"), _("Top"), _("Right"), _("Bottom")].map(
      (label, edge) => html`<label class="field"><span>${label}</span>
        <input type="range" min=${ranges(edge)[0]} max=${ranges(edge)[1]} step="0.01" value=${area[edge]}
          onChange=${(event) => onChange(area.map((old, other) => (other === edge ? Number(event.target.value) : old)))} />
      </label>`,
    )}
  </details>`;
}

const SMALLEST_SPOT = 0.11;
const spotRanges = (spot) => (edge) => (edge < 2 ? [0, spot[edge + 2] - SMALLEST_SPOT] : [spot[edge - 2] + SMALLEST_SPOT, 1]).map((share) => share.toFixed(2));

/** The same spot with its middle at a tap, as far as the picture's edges allow. */
function spotAt(spot, event) {
  const { x, y, width, height } = event.currentTarget.getBoundingClientRect();
  const tap = [(event.clientX - x) / width, (event.clientY - y) / height];
  const sides = [spot[2] - spot[0], spot[3] - spot[1]];
  const near = sides.map((side, axis) => Math.min(1 - side, Math.max(0, tap[axis] - side / 2)));
  return [...near, ...near.map((edge, axis) => edge + sides[axis])].map((share) => Number(share.toFixed(3)));
}

export function Picture({ area, send }) {
  const look = useLook();
  const [placing, setPlacing] = useState(false);
  if (!look) return html`<p class="hint">${_("Looking…")}</p>`;
  if (look.refused) return html`<p class="note">${look.refused.message}</p>`;
  const { spot, size: [width, height] } = look;
  const mark = (kind, [x, y, w, h], label) =>
    html`<g class=${kind}><rect x=${x} y=${y} width=${w} height=${h} /><text x=${x + 4} y=${y + width / 28} font-size=${width / 28}>${label}</text></g>`;
  const region = ([left, top, right, bottom], label) => mark("area", [left * width, top * height, (right - left) * width, (bottom - top) * height], label);
  const piece = ([x, y], radius, label) =>
    html`<g class="read"><rect x=${x - radius} y=${y - radius} width=${2 * radius} height=${2 * radius} rx=${radius} /><text x=${x} y=${y - 1.2 * radius} text-anchor="middle" font-size=${width / 32}>${label}</text></g>`;
  const setSpot = (moved) => {
    setPlacing(false);
    send("camera/spot", { area: moved });
  };
  return html`<svg class="look" viewBox="0 0 ${width} ${height}" role="img" aria-label=${_("What the camera sees")} onClick=${(event) => placing && spot && setSpot(spotAt(spot, event))}>
      <image href=${look.picture} width=${width} height=${height} />
      ${spot
        ? html`<polygon points=${look.outline.join(" ")} />
            ${look.cells.map(({ at: [x, y], hidden }) => html`<circle class=${hidden ? "hidden" : ""} cx=${x} cy=${y} r=${width / 220} />`)}
            ${look.pieces.map(({ at, name }) => piece(at, width / 60, name))}
            ${look.marked_dice.map(({ box: [x, y, w, h], pips }) => piece([x + w / 2, y + h / 2], w, pips))}
            ${region(spot, _("Card spot"))}`
        : region(area, "")}
      ${look.cards.map((card) => mark("read", card.box, card.face))} ${look.doubts.map((doubt) => mark("doubt", doubt.box, "?"))}
    </svg>
    <p class="note ${look.advice.length ? "ask" : ""}">${look.advice.join(" · ") || _("The picture is good")} (${look.ms} ms)</p>
    ${spot
      ? html`<button aria-pressed=${String(placing)} onClick=${() => setPlacing(!placing)}>${placing ? _("Tap the picture where cards are to be played") : _("Move the card spot")}</button>
          <${Edges} title=${_("Card spot")} area=${spot} ranges=${spotRanges(spot)} onChange=${setSpot}
            hint=${_("A card laid inside the dashed line is played. Mark that place on the table, and keep skills and discards outside it.")} />`
      : html`<${Edges} title=${_("Play area")} area=${area} ranges=${(edge) => (edge < 2 ? [0, 0.45] : [0.55, 1])} onChange=${(moved) => send("camera/area", { area: moved })}
          hint=${_("Only cards inside the dashed line count. Keep hands and won tricks outside it.")} />`}`;
}
