"""The parts of StatsBomb's JSON records that Touchline reads. Other fields are passed over unparsed."""

from datetime import date, time
from typing import Annotated

import msgspec

LAYOUT = "StatsBomb's layout"

Goals = Annotated[int, msgspec.Meta(ge=0, le=99)]


class Record(msgspec.Struct, gc=False, frozen=True):
    pass


class Word(Record, frozen=True):
    """One of a set of values, such as an outcome."""

    name: str | None = None


class Named(Record, frozen=True):
    """A team or a player."""

    id: int
    name: str | None = None


class Standing(Record, frozen=True):
    """A player in a shot's freeze frame."""

    location: tuple[float, ...] = ()
    teammate: bool = False
    position: Word = Word()


class Detail(Record, frozen=True):
    """What any type of event says under its own key. A shot's `deflected` is hindsight, and is never read."""

    type: Word = Word()
    outcome: Word = Word()
    body_part: Word = Word()
    height: Word = Word()
    technique: Word = Word()
    card: Word = Word()
    replacement: Named | None = None
    recipient: Named | None = None
    end_location: tuple[float, ...] = ()
    cross: bool | None = None
    through_ball: bool | None = None
    goal_assist: bool | None = None
    aerial_won: bool | None = None
    advantage: bool | None = None
    recovery_failure: bool | None = None
    inswinging: bool | None = None  # These three are older forms of a pass's technique.
    outswinging: bool | None = None
    straight: bool | None = None
    first_time: bool | None = None
    statsbomb_xg: float | None = None
    freeze_frame: list[Standing] | None = None


class Starter(Record, frozen=True):
    player: Named
    position: Word = Word()


class Tactics(Record, frozen=True):
    formation: int | str | None = None
    lineup: list[Starter] = []


class Event(Record, frozen=True):
    id: str
    index: Annotated[int, msgspec.Meta(ge=0, le=10**9)]
    period: Annotated[int, msgspec.Meta(ge=1, le=5)]
    timestamp: time  # Counted from the start of the period.
    type: Word
    team: Named
    match_id: int | None = None  # Only in some exports.
    player: Named | None = None
    position: Word = Word()
    location: tuple[float, ...] | None = None
    duration: float | None = None
    under_pressure: bool | None = None
    tactics: Tactics | None = None
    pass_: Detail | None = msgspec.field(name="pass", default=None)
    carry: Detail | None = None
    ball_receipt: Detail | None = None
    ball_recovery: Detail | None = None
    interception: Detail | None = None
    shot: Detail | None = None
    duel: Detail | None = None
    dribble: Detail | None = None
    fifty_fifty: Detail | None = msgspec.field(name="50_50", default=None)
    clearance: Detail | None = None
    miscontrol: Detail | None = None
    goalkeeper: Detail | None = None
    foul_committed: Detail | None = None
    bad_behaviour: Detail | None = None
    substitution: Detail | None = None


class Competition(Record, frozen=True):
    competition_id: int | None = None
    competition_name: str | None = None


class Season(Record, frozen=True):
    season_id: int | None = None
    season_name: str | None = None


class Home(Record, frozen=True):
    home_team_id: int
    home_team_name: str | None = None


class Away(Record, frozen=True):
    away_team_id: int
    away_team_name: str | None = None


class Match(Record, frozen=True):
    match_id: int
    home_team: Home
    away_team: Away
    match_date: date | None = None
    competition: Competition = Competition()
    season: Season = Season()
    home_score: Goals | None = None  # Null until the match is played.
    away_score: Goals | None = None


class Player(Record, frozen=True):
    player_id: int
    player_name: str | None = None
    player_nickname: str | None = None
    birth_date: date | None = None  # This and the height are not in the open data.
    player_height: float | None = None


class Squad(Record, frozen=True):
    lineup: list[Player]
