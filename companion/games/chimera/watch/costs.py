"""The one table of costs. A cost is minus the natural log of a probability, so 2.3 is one time in ten.

`python -m benchmarks.fit_costs` counts them on unrendered hands. Its values for triples and bombs
are eased here, since the simulated players hardly ever lead those and people do.
"""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Costs:
    """Every explanation is priced from one of these, and from nothing else but the cues to who played."""

    # What is led. The choice of its rank costs more.
    lead_single: float = 0.9
    lead_pair: float = 1.7
    lead_triple: float = 4.0
    lead_triple_with: float = 2.3
    lead_straight: float = 1.9
    lead_run: float = 2.8
    lead_four_with: float = 3.8
    lead_bomb: float = 6.0
    short_from_full_hand: float = 0.9
    """Players shed their long plays first. This counts only once the hand has ended."""
    longer_run: float = 0.25
    """For each card beyond the shortest run of its kind."""
    any_card: float = 2.3
    """That an attached card or pair is just this one."""
    pi_xiu: float = 2.0
    """That the Pi Xiu stands in for just this card."""

    # How players follow, where they have room to.
    pass_on_single: float = 1.5
    pass_on_pair: float = 0.8
    pass_on_more: float = 0.3
    follow: float = 1.1
    higher: float = 0.25
    """For each rank that a follower skips."""
    follow_more: float = 1.5
    higher_more: float = 0.1
    """The same two for plays of several cards, of which a hand holds few to choose from."""
    bomb: float = 4.6

    # What is rare at a table.
    squared: float = 2.1
    take_back: float = 3.0
    never_again: float = 1.1
    """No card that was taken back is played later in the hand."""
    never_again_though_out: float = 3.5
    """The same, by the player who went out, so that it was hidden in another play."""
    second_go: float = 3.6
    late_go: float = 4.0
    """A second go is slow to come."""
    nudged: float = 0.7
    tidied: float = 2.0
    """Earlier plays are taken away, and the trick goes on."""
    spoken_in_photos: float = 14.0
    """A table that sends photos does not press a pass."""
    illegal: float = 4.8
    illegal_card: float = 2.0
    """For each rank in an illegal play, up to three."""
    long_illegal: float = 1.2
    """For each of its cards beyond four."""
    illegal_kept: float = 3.0
    """An illegal play leaves the table, but not for its player's hand."""
    pass_on_illegal: float = 1.0
    """A pass that is pressed after an illegal play is the next player's, and not the offender's."""
    out_of_turn: float = 8.0
    unswept: float = 3.0
    """A lead is laid with the last trick still there."""
    spread_out: float = 2.0
    """One play lies in two heaps."""
    on_top: float = 1.5
    """Two plays that came together lie in one heap."""
    one_arm_for_two: float = 3.0
    """And no second arm was seen."""
    together: float = 2.1
    """A play follows another before the table has come to rest."""
    stray: float = 6.5
    """Cards are laid and are no play. Each of them costs `any_card` too."""
    known_stray: float = 5.0
    """The same, where they may have lain there before, or may be the den."""
    pile: float = 1.5
    """The same, where they are won cards or nothing that could be read."""
    miscount: float = 8.5
    """A hand ends while the count says that it cannot have."""
    miscounted_card: float = 0.7
    after_the_end: float = 5.0
    """Cards are laid soon after a hand has ended."""
    pass_after_the_end: float = 2.0
    moved_seats: float = 8.0
    anticlockwise: float = 4.0

    # Waits in a hand that goes on. They begin to count once they are long for this table.
    thinking: float = 0.12
    """For each second with cards on the table."""
    most_thinking: float = 5.0
    empty: float = 0.6
    """For each second with none, until the wait looks like a break."""
    short_break: float = 2.5
    longer_break: float = 0.2
    """For each second of that."""
    most_empty: float = 9.0
    gathering: float = 1.0
    """An arm comes to a cleared table and lays nothing."""

    # How the camera fails.
    missed_card: float = 7.5
    """A card of a fan does not show."""
    further_card: float = 2.0
    """Another one does not, or one is under a play that came at the same time."""
    false_stack: float = 3.9
    """One card looks like a stack."""
    stack_shows: float = 0.8
    """A pair that is squared up looks like one. Each doubling of the cards makes that likelier."""
    stack_hides: float = 0.4
    """For each doubling, a stack looks like one card. This is low, since no real stack has been measured."""
    uncovered: float = 1.0
    """More of a play shows once an arm has gone."""
    never_laid: float = 1.5
    """What looked like a play was being dealt, or still in a hand."""
    false_doubt: float = 1.5
    bad_guess: float = 2.0
    all_unread: float = 3.0
    """No card of a play could be read."""
    missed_play: float = 8.0
    missed_under_reach: float = 5.5
    """The same, where an arm came that nothing else explains."""
    missed_reach: float = 2.0
    idle_reach: float = 2.0
    vanished: float = 6.5
    """A play is gone from view, though it was neither won nor taken back."""
    twice: float = 6.0
    """A card is played that is gone already."""
    no_pile: float = 1.2
    """A won trick is not seen to be set down."""
    false_pile: float = 3.0


COSTS = Costs()
