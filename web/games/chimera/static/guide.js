// The rules as this table plays them, a step at a time: whole on the help screen, and at the right moment in a guided game.
import { _ } from "/static/i18n.js";
import { scoringCards } from "./labels.js";

function cardOrder({ poker_order: order, poker_faces: pokerFaces }) {
  if (order === "dou_dizhu") return _("From low to high the cards are 3 to 10, J, Q, K, A, 2, the black joker and the red joker. The 2 is the Hero, the black joker the Pi Xiu and the red joker the Chimera.");
  if (pokerFaces) return _("From low to high the cards are A, 2 to 10, J, Q, K, the black joker and the red joker. The K is the Hero, the black joker the Pi Xiu and the red joker the Chimera.");
  return _("From low to high the cards are 1 to 12, Hero, Pi Xiu, Chimera. With a poker deck: A is 1, J is 11, Q is 12, K the Hero, the black joker the Pi Xiu and the red joker the Chimera.");
}

export function wildCard({ wild = {} }) {
  if (wild.runs_only) return _("The Pi Xiu is wild only in straights and runs.");
  return [
    wild.hero ? _("In a combination the Pi Xiu stands for any number, or for a Hero.") : _("In a combination the Pi Xiu stands for any number, but not for a Hero."),
    wild.trap ? _("It can complete a trap.") : _("It cannot complete a trap."),
  ].join(" ");
}

/** `view` is that of the game on the table, or empty for the box's rules. */
export function steps(view) {
  const passing = view.rebid ? _("After passing you may bid again.") : _("Once you pass, you are out of the bidding.");
  return {
    deal: _("Shuffle all 54 cards with one face up in the middle. Put the top 3 aside face down: they are the den. Deal 17 each. Whoever gets the face-up card bids first."),
    cards: cardOrder(view),
    bid: `${_("Bid 20, 30 or 40 if you think that you can empty your hand first, alone against the other two. Or pass. The highest bidder is the Chimera, and the others are the hunters, a team.")} ${passing}`,
    swap: _("At a bid of 30 the hunters swap one card face down, and at 40 two. Then the Chimera picks up the den."),
    lead: `${_("The leader plays any combination: a single, a pair, a straight and so on. Help shows them all.")} ${wildCard(view)}`,
    follow: _("Play the same kind and number of cards, but higher, or pass. A trap (four alike) or the Chimera's flight beats any kind. After two passes, the last player takes the trick and leads."),
    result: _("The first player with no cards ends the hand. If that is the Chimera, they win twice the bid, and 25 for each trap that anyone played, for the flight, and for each hunter who never played. Otherwise each hunter wins 20, and the Chimera loses the bid."),
    points: _("Keep the tricks that you take. In them, {twos} are worth 10 each and {elevens} 5 each.", scoringCards()),
  };
}

export function stepsNow({ turn, phase, view }) {
  const { deal, cards, bid, swap, lead, follow, result, points } = steps(view);
  if (phase === "over") return [result, points];
  if (turn === null) return view.sheet.length ? [result, points, deal] : [deal, cards, bid];
  if (phase === "bidding") return [bid];
  if (view.trick.length) return [follow];
  return view.led ? [lead, points] : [swap, lead, follow, points];
}
