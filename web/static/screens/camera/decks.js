// Every game's decks: choosing, teaching, importing, removing and bringing back.
import { download, trying } from "../../api.js";
import { _, dated } from "../../i18n.js";
import { FileButton, confirmSheet } from "../../parts.js";
import { html, useState } from "../../vendor/htm-preact.js";

function Manage({ name, send }) {
  const remove = () => confirmSheet(_("Remove the deck {name}?", { name }), _("Remove"), () => send("decks/remove", { name }));
  return html`<button onClick=${trying(() => download(`/page/decks/export?name=${encodeURIComponent(name)}`, `${name}.deck`))}>${_("Export")}</button>
    <button onClick=${remove}>${_("Remove")}</button>`;
}

function ChosenDeck({ setup, send }) {
  const [name, setName] = useState("");
  const replace = () => confirmSheet(_("Replace the deck {name}?", { name }), _("Replace"), () => send("teach/begin", { name, replace: true }));
  const begin = (event) => {
    event.preventDefault();
    send("teach/begin", { name }, { deck_exists: replace });
  };
  return html`<h3>${_("Deck")}</h3>
    ${setup.playable.map(
      ([deck, title]) => html`<div class="row" key=${deck}>
        <button aria-pressed=${String(deck === setup.deck)} onClick=${() => send("decks/use", { name: deck })}>${title}</button>
        ${setup.decks.includes(deck) && html`<${Manage} name=${deck} send=${send} />`}
      </div>`,
    )}
    <form onSubmit=${begin}>
      <input aria-label=${_("Name of a new deck")} placeholder=${_("Name of a new deck")} maxlength="24" required value=${name} onInput=${(event) => setName(event.target.value)} />
      <button class="main">${_("Teach a deck")}</button>
    </form>
    <button onClick=${() => confirmSheet(_("Ask again which joker is which?"), _("Yes"), () => send("camera/jokers"))}>${_("Forget the jokers")}</button>`;
}

function OwnDeck({ deck: { name, game, title }, stored, send }) {
  const forget = () => confirmSheet(_("Forget the cards that were learnt in play?"), _("Yes"), () => send("decks/forget", { name }));
  return html`<h3>${title}</h3>
    <p class="hint">${_("The camera learns each card when it is first played. You can also teach them beforehand.")}</p>
    <div class="row">
      <button onClick=${() => send("teach/begin", { name, game })}>${_("Teach its cards")}</button>
      ${stored && html`<${Manage} name=${name} send=${send} />`}
    </div>
    ${stored && html`<button onClick=${forget}>${_("Forget what was learnt in play")}</button>`}`;
}

export function Decks({ setup, send, sendFile }) {
  const bring = (file) => {
    const path = `decks/import?name=${encodeURIComponent(file.name.replace(/\.(deck|zip)$/i, "").slice(0, 24))}`;
    const replace = (refused) => confirmSheet(refused.message, _("Replace"), () => sendFile(`${path}&replace=1`, "deck", file));
    return sendFile(path, "deck", file, { deck_exists: replace });
  };
  return html`<${ChosenDeck} setup=${setup} send=${send} />
    ${setup.own_decks.map((deck) => html`<${OwnDeck} deck=${deck} stored=${setup.decks.includes(deck.name)} send=${send} />`)}
    <h3>${_("Deck files")}</h3>
    <${FileButton} label=${_("Import")} onFile=${bring} />
    ${setup.binned.length > 0 &&
    html`<details>
      <summary>${_("Replaced and removed decks")}</summary>
      ${setup.binned.map(
        ({ id, name, at }) => html`<div class="spread" key=${id}>
          <span>${name} <small>${dated(at)}</small></span><button onClick=${() => send("decks/bring-back", { id })}>${_("Bring back")}</button>
        </div>`,
      )}
    </details>`}`;
}
