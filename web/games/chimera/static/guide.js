// The rules, a step at a time: whole on the help screen, and at the right moment in a guided game.
import { _ } from "/static/i18n.js";

export const steps = () => ({
  deal: _("Shuffle all 54 cards with one face up in the middle. Put the top 3 aside face down: they are the den. Deal 17 each. Whoever gets the face-up card bids first."),
  cards: _("From low to high the cards are 1 to 12, Hero, Pi Xiu, Chimera. With a poker deck: A is 1, J is 11, Q is 12, K the Hero, the black joker the Pi Xiu and the red joker the Chimera."),
  bid: _("Bid 20, 30 or 40 if you think that you can empty your hand first, alone against the other two. Or pass. The highest bidder is the Chimera, and the others are the hunters, a team."),
  swap: _("At a bid of 30 the hunters swap one card face down, and at 40 two. Then the Chimera picks up the den."),
  lead: _("The leader plays any combination: a single, a pair, a straight and so on. Help shows them all. The Pi Xiu is wild for any number."),
  follow: _("Play the same kind and number of cards, but higher, or pass. A trap (four alike) or the Chimera's flight beats any kind. After two passes, the last player takes the trick and leads."),
  score: _("The first player with no cards ends the hand. The Chimera wins twice the bid and bonuses; or else each hunter wins 20 and the Chimera loses the bid. In the tricks that you took, each 2 is worth 10 and each 11 is worth 5."),
});

export function stepsNow({ turn, phase, view }) {
  const { deal, cards, bid, swap, lead, follow, score } = steps();
  if (phase === "over") return [score];
  if (turn === null) return view.sheet.length ? [score, deal] : [deal, cards];
  if (phase === "bidding") return [bid];
  if (view.trick.length) return [follow];
  return view.left[view.chimera] === 20 ? [swap, lead] : [lead];
}
