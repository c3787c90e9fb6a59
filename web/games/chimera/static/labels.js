// The items of a hand's score, by the faces that this table's cards have.
import { _ } from "/static/i18n.js";
import { signOf } from "./cards.js";

export const scoringCards = () => ({ twos: _("{card}s", { card: signOf("2") }), elevens: _("{card}s", { card: signOf("11") }) });

export const itemLabels = () => ({
  bid_won: _("Bid, doubled"),
  bid_lost: _("Bid lost"),
  hunt: _("Hunters won"),
  traps: _("Traps"),
  flight: _("Chimera's flight"),
  idle: _("Hunters who never played"),
  twos: _("{cards} won", { cards: scoringCards().twos }),
  elevens: _("{cards} won", { cards: scoringCards().elevens }),
  by_hand: _("Entered by hand"),
});
