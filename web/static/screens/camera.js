// Camera and deck: the check of the table, the camera's picture, lessons and decks. `#camera/check` starts the check.
import { post, trying, upload, useFetched } from "../api.js";
import { _ } from "../i18n.js";
import { Questions, Segments } from "../parts.js";
import { html, useEffect, useState } from "../vendor/htm-preact.js";
import { Decks } from "./camera/decks.js";
import { Lesson } from "./camera/lesson.js";
import { Picture } from "./camera/picture.js";

function Check({ check, send }) {
  const [busy, setBusy] = useState(false);
  const look = async () => {
    setBusy(true);
    await send("camera/check/look", { step: check.step });
    setBusy(false);
  };
  return html`<section class="note ask">
    <div class="spread"><h3>${_("Check my table")}</h3>${!check.done && html`<span>${check.step}/${check.steps}</span>`}</div>
    <p role="status"><b>${busy ? _("Looking…") : check.text}</b></p>
    ${check.advice.map((advice) => html`<p>→ ${advice}</p>`)} ${check.results.map((result) => html`<p class="hint">${result}</p>`)}
    <div class="row" key=${check.done}>
      ${check.done
        ? html`<button onClick=${() => send("camera/check/begin")}>${_("Again")}</button>
            <button class="main" onClick=${() => send("camera/check/end")}>${_("OK")}</button>`
        : html`<button onClick=${() => send("camera/check/end")}>${_("Stop")}</button>
            <button class="main" disabled=${busy} onClick=${look}>${_("Look")}</button>`}
    </div>
  </section>`;
}

export default function Camera({ table, argument }) {
  const { id, teaching, camera, camera_work: work } = table.view.table;
  const [setup, setSetup] = useFetched("/page/camera", `${id} ${work}`);

  /** Shows the set-up that a request answers with. `handlers` take refusals by their code, in place of a toast. */
  const settle = trying(async (request, handlers = {}) => {
    try {
      const answer = await request;
      setSetup(answer);
      if (answer.note) scrollTo(0, 0);
    } catch (refused) {
      if (!(refused.code in handlers)) throw refused;
      handlers[refused.code](refused);
    }
  });
  const send = (path, body, handlers) => settle(post(`/page/${path}`, body), handlers);
  const sendFile = (path, name, file, handlers) => settle(upload(`/page/${path}`, name, file), handlers);

  useEffect(() => {
    if (argument !== "check") return;
    history.replaceState(null, "", "#camera");
    send("camera/check/begin");
  }, [argument]);
  if (!setup) return null;

  const idle = !setup.check && !teaching.lesson?.open;
  return html`<h2>${_("Camera and deck")}</h2>
    ${setup.note && html`<p class="note" role="status">${setup.note}</p>`}
    ${setup.check && html`<${Check} check=${setup.check} send=${send} />`}
    ${teaching.lesson && html`<${Lesson} teaching=${teaching} camera=${camera} send=${send} sendFile=${sendFile} />`}
    ${idle && camera && html`<button class="main" onClick=${() => send("camera/check/begin")}>${_("Check my table")}</button>`}
    ${setup.cameras.length > 0 &&
    html`<${Segments} label=${_("Which camera?")} value=${setup.source} onChange=${(source) => send("camera/source", { source })}
      choices=${[["auto", _("Not chosen")], ...setup.cameras.map(({ source, name }) => [source, name])]} />`}
    <${Picture} area=${setup.area} send=${send} />
    <${Questions} table=${table} />
    ${setup.choices.map((label, choice) => html`<button onClick=${() => send("camera/choice", { choice })}>${label}</button>`)}
    ${idle && html`<${Decks} setup=${setup} send=${send} sendFile=${sendFile} />`}`;
}
