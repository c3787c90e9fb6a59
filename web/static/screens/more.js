// The menu: the game on the table, the other screens, and what the party and this phone choose.
import { post, sendMove, trying } from "../api.js";
import { _ } from "../i18n.js";
import { gameScript } from "../loading.js";
import { Segments, Switch, confirmSheet, openInvite, openPlayers } from "../parts.js";
import { canSpeak, say } from "../speech.js";
import { remember, store, update } from "../store.js";
import { html } from "../vendor/htm-preact.js";

function speakLanguage(language) {
  document.cookie = `lang=${language}; max-age=31536000; samesite=lax; path=/`;
  location.reload();
}

function speakAloud(on) {
  remember("speak", on);
  if (!on) return;
  say(_("Speak moves aloud"));
  update({ voiceReady: true });
}

function askToFinish() {
  confirmSheet(_("End the game now, on the scores that stand?"), _("Finish now"), async () => {
    await sendMove(store.table.turn ?? 0, "finish");
    location.hash = "";
  });
}

const choose = trying((choice, value) => post(`/page/party/${choice}`, { value }));
const chooseLanguage = trying((language) => post("/page/owner/language", { language }));

function showGuide(on) {
  remember("guideHiddenIn", null);
  choose("guide", on);
}

export default function More({ table }) {
  const { problems, party, read_only: readOnly } = table.view.table;
  const playing = Boolean(table.game) && !readOnly;
  const own = playing && gameScript(table.game);
  const links = [
    ["new", _("New game")],
    ["history", _("History")],
    ["tv", _("Big screen")],
    ["camera", _("Camera and deck")],
    ...store.about.screens.map(({ route, label }) => [route, label]),
    ["owner", _("Owner")],
  ];
  return html`${problems.map((problem) => html`<p class="note">! ${problem}</p>`)}
    <div class="menu">
      <button disabled=${!playing} onClick=${openPlayers}>${_("Change players")}</button>
      <button disabled=${!own || table.over} onClick=${() => (own.finish ?? askToFinish)(table)}>${_("Finish now")}</button>
      ${links.map(([route, label]) => html`<a class="button" href="#${route}">${label}</a>`)}
      <button onClick=${openInvite}>${_("Invite a phone")}</button>
    </div>
    <h2>${_("This table")}</h2>
    <${Switch} label=${_("The camera watches")} value=${party.camera} onChange=${(on) => choose("camera", on)} />
    <${Switch} label=${_("The panel beeps")} value=${party.sound} onChange=${(on) => choose("sound", on)} />
    ${playing && html`<${Switch} label=${_("Show the guide")} value=${store.guide} onChange=${showGuide} />`}
    <${Segments} label=${_("The panel's language")} choices=${store.about.languages} value=${party.language} onChange=${chooseLanguage} />
    <h2>${_("This phone")}</h2>
    <${Segments} label=${_("Language")} choices=${store.about.languages} value=${store.about.language} onChange=${speakLanguage} />
    ${canSpeak && html`<${Switch} label=${_("Speak moves aloud")} value=${store.speak} onChange=${speakAloud} />`}`;
}
