// The camera's picture with what is read in it, the play area, and decks.
import { download, get, post, trying, upload, useFetched } from "../api.js";
import { _ } from "../i18n.js";
import { FileButton, PhotoButton } from "../parts.js";
import { html, useEffect, useState } from "../vendor/htm-preact.js";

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
    return () => (clearTimeout(timer), (timer = null));
  }, []);
  return look;
}

function Picture({ area, onArea }) {
  const look = useLook();
  if (!look) return html`<p class="hint">${_("Looking…")}</p>`;
  if (look.refused) return html`<p class="note">${look.refused.message}</p>`;
  const [width, height] = look.size;
  const mark = (kind, [x, y, w, h], label) =>
    html`<g class=${kind}><rect x=${x} y=${y} width=${w} height=${h} /><text x=${x + 4} y=${y + width / 28} font-size=${width / 28}>${label}</text></g>`;
  const [left, top, right, bottom] = area;
  return html`<svg class="look" viewBox="0 0 ${width} ${height}" role="img" aria-label=${_("What the camera sees")}>
      <image href=${look.picture} width=${width} height=${height} />
      ${mark("area", [left * width, top * height, (right - left) * width, (bottom - top) * height], "")}
      ${look.cards.map((card) => mark("read", card.box, card.face))} ${look.doubts.map((doubt) => mark("doubt", doubt.box, "?"))}
    </svg>
    <p class="note ${look.advice.length ? "ask" : ""}">${look.advice.join(" · ") || _("The picture is good")} (${look.ms} ms)</p>
    <details>
      <summary>${_("Play area")}</summary>
      <p class="hint">${_("Only cards inside the dashed line count. Keep hands and won tricks outside it.")}</p>
      ${[_("Left"), _("Top"), _("Right"), _("Bottom")].map(
        (label, edge) => html`<label class="field"><span>${label}</span>
          <input type="range" min=${edge < 2 ? 0 : 0.55} max=${edge < 2 ? 0.45 : 1} step="0.01" value=${area[edge]}
            onChange=${(event) => onArea(area.map((old, other) => (other === edge ? Number(event.target.value) : old)))} />
        </label>`,
      )}
    </details>`;
}

function Lesson({ teaching, camera, step }) {
  const { lesson, busy } = teaching;
  return html`<section class="note ask">
    <div class="spread"><h3>${lesson.name}</h3><span>${lesson.step}/${lesson.steps}</span></div>
    <p role="status"><b>${busy ? _("Looking…") : lesson.text}</b></p>
    <div class="row">
      ${lesson.done
        ? html`<button class="main" disabled=${busy} onClick=${() => step("save")}>${_("Save")}</button>`
        : html`<${PhotoButton} label=${_("Take a photo")} onFile=${(file) => upload("/page/teach/photo", "photo", file)} />
            ${camera && html`<button class="main" disabled=${busy} onClick=${() => step("look")}>${_("Look")}</button>`}`}
    </div>
    <div class="row">
      <button onClick=${() => confirm(_("Stop without saving this deck?")) && step("stop")}>${_("Stop")}</button>
      <button onClick=${() => step("back")}>${_("Back")}</button>
      ${!lesson.done && html`<button onClick=${() => step("skip")}>${_("Skip")}</button>`}
    </div>
  </section>`;
}

function Decks({ setup, setSetup, send }) {
  const [name, setName] = useState("");
  const mayTake = (wanted) => !setup.decks.includes(wanted) || confirm(_("Replace the deck {name}?", { name: wanted }));
  const begin = (event) => (event.preventDefault(), mayTake(name.trim()) && send("teach/begin", { name }));
  const bring = async (file) => {
    const wanted = file.name.replace(/\.(deck|zip)$/i, "").slice(0, 24);
    if (mayTake(wanted)) setSetup(await upload(`/page/decks/import?name=${encodeURIComponent(wanted)}`, "deck", file));
  };
  const choice = (deck, label) =>
    html`<button aria-pressed=${String(deck === setup.deck)} onClick=${() => send("decks/use", { name: deck })}>${label}</button>`;
  return html`<h3>${_("Deck")}</h3>
    ${choice("poker", _("Poker deck"))}
    ${setup.decks.map(
      (deck) => html`<div class="row">
        ${choice(deck, deck)}
        <button onClick=${trying(() => download(`/page/decks/export?name=${encodeURIComponent(deck)}`, `${deck}.deck`))}>${_("Export")}</button>
        <button onClick=${() => confirm(_("Remove the deck {name}?", { name: deck })) && send("decks/remove", { name: deck })}>${_("Remove")}</button>
      </div>`,
    )}
    <form onSubmit=${begin}>
      <input aria-label=${_("Name of a new deck")} placeholder=${_("Name of a new deck")} maxlength="24" required value=${name} onInput=${(event) => setName(event.target.value)} />
      <div class="row"><${FileButton} label=${_("Import")} onFile=${bring} /><button class="main">${_("Teach a deck")}</button></div>
    </form>
    <button onClick=${() => confirm(_("Ask again which joker is which?")) && send("camera/jokers")}>${_("Forget the jokers")}</button>
    ${setup.corrections > 0 &&
    html`<button onClick=${trying(() => download("/page/camera/corrections.zip", "corrections.zip"))}>
      ${_("Download misread pictures for a bug report ({count})", { count: setup.corrections })}
    </button>`}`;
}

export default function Camera({ table }) {
  const { teaching, camera } = table.view.table;
  const [setup, setSetup] = useFetched("/page/camera", teaching.note);
  if (!setup) return null;
  const send = trying(async (path, body) => setSetup(await post(`/page/${path}`, body)));
  const note = setup.note ?? teaching.note;
  return html`<h2>${_("Camera and deck")}</h2>
    ${note && html`<p class="note" role="status">${note}</p>`}
    ${teaching.lesson && html`<${Lesson} teaching=${teaching} camera=${camera} step=${(step) => send(`teach/${step}`)} />`}
    <${Picture} area=${setup.area} onArea=${(area) => send("camera/area", { area })} />
    ${!teaching.lesson && html`<${Decks} setup=${setup} setSetup=${setSetup} send=${send} />`}`;
}
