// The players with their crates, hands, skills and lasting effects; and what has just happened to them.
import { cardNames, conditions } from "/page/comet-race/words.js";
import { _, listed } from "/static/i18n.js";
import { nameOf } from "/static/store.js";
import { html } from "/static/vendor/htm-preact.js";
import { Icon, Token } from "./pieces.js";

const CHORES = {
  comet: "shop_blast", took_crate: "crate", stole_crate: "crate", prize: "crate", lost_crate: "lose_crate", turn_skipped: "stop",
  drew: "gain_equipment", took_cards: "gain_equipment", recovered: "gain_equipment", discarded: "lose_equipment", skill_restored: "restore_skill",
};

function Racer({ table, seat, detailed }) {
  const player = table.view.players[seat];
  const effects = [...player.conditions, ...(player.in_school ? ["in_school"] : [])].map((name) => conditions[name]);
  const mark = table.winners.includes(seat) ? "★ " : seat === (table.view.turn ?? table.turn) && player.racing && !table.over ? "▶ " : "";
  const skill = `${player.skill ? cardNames[player.skill] : _("Skill")}${player.skill_used ? ` (${_("used")})` : ""}`;
  return html`<li class="seat-${seat} ${player.racing ? "" : "out"}" aria-current=${String(Boolean(mark))}>
    <span class="who"><${Token} seat=${seat} /><span class="name">${mark}${nameOf(seat)}</span></span>
    <span class="holds">
      <strong role="img" aria-label=${_("Crates: {count}", { count: player.crates })}><${Icon} kind="crate" />${player.crates}</strong>
      ${player.cards !== null && html`<span class="hand" role="img" aria-label=${_("Cards: {count}", { count: player.cards })}>${player.cards}</span>`}
      ${!detailed && html`<span role="img" aria-label=${skill}>${player.skill_used ? "☆" : "★"}</span>`}
    </span>
    ${detailed && html`<small>${player.skill_used ? "☆" : "★"} ${skill}</small>`}
    ${(player.racing ? effects : [_("Not racing")]).map((effect) => html`<small class="effect">${effect}</small>`)}
  </li>`;
}

export function Standings({ table, detailed = false }) {
  const { teams, players } = table.view;
  const total = (team) => team.reduce((sum, seat) => sum + players[seat].crates, 0);
  return html`<ul class="racers of-${players.length}">${players.map((player, seat) => html`<${Racer} table=${table} seat=${seat} detailed=${detailed} />`)}</ul>
    ${teams.length > 0 &&
    html`<ul class="teams">${teams.map((team) => html`<li><span role="img" aria-label=${listed(team.map(nameOf))}>${team.map((seat) => html`<${Token} seat=${seat} />`)}</span>=<${Icon} kind="crate" /><b>${total(team)}</b></li>`)}</ul>`}`;
}

/** The news, with each step that is to be made with the pieces picked out. */
export function Happenings({ table }) {
  const { news, events } = table.view.table;
  const codes = events.length === news.length ? events : [];
  return html`<div class="happenings" role="status">
    ${news.map((sentence, at) => {
      const chore = CHORES[codes[at]];
      return html`<p class="${chore ? "chore" : ""} ${codes[at] === "comet" ? "fell" : ""}">${chore && html`<${Icon} kind=${chore} />`}${sentence}</p>`;
    })}
  </div>`;
}
