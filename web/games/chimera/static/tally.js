// Sheets that score a hand from its facts. Each names its hand, so it can be saved whatever others do meanwhile.
import { sendMove, trying } from "/static/api.js";
import { _ } from "/static/i18n.js";
import { Segments, Sheet, Stepper, Switch } from "/static/parts.js";
import { closeSheet, openSheet, shortNameOf, store } from "/static/store.js";
import { html, useState } from "/static/vendor/htm-preact.js";
import { itemLabels, scoringCards } from "./labels.js";

export const SEATS = [0, 1, 2];
export const BIDS = [20, 30, 40];
const COPIES = 4;
const MOST_TRAPS = 13;
const NOTHING = { chimera: null, bid: null, out: null, traps: 0, flight: 0, idle: 0, twos: [0, 0, 0], elevens: [0, 0, 0] };

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
export const seatChoices = () => SEATS.map((seat) => [seat, shortNameOf(seat)]);

export const saveMove = trying(async (words, seat = 0) => {
  await sendMove(seat, words);
  closeSheet();
});

export function amendment(number, facts) {
  const written = Object.entries(facts).map(([name, value]) => {
    if (name === "chimera" || name === "out") return `${name} @${value}`;
    return [name, value].flat().join(" ");
  });
  return `amend ${number} ${written.join(" ")}`;
}

/** How many hunters can have played no card. `played` are the seats known to have played. */
function mostIdle({ chimera, out, twos, elevens }, played) {
  return SEATS.filter((seat) => seat !== chimera && seat !== out && !twos[seat] && !elevens[seat] && !played.includes(seat)).length;
}

/** A row of 1 to 4 for each player. With none of them pressed, the player has none. */
function CardCounts({ name, counts, onChange }) {
  const choose = (seat, count) => onChange(counts.map((old, other) => (other === seat ? count : old)));
  const row = (seat) => {
    const most = COPIES - sum(counts) + counts[seat];
    const button = (count) => {
      const pressed = counts[seat] === count;
      return html`<button type="button" aria-pressed=${String(pressed)} disabled=${count > most} onClick=${() => choose(seat, pressed ? 0 : count)}>${count}</button>`;
    };
    return html`<div class="counts seat-${seat}" role="group" aria-label=${shortNameOf(seat)}>
      <span class="name">${shortNameOf(seat)}</span>${[1, 2, 3, 4].map(button)}
    </div>`;
  };
  return html`<section class="won-cards" aria-label=${itemLabels()[name]}><h3>${itemLabels()[name]}</h3>${SEATS.map(row)}</section>`;
}

function WonCards({ tally, change }) {
  return ["twos", "elevens"].map((name) => html`<${CardCounts} name=${name} counts=${tally[name]} onChange=${(counts) => change({ [name]: counts })} />`);
}

function Bonuses({ tally, change, played = [] }) {
  return html`<${Stepper} label=${_("Traps")} value=${tally.traps} most=${MOST_TRAPS} onChange=${(traps) => change({ traps })} />
    <${Switch} label=${_("Chimera's flight")} value=${tally.flight} onChange=${(flown) => change({ flight: Number(flown) })} />
    <${Stepper} label=${_("Hunters who never played")} value=${tally.idle} most=${mostIdle(tally, played)} onChange=${(idle) => change({ idle })} />`;
}

export function ChimeraAndBid({ tally, change }) {
  return html`<${Segments} label=${_("Who was the Chimera?")} choices=${seatChoices()} value=${tally.chimera} onChange=${(chimera) => change({ chimera })} />
    <${Segments} label=${_("Bid")} choices=${BIDS.map((bid) => [bid, bid])} value=${tally.bid} onChange=${(bid) => change({ bid })} />`;
}

function WhoWentOut({ tally, change }) {
  return html`<${Segments} label=${_("Who went out?")} choices=${seatChoices()} value=${tally.out} onChange=${(out) => change({ out })} />`;
}

/** A tally that is being filled in. Hunters who must have played are taken out of the idle ones. */
function useTally(start, played = []) {
  const [tally, setTally] = useState({ ...NOTHING, ...start });
  const change = (facts) => {
    const changed = { ...tally, ...facts };
    setTally({ ...changed, idle: Math.min(changed.idle, mostIdle(changed, played)) });
  };
  return [tally, change];
}

const hasResult = ({ chimera, bid, out }) => ![chimera, bid, out].includes(null);

function QuickScore({ number, start, played }) {
  const [tally, change] = useTally(start, played);
  const [first] = useState(hasResult(tally) ? 1 : 0);
  const [step, setStep] = useState(first);
  const steps = [
    { title: _("Quick score"), body: html`<${ChimeraAndBid} tally=${tally} change=${change} /><${WhoWentOut} tally=${tally} change=${change} />` },
    { title: _("Count the won cards"), body: html`<${WonCards} tally=${tally} change=${change} />` },
    { title: _("Any bonus?"), body: html`<p class="hint">${_("{points} each", { points: 25 })}</p><${Bonuses} tally=${tally} change=${change} played=${played} />` },
  ];
  const last = tally.out === tally.chimera ? 2 : 1;
  const footer = html`<div class="row" key=${step}>
    ${step > first && html`<button onClick=${() => setStep(step - 1)}>${_("Back")}</button>`}
    ${step < last && html`<button class="main" disabled=${!hasResult(tally)} onClick=${() => setStep(step + 1)}>${_("Next")}</button>`}
    ${step === last && html`<button class="main" onClick=${() => saveMove(amendment(number, tally))}>${_("Save")}</button>`}
  </div>`;
  return html`<${Sheet} title=${steps[step].title} footer=${footer}>${steps[step].body}<//>`;
}

/** Scores the hand in progress, with what its bids and plays have shown filled in. */
export function quickScore(out = null) {
  const { hand, chimera, bid, known } = store.table.view;
  const { played, ...counted } = known;
  openSheet(() => html`<${QuickScore} number=${hand} start=${{ ...counted, chimera, bid, out }} played=${played} />`);
}

function Recount({ number, start }) {
  const [tally, change] = useTally(start);
  const { twos, elevens, idle } = tally;
  const save = () => saveMove(amendment(number, idle === start.idle ? { twos, elevens } : { twos, elevens, idle }));
  return html`<${Sheet} title=${_("Count {twos} and {elevens}", scoringCards())} footer=${html`<button class="main" onClick=${save}>${_("Save")}</button>`}>
    <${WonCards} tally=${tally} change=${change} />
  <//>`;
}

export function recount(number) {
  const { tally } = store.table.view.sheet[number - 1];
  openSheet(() => html`<${Recount} number=${number} start=${tally} />`);
}

/** Only what was changed is sent, so another phone's correction of another fact is kept. */
function Amend({ number, row }) {
  const [tally, change] = useTally(row.tally);
  const changed = Object.entries(tally).filter(([name, value]) => String(value) !== String(row.tally?.[name]));
  const save = () => (changed.length ? saveMove(amendment(number, Object.fromEntries(changed))) : closeSheet());
  const footer = html`<div class="row">
    <button onClick=${() => typePoints(number, row.points)}>${_("Type the points")}</button>
    <button class="main" disabled=${!hasResult(tally)} onClick=${save}>${_("Save")}</button>
  </div>`;
  return html`<${Sheet} title=${_("Hand {number}", { number })} footer=${footer}>
    <${ChimeraAndBid} tally=${tally} change=${change} />
    <${WhoWentOut} tally=${tally} change=${change} />
    ${hasResult(tally) && tally.out === tally.chimera && html`<${Bonuses} tally=${tally} change=${change} />`}
    <${WonCards} tally=${tally} change=${change} />
  <//>`;
}

export function amendHand(number) {
  const row = store.table.view.sheet[number - 1];
  openSheet(() => html`<${Amend} number=${number} row=${row} />`);
}

function Points({ table, number, start }) {
  const [points, setPoints] = useState(start);
  const submit = (event) => {
    event.preventDefault();
    saveMove([number < table.view.hand ? `rescore ${number}` : "score", ...points].join(" "));
  };
  const field = ({ name }, seat) => html`<label class="field">
    <span>${_("Points for {seat}", { seat: name })}</span>
    <input type="number" required value=${points[seat]} onInput=${({ target }) => setPoints(points.map((old, other) => (other === seat ? target.value : old)))} />
  </label>`;
  return html`<${Sheet} title=${_("Hand {number}", { number })}>
    <form onSubmit=${submit}>${table.players.map(field)}<button class="main">${_("Save")}</button></form>
  <//>`;
}

export function typePoints(number, start = ["", "", ""]) {
  openSheet(({ table }) => html`<${Points} table=${table} number=${number} start=${start} />`);
}
