// Sheets for entering and correcting plays.
import { sendMove, trying, upload } from "/static/api.js";
import { _ } from "/static/i18n.js";
import { PhotoButton, Segments, Sheet, seats } from "/static/parts.js";
import { closeSheet, nameOf, openSheet, toast } from "/static/store.js";
import { html, useState } from "/static/vendor/htm-preact.js";
import { CARDS, Cards, Pad, Verdict, sorted, useVerdict } from "./cards.js";
import { askPoints, askTally } from "./scoring.js";

/** Sends moves from a sheet, and keeps a refusal with the choice to let it stand. */
function useSending(seq) {
  const [refusal, setRefusal] = useState(null);
  const send = async (seat, words) => {
    try {
      await sendMove(seat, words, seq);
      closeSheet();
    } catch (refused) {
      setRefusal({ message: refused.message, stand: refused.canStand && (() => send(seat, `stand ${words}`)) });
    }
  };
  const shown =
    refusal &&
    html`<div class="note bad" role="alert">
      <p>✗ ${refusal.message}</p>
      ${refusal.stand && html`<button onClick=${refusal.stand}>${_("Let it stand")}</button>`}
    </div>`;
  return [send, shown, () => setRefusal(null)];
}

function CardSheet({ table, title, verb, start, seat: firstSeat }) {
  const [cards, setCards] = useState(start);
  const [seat, setSeat] = useState(firstSeat);
  const [reading, setReading] = useState(0);
  // A new play is judged against the table as it is now. An edit names a play by a number that could shift.
  const [openedAt] = useState(table.seq);
  const playing = verb === "play";
  const [send, refusal, clear] = useSending(playing ? table.seq : openedAt);
  const verdict = useVerdict(cards, playing);
  const choose = (chosen) => (setCards(chosen), setReading(0), clear());
  const wish = reading > 0 && verdict?.readings[reading];
  const photographed = async (file) => {
    const seen = await upload("/api/photos", "photo", file);
    choose(sorted(seen.cards.map(({ card }) => card).filter((card) => CARDS.includes(card))));
    if (!seen.sure || seen.cards.some(({ card }) => !card)) toast(_("Not every card was read. Check them"));
  };
  return html`<${Sheet} title=${title}>
    ${playing && html`<${Segments} label=${_("Player")} choices=${seats()} value=${seat} onChange=${(other) => (setSeat(other), clear())} />`}
    <${Pad} cards=${cards} onChange=${choose}>
      ${refusal || html`<${Verdict} verdict=${verdict} />`}
      ${verdict?.readings.length > 1 &&
      html`<${Segments} label=${_("Count as")} choices=${verdict.phrases.map((phrase, index) => [index, phrase])} value=${reading} onChange=${setReading} />`}
    <//>
    <div class="row">
      <${PhotoButton} label=${_("Photo")} onFile=${photographed} />
      <button class="main" disabled=${!cards.length} onClick=${() => send(seat, [verb, ...cards, ...(wish ? ["as", wish.kind, wish.rank] : [])].join(" "))}>
        ${playing ? _("Play") : _("Save")}
      </button>
    </div>
  <//>`;
}

export const enterPlay = (seat, start = []) =>
  openSheet(({ table }) => html`<${CardSheet} table=${table} title=${_("Play cards")} verb="play" seat=${seat} start=${start} />`);

export const editPlay = (number, play) =>
  openSheet(({ table }) => html`<${CardSheet} table=${table} title=${_("Change the cards")} verb="edit ${number}" seat=${play.seat} start=${play.cards} />`);

function PlaySheet({ table, number, play }) {
  const [send, refusal] = useSending(useState(table.seq)[0]);
  return html`<${Sheet} title=${_("Correct a play")}>
    <${Cards} cards=${play.cards} /> ${refusal}
    <${Segments} label=${_("Who played it?")} choices=${seats()} value=${play.seat} onChange=${(seat) => send(seat, `give ${number} @${seat}`)} />
    <div class="row">
      <button onClick=${() => send(play.seat, `strike ${number}`)}>${_("Strike it out")}</button>
      <button class="main" onClick=${() => editPlay(number, play)}>${_("Change the cards")}</button>
    </div>
  <//>`;
}

export const correctPlay = (number, play) => openSheet(({ table }) => html`<${PlaySheet} table=${table} number=${number} play=${play} />`);

export function Corrections({ table }) {
  const misdeal = trying(async () => confirm(_("Throw this hand in and deal again?")) && (await sendMove(0, "misdeal"), closeSheet()));
  const rows = table.view.plays.map(
    (play, index) => html`<button onClick=${() => correctPlay(index + 1, play)}><span class="name">${nameOf(play.seat)}</span><${Cards} cards=${play.cards} /></button>`,
  );
  return html`<${Sheet} title=${_("Put something right")}>
    ${!table.over &&
    html`<div class="row">
      <button onClick=${misdeal}>${_("Misdeal")}</button>
      <button onClick=${askTally}>${_("Quick score")}</button>
      <button onClick=${() => askPoints()}>${_("Type the points")}</button>
    </div>`}
    ${rows.length > 0 && html`<h3>${_("Correct a play")}</h3><div class="list plays">${rows.reverse()}</div>`}
  <//>`;
}
