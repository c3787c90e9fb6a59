import { useFetched } from "../api.js";
import { _ } from "../i18n.js";
import { say } from "../live.js";
import { Segments, Sheet, Switch } from "../parts.js";
import { openSheet, remember, store } from "../store.js";
import { html } from "../vendor/htm-preact.js";

function Invite() {
  const [invite] = useFetched("/page/invite");
  return html`<${Sheet} title=${_("Invite a phone")}>
    ${invite?.qr && html`<img class="qr" src=${invite.qr} alt=${_("QR code that joins this table")} />`}
    ${invite && html`<p class="centred">${invite.address}<br />${_("Table code")}: <b>${invite.code}</b></p>`}
  <//>`;
}

function speakLanguage(language) {
  document.cookie = `lang=${language}; max-age=31536000; samesite=lax; path=/`;
  location.reload();
}

function speakAloud(on) {
  remember("speak", on);
  if (on) say(_("Speak moves aloud")); // a phone lets a page talk only after it has done so on a tap
}

export default function More({ table }) {
  const links = [
    ["new", _("New game")],
    ["history", _("History")],
    ["tv", _("Big screen")],
    ["camera", _("Camera and deck")],
    ...store.about.screens.map(({ route, label }) => [route, label]),
    ["owner", _("Owner")],
  ];
  return html`${table.view.table.problems.map((problem) => html`<p class="note">! ${problem}</p>`)}
    <div class="list">
      ${links.map(([route, label]) => html`<a class="button" href="#${route}">${label}</a>`)}
      <button onClick=${() => openSheet(Invite)}>${_("Invite a phone")}</button>
    </div>
    <h2>${_("This phone")}</h2>
    <${Segments} label=${_("Language")} choices=${store.about.languages} value=${store.about.language} onChange=${speakLanguage} />
    ${"speechSynthesis" in window && html`<${Switch} label=${_("Speak moves aloud")} value=${store.speak} onChange=${speakAloud} />`}
    <${Switch} label=${_("Show the guide")} value=${store.guide} onChange=${(on) => remember("guide", on)} />`;
}
