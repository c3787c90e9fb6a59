// The rules, a step at a time: whole on the help screen, and at the right moment in a guided game.
import { _ } from "/static/i18n.js";

export const steps = () => ({
  setup: _("Put the tokens on START and the crates on the shops. Each player picks a skill and is dealt 3 secret cards. The highest roll starts."),
  roll: _("On your turn, draw a card and roll. The aim is to hold the most crates when the board runs out."),
  go: _("Move exactly that many cells, any way you like, but never straight back. Stop at a shop to take a crate."),
  kick: _("If you stop on another player, you may kick them to a neighbouring cell and take one of their crates."),
  cards: _("Cards and your skill bend the rules. Some are for your own turn, and some for any moment, even to answer another card."),
  comet: _("After each round a comet destroys a shop and its crates. Anyone standing there loses a crate."),
  school: _("In School you get two rolls a turn. A 5 or 6 puts you on Graduation, and you roll again to move."),
  final: _("A tie goes to the final race: one crate, no comets, and the first to take it wins."),
  unmapped: _("Without a map, roll and move on your own board, then tap the kind of cell where you stopped. Tap Kick if you kicked someone there."),
  keeper: _("In keeper mode you play as usual, with no comet cards. Press once when everyone has had a turn, and Finish when the board has no crates left."),
});

export function stepsNow({ view, buttons }) {
  const { setup, roll, go, kick, cards, comet, school, final, unmapped, keeper } = steps();
  if (!buttons.waiting) return [];
  if (view.tally.length) return [final];
  const now = {
    first_roll: [setup],
    roll: [roll],
    school_roll: [school],
    go: view.board.mapped ? [go] : [unmapped],
    kick: [kick],
    done: [buttons.ends_round ? comet : cards],
    comet: [comet],
    round: [keeper],
  };
  return now[buttons.waiting.for] ?? [];
}
