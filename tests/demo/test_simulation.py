import polars as pl
import pytest
from polars.testing import assert_frame_equal

from analytics.demo.league import simulate_league
from analytics.football import pitch
from analytics.football.appearances import minutes_played, period_lengths
from analytics.football.positions import POSITIONS
from analytics.football.possessions import IS_COMPLETED_PASS, IS_PASS, IS_SHOT
from analytics.football.schema import SCHEMAS
from analytics.football.score import score_from_events

TEAMS, SEASONS = 12, 2  # Enough shots for finishing to show through luck.
RESTART = pl.col("restart")


@pytest.fixture(scope="module")
def simulated():
    return simulate_league(teams=TEAMS, seasons=SEASONS)


@pytest.fixture
def league(simulated):
    return simulated[0]


@pytest.fixture
def truths(simulated):
    return simulated[1]


def test_a_seed_decides_everything():
    (first, first_truths), (again, truths_again), (other, _) = (
        simulate_league(seed, teams=4, seasons=1) for seed in (1, 1, 2)
    )
    for table in SCHEMAS:
        assert_frame_equal(getattr(first, table), getattr(again, table), check_exact=True)
    assert first_truths == truths_again
    assert not first.events.equals(other.events)


@pytest.mark.parametrize("size", [{"teams": 2}, {"teams": 5}, {"teams": 20}, {"seasons": 0}])
def test_impossible_leagues_are_refused(size):
    with pytest.raises(ValueError, match="must be"):
        simulate_league(**size)


def test_the_tables_are_the_common_tables(league):
    assert {table: getattr(league, table).schema for table in SCHEMAS} == SCHEMAS
    assert league.events["event_id"].is_unique().all()
    assert league.imports["match_id"].equals(league.fixtures["match_id"])
    assert league.people.null_count().sum_horizontal().item() == 0
    assert league.people["player"].str.contains(r"^[A-Z][a-z]+ \d+$").all()


def test_each_season_is_a_double_round_robin(league):
    pairings = league.fixtures.select("season", "home_team_id", "away_team_id")
    assert pairings.height == pairings.n_unique() == SEASONS * TEAMS * (TEAMS - 1)
    assert league.fixtures["season"].unique(maintain_order=True).to_list() == ["2023/24", "2024/25"]
    assert league.fixtures["date"].is_sorted()


@pytest.mark.parametrize(
    ("happens", "low", "high"),
    [
        pytest.param(pl.col("goal") | pl.col("own_goal"), 2.2, 3.3, id="goals"),
        pytest.param(IS_SHOT, 21, 28, id="shots"),
        pytest.param(IS_PASS, 850, 960, id="passes"),
        pytest.param(RESTART == "corner", 8, 12, id="corners"),
        pytest.param(RESTART == "throw_in", 34, 46, id="throw-ins"),
        pytest.param(RESTART == "penalty", 0.12, 0.45, id="penalties"),
        pytest.param(IS_SHOT & (RESTART == "free_kick"), 0.6, 1.4, id="direct free kicks"),
        pytest.param(pl.col("type") == "foul", 18, 28, id="fouls"),
        pytest.param(pl.col("type") == "offside", 1.5, 5, id="offsides"),
        pytest.param(pl.col("sent_off"), 0.04, 0.25, id="red cards"),
    ],
)
def test_counts_per_match_are_believable(league, happens, low, high):
    assert low <= league.events.filter(happens).height / league.fixtures.height <= high


def test_shares_are_believable(league):
    shots = league.events.filter(IS_SHOT)
    inside, outside = shots.filter(pitch.in_box()), shots.filter(~pitch.in_box())
    assert 0.33 <= outside.height / shots.height <= 0.45
    assert 0.11 <= (shots["body_part"] == "head").mean() <= 0.2
    assert inside["goal"].mean() > 3 * outside["goal"].mean()
    assert 0.77 <= league.events.filter(IS_PASS)["success"].mean() <= 0.84


def test_the_score_is_what_the_events_say(league):
    scored = score_from_events(league.fixtures, league.events)
    assert scored["home_goals"].to_list() == scored["home_scored"].to_list()
    assert scored["away_goals"].to_list() == scored["away_scored"].to_list()


def test_events_run_forward_and_stay_on_the_pitch(league):
    events = league.events
    assert events.select(pl.col("seconds").diff().over("match_id", "period").min()).item() >= 0
    assert events.select(pl.col("x", "end_x").is_between(0, pitch.LENGTH).all()).row(0) == (True, True)
    assert events.select(pl.col("y", "end_y").is_between(0, pitch.WIDTH).all()).row(0) == (True, True)
    assert events.filter(IS_SHOT & (pitch.END_X.is_not_null() | pl.col("body_part").is_null())).is_empty()


def test_duels_come_in_pairs_each_in_its_own_frame(league):
    duels = league.events.filter(type="duel")
    ours, theirs = duels.gather_every(2), duels.gather_every(2, offset=1)
    assert (ours["team_id"] != theirs["team_id"]).all()
    assert (ours["success"] != theirs["success"]).all()
    assert (ours["x"] + theirs["x"] - pitch.LENGTH).abs().max() < 0.02


def test_an_assist_is_a_team_mates_pass_before_a_goal(league):
    plays = league.events.filter(IS_PASS | IS_SHOT).with_columns(
        scored_next=pl.col("goal").shift(-1) & (pl.col("team_id") == pl.col("team_id").shift(-1)),
        by_another=pl.col("player_id") != pl.col("player_id").shift(-1),
    )
    assists = plays.filter("assist")
    assert assists.height > plays["goal"].sum() / 2
    assert assists.select((IS_COMPLETED_PASS & pl.col("scored_next") & pl.col("by_another")).all()).item()


def test_nobody_acts_while_off_the_pitch(league):
    def moment(prefix):
        return pl.col(f"{prefix}period").cast(pl.Int64) * 10_000 + pl.col(f"{prefix}seconds")

    acted = league.events.drop_nulls("player_id")
    placed = acted.join(league.lineups, on=["match_id", "team_id", "player_id"])
    assert placed.height == acted.height
    assert placed.filter((moment("") < moment("on_")) | (moment("") > moment("off_"))).is_empty()
    assert league.events["sent_off"].sum() == league.lineups["sent_off"].sum()


def test_minutes_add_up_to_eleven_players(league):
    lengths = period_lengths(league.events).group_by("match_id").agg(length=pl.col("length").sum() / 60)
    sides = (
        minutes_played(league.events, league.lineups)
        .group_by("match_id", "team_id")
        .agg(pl.col("minutes", "started", "sent_off").sum(), used=pl.len())
        .join(lengths, on="match_id")
    )
    assert sides.select("started", "used").unique().rows() == [(11, 14)]
    assert sides["length"].is_between(91, 102).all()
    missing = 11 * sides["length"] - sides["minutes"]
    assert ((missing.abs() > 1e-6) == (sides["sent_off"] > 0)).all()


def test_positions_follow_the_shirts(league):
    played = league.shapes.join(league.people, on="player_id")
    usual = played.group_by(shirt=pl.col("player").str.extract(r"(\d+)").cast(pl.Int64)).agg(
        pl.col("position").mode().first()
    )
    first_eleven = usual.sort("shirt")["position"].to_list()[:11]
    assert first_eleven == ["GK", "RB", "LB", "CB", "CB", "DM", "RW", "CM", "ST", "AM", "LW"]
    assert set(first_eleven) == set(POSITIONS)


def test_a_few_players_change_clubs(league):
    clubs = league.lineups.group_by("player_id").agg(pl.col("team_id").n_unique())
    assert 0 < (clubs["team_id"] > 1).mean() < 0.2


def test_good_passers_gain_more_ground_and_lose_the_ball_no_more(league, truths):
    midfielders = league.people.filter(role="midfielder")
    passes = league.events.filter(IS_PASS, RESTART.is_null()).join(midfielders, on="player_id")
    ordinary, good = (
        passes.group_by(good=pl.col("player_id").is_in(truths.good_passers))
        .agg(pl.col("success").mean(), gain=(pitch.END_X - pitch.X).mean())
        .sort("good")
        .to_dicts()
    )
    assert good["gain"] > ordinary["gain"] + 2
    assert good["success"] > ordinary["success"]


def test_good_finishers_convert_more(league, truths):
    shots = league.events.filter(IS_SHOT, pitch.in_box(), RESTART.is_null())
    good = pl.col("player_id").is_in(truths.good_finishers)
    assert shots.filter(good)["goal"].mean() > 1.3 * shots.filter(~good)["goal"].mean()


def test_each_style_leads_the_league_in_its_own_habit(league, truths):
    wins_high_up = pl.col("interception") & (pitch.X > pitch.HALFWAY)
    habits = league.events.group_by(style=pl.col("team_id").replace_strict(truths.styles)).agg(
        IS_COMPLETED_PASS.sum().alias("Patient possession"),
        (pl.col("kind") == "launch").sum().alias("Long ball"),
        (pl.col("kind") == "cross").sum().alias("Wing play"),
        pl.col("counter").sum().alias("Counter-attack"),
        wins_high_up.sum().alias("High press"),
        (-pitch.off_centre().filter(IS_PASS).mean()).alias("Narrow and vertical"),
    )
    for style in truths.styles.values():
        assert habits.sort(style)["style"][-1] == style
