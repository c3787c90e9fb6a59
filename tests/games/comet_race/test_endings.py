from tests.games.comet_race.harness import Race


def tied(**options):
    """Seats 0 and 1 tie as seat 0 takes the last crate."""
    return Race(draws=("wood",), **options).leave_only("fish").set("ruin wood yes; crates @1 1").land("5")


def test_last_crate_ends_the_game():
    race = Race().leave_only("fish").set("crates @2 2").land("5")
    assert (race.status.phase, race.status.winners, race.status.scores) == ("over", (2,), (1, 0, 2))
    assert race.refuses("1 roll 1") == "game_over"


def test_twenty_comets_end_the_game():
    race = Race(2).land("5").set("position @0 start").do("0 done")
    while not race.status.over:
        race.pass_turn()
    assert (len(race.view["ruins"]), race.view["crates_lost"], race.status.winners) == (20, 31, (0,))


def test_tie_starts_the_final_race():
    race = tied()
    assert (race.status.phase, race.status.scores, race.view["tally"]) == ("final", (0, 0, 0), [1, 1, 0])
    assert {shop for shop, crates in race.view["shops"].items() if crates} == {"wood"}
    assert (race.view["ruins"], race.each("cell")[0], race.waiting) == ([], "5", ("roll", 1))
    assert race.do("1 roll 1").offers(2) == set()


def test_final_race_has_no_comets():
    race = tied().land("15")
    assert race.waiting == ("done", 1)
    race.do("0 roll 1; 0 go 6; 1 roll 1")
    assert race.view["ruins"] == []


def test_final_crate_wins_at_once():
    race = tied().do("1 use online_shopping wood")
    assert (race.status.phase, race.status.winners) == ("final_over", (1,))
    assert race.refuses("0 use whatever") == "nothing_to_answer"


def test_box_comet_places_the_final_crate():
    race = tied(comets="box")
    assert race.waiting[0] == "prize"
    assert race.do("2 comet glue").view["shops"]["glue"] == 1


def test_team_crates_are_summed():
    race = Race(4, team_size=2).leave_only("fish").set("crates @0 2; crates @1 2; crates @3 2").land("5")
    assert race.status.winners == (1, 3)


def test_tied_teams_name_racers():
    race = Race(4, team_size=2, draws=("wood",)).leave_only("fish").set("crates @3 1").land("5")
    assert race.refuses("1 racer @1") == "not_now" and race.refuses("0 racer @1") == "wrong_player"
    race.do("0 racer @2; 1 racer @3")
    assert race.each("racing") == [False, False, True, True]
    assert race.land("53").status.winners == (0, 2)
