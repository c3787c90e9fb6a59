// Sheets for entering and correcting plays. A play is pointed at by its id, which nobody's move can shift.
import { sendMove, upload } from "/static/api.js";
import { _ } from "/static/i18n.js";
import { PhotoButton, Segments, Sheet, confirmSheet } from "/static/parts.js";
import { closeSheet, openMoveSheet, openSheet, shortNameOf, store, toast } from "/static/store.js";
import { html, useState } from "/static/vendor/htm-preact.js";
import { CARDS, Cards, Pad, Verdict, sorted, useVerdict } from "./cards.js";
import { ChimeraAndBid, amendment, quickScore, saveMove, seatChoices, typePoints } from "./tally.js";

/** Sends moves from a sheet, and keeps a refusal with the choice to let it stand. */
function useSending() {
  const [refusal, setRefusal] = useState(null);
  const send = async (seat, words) => {
    try {
      await sendMove(seat, words);
      closeSheet();
    } catch (refused) {
      setRefusal({ message: refused.message, stand: refused.canStand && (() => send(seat, `stand ${words}`)) });
    }
  };
  const shown =
    refusal &&
    html`<div class="note bad refusal" role="alert">
      <p>✗ ${refusal.message}</p>
      ${refusal.stand && html`<button onClick=${refusal.stand}>${_("Let it stand")}</button>`}
    </div>`;
  return [send, shown, () => setRefusal(null)];
}

/** `verbFor` gives the words before the cards, for the chosen seat. `wish` is the reading that the cards have now. */
function CardSheet({ title, saveLabel, verbFor, seat: firstSeat = null, askSeat = false, cards: firstCards = [], wish: firstWish = null, unknown = false }) {
  const [cards, setCards] = useState(firstCards);
  const [seat, setSeat] = useState(firstSeat);
  const [wish, setWish] = useState(firstWish);
  const [send, refusal, clearRefusal] = useSending();
  const verb = seat === null ? "" : verbFor(seat);
  const verdict = useVerdict(seat === null ? [] : cards, verb);
  const readings = verdict?.readings ?? [];
  const chooseCards = (chosen) => {
    setCards(chosen);
    setWish(null);
    clearRefusal();
  };
  const chooseSeat = (chosen) => {
    setSeat(chosen);
    clearRefusal();
  };
  const photographed = async (file) => {
    const seen = await upload("/api/photos", "photo", file);
    const read = seen.cards.map(({ card }) => card).filter((card) => CARDS.includes(card));
    if (read.length) chooseCards(sorted(read));
    if (!read.length) toast(_("No card was found in that photo"));
    else if (!seen.sure || read.length < seen.cards.length) toast(_("Not every card was read. Check them"));
  };
  const footer = html`${refusal}
    <div class="row">
      <${PhotoButton} label=${_("Photo")} onFile=${photographed} />
      <button class="main" disabled=${!cards.length || seat === null} onClick=${() => send(seat, [verb, ...cards, wish ?? ""].join(" ").trim())}>${saveLabel}</button>
    </div>`;
  return html`<${Sheet} title=${title} footer=${footer}>
    ${askSeat && html`<div class="unlabelled"><${Segments} label=${_("Who played it?")} choices=${seatChoices()} value=${seat} onChange=${chooseSeat} /></div>`}
    <${Pad} cards=${cards} onChange=${chooseCards} unknown=${unknown}><${Verdict} verdict=${verdict} /><//>
    ${readings.length > 1 &&
    html`<${Segments} label=${_("Count as")} choices=${readings.map(({ words, phrase }) => [words, phrase])} value=${wish ?? readings[0].words} onChange=${setWish} />`}
  <//>`;
}

const playsSoFar = () => (store.table.view.led ? store.table.view.plays.length : 0);

/** Cards of a player who is not on turn count as played after the others have passed. */
export function enterPlay(seat) {
  const verbFor = (chosen) => (chosen === store.table.turn || !playsSoFar() ? "play" : `insert ${playsSoFar() + 1} @${chosen}`);
  openMoveSheet(() => html`<${CardSheet} title=${_("Play cards")} saveLabel=${_("Play")} verbFor=${verbFor} seat=${seat} askSeat />`);
}

export function editPlay({ id, seat, cards, reading }) {
  const wish = reading && !cards.includes("?") ? `as ${reading.kind} ${reading.rank}` : null;
  openSheet(() => html`<${CardSheet} title=${_("Change the cards")} saveLabel=${_("Save")} verbFor=${() => `edit #${id}`} seat=${seat} cards=${cards} wish=${wish} unknown />`);
}

function insertPlay(place) {
  openSheet(() => html`<${CardSheet} title=${_("Add a missed play")} saveLabel=${_("Save")} verbFor=${(seat) => `insert ${place} @${seat}`} askSeat unknown />`);
}

/** A play as a row: whose it is, its cards, and a word if it is provisional or against the rules. */
export function PlayRow({ table, play, top = false }) {
  const provisional = table.plays[table.view.plays.findIndex(({ id }) => id === play.id)]?.sure === false;
  const mark = (play.illegal && `✗ ${_("Against the rules")}`) || (provisional && _("Provisional play"));
  return html`<button class="play ${top ? "top" : ""} ${provisional ? "unsure" : ""}" onClick=${() => correctPlay(play)}>
    <span class="whose"><span class="name">${shortNameOf(play.seat)}</span>${mark && html`<small>${mark}</small>`}</span>
    <${Cards} cards=${play.cards} />
  </button>`;
}

function PlaySheet({ table, opened }) {
  const [send, refusal] = useSending();
  const play = table.view.plays.find(({ id }) => id === opened.id) ?? opened;
  const give = (seat) => (seat === play.seat ? closeSheet() : send(seat, `give #${play.id} @${seat}`));
  return html`<${Sheet} title=${_("Correct a play")} footer=${refusal}>
    <${Cards} cards=${play.cards} />
    <${Segments} label=${_("Who played it?")} choices=${seatChoices()} value=${play.seat} onChange=${give} />
    <button onClick=${() => insertPlay(`#${play.id}`)}>${_("Add a play before it")}</button>
    <div class="row">
      <button onClick=${() => send(play.seat, `strike #${play.id}`)}>${_("Strike it out")}</button>
      <button class="main" onClick=${() => editPlay(play)}>${_("Change the cards")}</button>
    </div>
  <//>`;
}

function correctPlay(play) {
  openSheet(({ table }) => html`<${PlaySheet} table=${table} opened=${play} />`);
}

function BidSheet({ number, start }) {
  const [contract, setContract] = useState(start);
  const { chimera, bid } = contract;
  const footer = html`<button class="main" disabled=${chimera === null || bid === null} onClick=${() => saveMove(amendment(number, contract))}>${_("Save")}</button>`;
  return html`<${Sheet} title=${_("Chimera and bid")} footer=${footer}>
    <${ChimeraAndBid} tally=${contract} change=${(facts) => setContract({ ...contract, ...facts })} />
  <//>`;
}

function correctBid() {
  const { hand, chimera, bid } = store.table.view;
  openSheet(() => html`<${BidSheet} number=${hand} start=${{ chimera, bid }} />`);
}

export function Corrections({ table }) {
  const { plays, hand } = table.view;
  const misdeal = () => confirmSheet(_("Throw this hand in and deal again?"), _("Misdeal"), () => sendMove(0, "misdeal"));
  const rows = plays.map((play) => html`<${PlayRow} key=${play.id} table=${table} play=${play} />`);
  return html`<${Sheet} title=${_("Put something right")}>
    ${!table.over &&
    html`<div class="menu">
      <button onClick=${() => quickScore()}>${_("Quick score")}</button>
      <button onClick=${correctBid}>${_("Chimera and bid")}</button>
      <button onClick=${() => typePoints(hand)}>${_("Type the points")}</button>
      <button onClick=${misdeal}>${_("Misdeal")}</button>
    </div>`}
    ${rows.length > 0 &&
    html`<h3>${_("Correct a play")}</h3>
      <div class="list plays">
        <button onClick=${() => insertPlay(plays.length + 1)}>+ ${_("Add a missed play")}</button>
        ${rows.reverse()}
      </div>`}
  <//>`;
}
