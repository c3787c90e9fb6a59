// The players with their crates, hands, skills and lasting effects; and what has just happened to them.
import { cardNames, conditions } from "/page/comet-race/words.js";
import { _, listed } from "/static/i18n.js";
import { nameOf, shortNameOf } from "/static/store.js";
import { html } from "/static/vendor/htm-preact.js";
import { Icon, Token, placeName } from "./pieces.js";

/** The pictogram of each event that is a step to be made with the pieces. */
const CHORES = {
  comet: "shop_blast", took_crate: "crate", stole_crate: "crate", prize: "crate", lost_crate: "lose_crate", turn_skipped: "stop", restocked: "crate",
  drew: "gain_equipment", took_cards: "gain_equipment", recovered: "gain_equipment", discarded: "lose_equipment", skill_restored: "restore_skill",
};
/** What the buttons say already. */
const ROUTINE = ["turn", "rolled"];
const LONG_NAME = 12;

/** All that a player has collected, the final race's crate included. */
const cratesOf = ({ view, players }, seat) => players[seat].score + (view.keeper ? 0 : (view.tally[seat] ?? 0));

function statesOf(player) {
  if (player.left) return [_("Has left")];
  if (!player.racing) return [_("Not racing")];
  return [...player.conditions, ...(player.in_school ? ["in_school"] : [])].map((name) => conditions[name]);
}

function Details({ player }) {
  const skill = `${player.skill ? cardNames[player.skill] : _("Skill")}${player.skill_used ? ` (${_("used")})` : ""}`;
  return html`${player.cards !== null && html`<small>${_("Cards: {count}", { count: player.cards })}</small>`}
    <small>${player.skill_used ? "☆" : "★"} ${skill}</small>
    ${statesOf(player).map((state) => html`<small class="effect">${state}</small>`)}`;
}

function Racer({ table, seat, detailed }) {
  const player = table.view.players[seat];
  const current = table.over ? table.winners.includes(seat) : seat === table.buttons.turn;
  const crates = cratesOf(table, seat);
  const hindered = !detailed && player.racing && statesOf(player).length > 0;
  const narrow = !detailed && ![2, 4].includes(table.players.length);
  return html`<li class="seat-${seat} ${player.racing ? "" : "out"} ${hindered ? "hindered" : ""}" aria-current=${String(current)} title=${listed([nameOf(seat), ...statesOf(player)])}>
    <span class="who"><${Token} seat=${seat} /><span class="name">${shortNameOf(seat, narrow ? 7 : 10)}</span></span>
    <strong role="img" aria-label=${_("Crates: {count}", { count: crates })}>${!narrow && html`<${Icon} kind="crate" />`}${crates}</strong>
    ${detailed && html`<${Details} player=${player} />`}
  </li>`;
}

function Team({ table, team }) {
  const total = team.reduce((sum, seat) => sum + cratesOf(table, seat), 0);
  return html`<li><span role="img" aria-label=${listed(team.map(nameOf))}>${team.map((seat) => html`<${Token} seat=${seat} />`)}</span>=<b>${total}</b></li>`;
}

export function Standings({ table, detailed = false }) {
  const { teams, players } = table.view;
  return html`<ul class="racers of-${detailed ? 2 : players.length}">${players.map((player, seat) => html`<${Racer} table=${table} seat=${seat} detailed=${detailed} />`)}</ul>
    ${teams.length > 0 && html`<ul class="teams">${teams.map((team) => html`<${Team} table=${table} team=${team} />`)}</ul>`}`;
}

/** The comets of a blast share a line, so that none of their shops is out of sight. */
function inOneLine(told, view) {
  const count = told.filter(({ code }) => code === "comet").length;
  if (count < 2 || view.ruins.length < count) return told;
  const destroyed = _("Destroyed: {shops}", { shops: listed(view.ruins.slice(-count).map(placeName)) });
  const clear = _("Clear the crates there. Anyone there loses one");
  const rest = told.filter(({ code }) => !["comet", "blasted", "clear_ruins", "lost_crate"].includes(code));
  return [{ sentence: destroyed, code: "comet" }, { sentence: clear }, ...rest];
}

/** A long name would take a line of its own. */
function withShortNames(sentence, { players }) {
  return players.reduce((text, { name }, seat) => (name.length > LONG_NAME ? text.replaceAll(name, () => shortNameOf(seat, LONG_NAME)) : text), sentence);
}

/** The news, with each step that is to be made with the pieces picked out. Children follow it where there is room. */
export function Happenings({ table, children }) {
  const { news, events } = table.view.table;
  const codes = events.length === news.length ? events : [];
  const told = news.map((sentence, at) => ({ sentence: withShortNames(sentence, table), code: codes[at] }));
  const worthwhile = told.filter(({ code }) => !ROUTINE.includes(code));
  const shown = inOneLine(worthwhile.length ? worthwhile : told, table.view);
  return html`<div class="happenings" role="status" tabindex="0">
    ${shown.map(({ sentence, code }) => {
      const chore = CHORES[code];
      return html`<p class="${chore ? "chore" : ""} ${code === "comet" ? "fell" : ""}">${chore && html`<${Icon} kind=${chore} />`}${sentence}</p>`;
    })}
    ${shown.length < 2 && children}
  </div>`;
}
