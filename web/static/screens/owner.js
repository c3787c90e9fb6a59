import { download, post, trying, upload, useFetched } from "../api.js";
import { _ } from "../i18n.js";
import { FileButton, Segments } from "../parts.js";
import { store } from "../store.js";
import { html, useState } from "../vendor/htm-preact.js";

export default function Owner() {
  const [owner, setOwner] = useFetched("/page/owner");
  const [note, setNote] = useState("");
  if (!owner) return null;
  const set = trying(async (what, body, done = "") => (setOwner(await post(`/page/owner/${what}`, body)), setNote(done)));
  const setPin = (event) => {
    event.preventDefault();
    set("pin", { pin: event.target.pin.value }, _("The PIN is set"));
    event.target.reset();
  };
  const restore = async (file) => setNote(_("Games restored: {games}", await upload("/page/owner/restore", "backup", file)));
  return html`<h2>${_("Owner")}</h2>
    ${note && html`<p class="note" role="status">${note}</p>`}
    <${Segments} label=${_("The panel's language")} choices=${store.about.languages} value=${owner.language} onChange=${(language) => set("language", { language })} />
    <button onClick=${() => confirm(_("Make a new code? Every phone must join again.")) && set("guests", {}, _("There is a new table code"))}>${_("New guests")}</button>
    <h3>${_("Backup")}</h3>
    <p class="hint">${_("A backup holds every game, deck and board. Restoring adds to what is here, and removes nothing.")}</p>
    <div class="row">
      <button onClick=${trying(() => download("/page/owner/backup.zip", "table-companion-backup.zip"))}>${_("Back up")}</button>
      <${FileButton} label=${_("Restore")} accept=".zip" onFile=${restore} />
    </div>
    <h3>${_("Owner's PIN")}</h3>
    <p class="hint">${_("With a PIN, guests can play but cannot change decks, boards or settings.")}</p>
    <form onSubmit=${setPin}>
      <input name="pin" type="password" inputmode="numeric" autocomplete="new-password" required aria-label=${_("New PIN, 4 to 8 digits")} placeholder=${_("New PIN, 4 to 8 digits")} />
      <div class="row">
        ${owner.pin && html`<button type="button" onClick=${() => set("pin", { pin: "" }, _("The PIN is removed"))}>${_("Remove")}</button>`}
        <button>${_("Set the PIN")}</button>
      </div>
    </form>`;
}
