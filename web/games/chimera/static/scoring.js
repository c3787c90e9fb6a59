// Sheets that score a hand without its plays.
import { sendMove, trying } from "/static/api.js";
import { _ } from "/static/i18n.js";
import { Segments, Sheet, Stepper, Switch, seats } from "/static/parts.js";
import { closeSheet, openSheet } from "/static/store.js";
import { html, useState } from "/static/vendor/htm-preact.js";

const finish = trying(async (event, words, seq) => {
  event.preventDefault();
  await sendMove(0, words, seq);
  closeSheet();
});

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function Tally({ table }) {
  const [seq] = useState(table.seq);
  const [tally, setTally] = useState({
    chimera: table.view.chimera ?? 0, bid: table.view.bid ?? 20, out: null,
    traps: 0, flight: false, idle: 0, twos: [0, 0, 0], elevens: [0, 0, 0],
  });
  const bound = (name) => ({ value: tally[name], onChange: (value) => setTally({ ...tally, [name]: value }) });
  const perPlayer = (name, title) =>
    html`<h3>${title}</h3>
      ${seats().map(
        ([seat, player]) => html`<${Stepper} label=${player} value=${tally[name][seat]} most=${4 - sum(tally[name]) + tally[name][seat]}
          onChange=${(count) => setTally({ ...tally, [name]: tally[name].map((old, other) => (other === seat ? count : old)) })} />`,
      )}`;
  const { chimera, bid, out, traps, flight, idle, twos, elevens } = tally;
  const words = `tally @${chimera} ${bid} @${out} traps ${traps} flight ${Number(flight)} idle ${idle} twos ${twos.join(" ")} elevens ${elevens.join(" ")}`;
  return html`<${Sheet} title=${_("Quick score")}>
    <form onSubmit=${(event) => finish(event, words, seq)}>
      <${Segments} label=${_("Who was the Chimera?")} choices=${seats()} ...${bound("chimera")} />
      <${Segments} label=${_("Bid")} choices=${[20, 30, 40].map((amount) => [amount, amount])} ...${bound("bid")} />
      <${Segments} label=${_("Who went out?")} choices=${seats()} ...${bound("out")} />
      ${out === chimera &&
      html`<${Stepper} label=${_("Traps")} most=${13} ...${bound("traps")} />
        <${Stepper} label=${_("Hunters who never played")} most=${2} ...${bound("idle")} />
        <${Switch} label=${_("Chimera's flight")} ...${bound("flight")} />`}
      ${perPlayer("twos", _("2s won"))} ${perPlayer("elevens", _("11s won"))}
      <button class="main" disabled=${out === null}>${_("Save")}</button>
    </form>
  <//>`;
}

export const askTally = () => openSheet(Tally);

/** For the hand in progress or, with its number and points, for an earlier one. */
export function askPoints(number, start = [0, 0, 0]) {
  openSheet(({ table }) => {
    const [seq] = useState(table.seq);
    const [points, setPoints] = useState(start);
    const words = [number ? `rescore ${number}` : "score", ...points].join(" ");
    return html`<${Sheet} title=${_("Hand {number}", { number: number ?? table.view.hand })}>
      <form onSubmit=${(event) => finish(event, words, seq)}>
        ${seats().map(
          ([seat, name]) => html`<label class="field"><span>${_("Points for {seat}", { seat: name })}</span>
            <input type="number" required value=${points[seat]} onInput=${(event) => setPoints(points.map((old, other) => (other === seat ? event.target.value : old)))} />
          </label>`,
        )}
        <button class="main">${_("Save")}</button>
      </form>
    <//>`;
  });
}
