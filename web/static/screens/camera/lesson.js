// Teaching a deck: what to show next, and every card that was cut out so far.
import { _ } from "../../i18n.js";
import { PhotoButton, confirmSheet } from "../../parts.js";
import { html, useState } from "../../vendor/htm-preact.js";

function Cards({ cards, send }) {
  if (!cards.length) return null;
  const takeOut = (card) => confirmSheet(_("Take this picture out of the lesson?"), _("Take out"), () => send("teach/take-out", { card: card.id }));
  // The latest and the suspect come first, where they are seen without scrolling.
  const shown = [...cards].reverse().sort((one, other) => other.suspect - one.suspect);
  return html`<p class="hint">${_("Tap a picture that is wrong to take it out.")}</p>
    <div class="chips">
      ${shown.map(
        (card) => html`<button key=${card.id} class="field ${card.suspect ? "bad" : ""}" onClick=${() => takeOut(card)}>
          <img src="/page/teach/cards/${card.id}.jpg" width="44" alt="" />${card.suspect ? "? " : ""}${card.label === "(back)" ? _("Face down") : card.label}
        </button>`,
      )}
    </div>`;
}

export function Lesson({ teaching, camera, send, sendFile }) {
  const { lesson } = teaching;
  const [uploading, setUploading] = useState(false);
  const busy = teaching.busy || uploading;
  const stop = () => confirmSheet(_("Stop without saving this deck?"), _("Stop"), () => send("teach/stop"));
  if (!lesson.open) {
    return html`<section class="note">
      <p>${_("The lesson for “{name}” was set aside.", lesson)}</p>
      <div class="row"><button onClick=${stop}>${_("Stop")}</button><button class="main" onClick=${() => send("teach/resume")}>${_("Go on")}</button></div>
    </section>`;
  }

  const photograph = async (file) => {
    setUploading(true);
    try {
      await sendFile(`teach/photo?step=${lesson.step}`, "photo", file);
    } finally {
      setUploading(false);
    }
  };
  const insist = (refused) => confirmSheet(refused.message, _("Save anyway"), () => send("teach/save?anyway=1"));
  const suspect = lesson.cards.some((card) => card.suspect);
  const save = () => send("teach/save", {}, { lesson_incomplete: insist, ...(suspect && { lesson_suspects: insist }) });
  return html`<section class="note ask">
    <div class="spread"><h3>${lesson.name}</h3><span>${lesson.step}/${lesson.steps}</span></div>
    <p role="status"><b>${uploading ? _("Sending the photo…") : busy ? _("Looking…") : lesson.text}</b></p>
    ${suspect && html`<button class="main" onClick=${() => send("teach/take-out")}>${_("Show the marked cards again")}</button>`}
    ${!lesson.done &&
    !busy &&
    html`<div class="row">
      <${PhotoButton} label=${_("Take a photo")} onFile=${photograph} />
      ${camera && html`<button class="main" onClick=${() => send(`teach/look?step=${lesson.step}`)}>${_("Look")}</button>`}
    </div>`}
    <button class=${lesson.done && !suspect ? "main" : ""} disabled=${busy || !lesson.cards.length} onClick=${save}>
      ${lesson.done ? _("Save") : _("Save the cards shown so far")}
    </button>
    <div class="row">
      <button onClick=${stop}>${_("Stop")}</button>
      <button onClick=${() => send("teach/aside")}>${_("Later")}</button>
      <button disabled=${busy} onClick=${() => send("teach/back")}>${_("Back")}</button>
      <button disabled=${busy || lesson.done} onClick=${() => send("teach/skip")}>${_("Skip")}</button>
    </div>
    <${Cards} cards=${lesson.cards} send=${send} />
  </section>`;
}
