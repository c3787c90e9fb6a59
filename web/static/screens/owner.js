// The owner's page. Whatever on it needs the PIN asks for it.
import { download, get, post, trying, upload, useFetched } from "../api.js";
import { _, dated, listed } from "../i18n.js";
import { FileButton, Switch, confirmSheet, openInvite } from "../parts.js";
import { html, useState } from "../vendor/htm-preact.js";

function PinForm({ save }) {
  const submit = async (event) => {
    event.preventDefault();
    const form = event.target;
    if (await save("pin", { pin: form.pin.value, again: form.again.value }, _("The PIN is set"))) form.reset();
  };
  const input = (name, label) =>
    html`<input name=${name} type="password" inputmode="numeric" autocomplete="new-password" required aria-label=${label} placeholder=${label} />`;
  return html`<h3>${_("Owner's PIN")}</h3>
    <p class="hint">${_("Guests play, and may add a deck or a board. Replacing, removing and taking data away need the PIN.")}</p>
    <form onSubmit=${submit}>
      ${input("pin", _("New PIN, 4 to 8 digits"))} ${input("again", _("The same PIN again"))}
      <button>${_("Change the PIN")}</button>
    </form>`;
}

function NameForm({ name, save }) {
  const submit = (event) => {
    event.preventDefault();
    save("name", { name: event.target.table.value }, _("The name is saved"));
  };
  return html`<form class="row" onSubmit=${submit}>
    <input name="table" maxlength="24" defaultValue=${name} aria-label=${_("The table's name")} placeholder=${_("The table's name")} />
    <button>${_("Save")}</button>
  </form>`;
}

function Tapes() {
  const [tapes, setTapes] = useState(null);
  const list = trying(async () => setTapes((await get("/page/tapes")).tapes));
  return html`<h3>${_("Tapes")}</h3>
    <p class="hint">${_("A tape is what the camera noticed in a game, with no pictures. Send one with a bug report.")}</p>
    ${tapes === null && html`<button onClick=${list}>${_("Show the tapes")}</button>`}
    ${tapes?.length === 0 && html`<p>${_("Nothing here")}</p>`}
    ${tapes?.map((tape) => html`<button onClick=${trying(() => download(`/page/tapes/${tape.id}`))}>${dated(tape.started)} · ${listed(tape.players)}</button>`)}`;
}

export default function Owner() {
  const [owner, setOwner] = useFetched("/page/owner");
  const [note, setNote] = useState("");
  if (!owner) return null;

  const save = trying(async (what, body, done = "") => {
    setNote("");
    const answer = await post(`/page/owner/${what}`, body);
    setOwner(answer);
    setNote(done);
    if (done) scrollTo(0, 0);
    if (answer.code) openInvite();
    return true;
  });
  const newGuests = () => confirmSheet(_("Pause the game and make a new code? Every guest's phone must join again."), _("New guests"), () => save("guests", {}));
  const emptyBin = () => confirmSheet(_("Remove them for good? Stored games keep their boards."), _("Empty the bin"), () => save("empty-bin", {}, _("The bin is empty")));
  const restore = async (file) => {
    setNote(_("One moment…"));
    let notes = [];
    try {
      ({ notes } = await upload("/page/owner/restore", "backup", file));
    } finally {
      setNote(notes.join(" · "));
      scrollTo(0, 0);
    }
  };

  return html`<h2>${_("Owner")}</h2>
    ${note && html`<p class="note" role="status">${note}</p>`}
    <button onClick=${newGuests}>${_("New guests")}</button>
    <h3>${_("This table")}</h3>
    <${NameForm} name=${owner.name} save=${save} />
    <${Switch} label=${_("A home table")} value=${owner.home} onChange=${(home) => save("home", { home })} />
    <p class="hint">${_("At home the code stays, and everyone who has it sees every game. Elsewhere four idle hours bring a new code.")}</p>
    <h3>${_("Backup")}</h3>
    <p class="hint">${_("A backup holds every game, deck and board. Restoring adds to what is here, and removes nothing.")}</p>
    <div class="row">
      <button onClick=${trying(() => download("/page/owner/backup.zip"))}>${_("Back up")}</button>
      <${FileButton} label=${_("Restore")} accept=".zip" onFile=${restore} />
    </div>
    ${owner.binned > 0 &&
    html`<h3>${_("The bin")}</h3>
      <p class="hint">${_("Replaced or removed decks and boards that can still be brought back: {count}", { count: owner.binned })}</p>
      <button onClick=${emptyBin}>${_("Empty the bin")}</button>`}
    <${Tapes} />
    ${owner.old_pictures > 0 &&
    html`<h3>${_("Pictures of play")}</h3>
      <p class="hint">${_("An earlier version kept {count} pictures of this table, with whoever was in them.", { count: owner.old_pictures })}</p>
      <button onClick=${() => save("remove-pictures", {}, _("The pictures are removed"))}>${_("Remove the pictures")}</button>`}
    <${PinForm} save=${save} />
    ${owner.signed_in && html`<button onClick=${() => save("sign-out", {})}>${_("Sign this phone out as the owner's")}</button>`}
    <p class="hint">Table Companion ${owner.version}</p>`;
}
