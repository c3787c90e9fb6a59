// A mirror of the OLED with its four keys, which makes a laptop a whole device.
import { joinTable, post, trying } from "../api.js";
import { _ } from "../i18n.js";
import { store } from "../store.js";
import { html, useEffect, useRef, useState } from "../vendor/htm-preact.js";

const HOLD = 700;
const REFRESH = 400;
const PATIENCE = 5000;

/** Presses go one at a time, so that they arrive in order and none is lost. */
let queue = Promise.resolve();

export default function Panel() {
  const [stamp, setStamp] = useState(0);
  const timer = useRef();
  const downAt = useRef(null);
  const refresh = () => setStamp(Date.now());
  const refreshSoon = () => {
    clearTimeout(timer.current);
    timer.current = setTimeout(refresh, document.hidden ? 10 * REFRESH : REFRESH);
  };
  const press = (key, hold) => {
    const pressedAt = performance.now();
    const send = trying(() => post(`/page/panel/${key}`, { hold, waited: Math.round(performance.now() - pressedAt) }, { patience: PATIENCE, repeatable: true }));
    queue = queue.then(send).then(refresh);
  };
  useEffect(() => {
    const typed = (event) => {
      if (/^Digit[1-4]$/.test(event.code) && !store.gate && !store.sheet && !event.repeat) press(event.code.at(-1), event.shiftKey);
    };
    addEventListener("keydown", typed);
    return () => {
      removeEventListener("keydown", typed);
      clearTimeout(timer.current);
    };
  }, []);
  if (!store.about.joined) return html`<button class="main" onClick=${joinTable}>${_("Join to see the panel")}</button>`;
  const touch = () => {
    downAt.current = performance.now();
  };
  const release = (key) => {
    press(key, downAt.current !== null && performance.now() - downAt.current > HOLD);
    downAt.current = null;
  };
  return html`<div class="device">
      <img src="/panel.png?${stamp}" alt=${_("The panel's screen")} onLoad=${refreshSoon} onError=${refreshSoon} />
      <div class="row">
        ${[1, 2, 3, 4].map(
          (key) => html`<button aria-label=${_("Key {key}", { key })} onPointerDown=${touch}
            onContextMenu=${(event) => event.preventDefault()} onClick=${() => release(key)}>${key}</button>`,
        )}
      </div>
    </div>
    <div class="row">
      <button onClick=${() => press(1, true)}>${_("Hold 1: undo")}</button>
      <button onClick=${() => press(4, true)}>${_("Hold 4: menu")}</button>
    </div>
    <p class="hint">${_("On a keyboard, press 1 to 4. Shift holds a key.")}</p>`;
}
