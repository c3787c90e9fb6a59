// A mirror of the OLED with its four keys, which makes a laptop a whole device.
import { joinTable, post, trying } from "../api.js";
import { _ } from "../i18n.js";
import { store } from "../store.js";
import { html, useEffect, useRef, useState } from "../vendor/htm-preact.js";

const HOLD = 700;
const REFRESH = 400;

export default function Panel() {
  const [stamp, setStamp] = useState(0);
  const timer = useRef();
  const downAt = useRef(null);
  const refresh = () => setStamp(Date.now());
  const later = () => (clearTimeout(timer.current), (timer.current = setTimeout(refresh, document.hidden ? 10 * REFRESH : REFRESH)));
  const press = trying(async (key, hold) => (await post(`/api/panel/${key}${hold ? "?hold=1" : ""}`), refresh()));
  useEffect(() => {
    const typed = (event) => /^Digit[1-4]$/.test(event.code) && !store.gate && !event.repeat && press(event.code.at(-1), event.shiftKey);
    addEventListener("keydown", typed);
    return () => (removeEventListener("keydown", typed), clearTimeout(timer.current));
  }, []);
  if (!store.about.joined) return html`<button class="main" onClick=${joinTable}>${_("Join to see the panel")}</button>`;
  const release = (key) => {
    press(key, downAt.current !== null && Date.now() - downAt.current > HOLD);
    downAt.current = null;
  };
  return html`<div class="device">
      <img src="/panel.png?${stamp}" alt=${_("The panel's screen")} onLoad=${later} onError=${later} />
      <div class="row">
        ${[1, 2, 3, 4].map(
          (key) => html`<button aria-label=${_("Key {key}", { key })} onPointerDown=${() => (downAt.current = Date.now())}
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
