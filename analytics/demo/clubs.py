"""The clubs and their squads, with the planted talents. Players go by their first club and shirt number."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from random import Random

from analytics.demo.tactics import FORMATION, POSTS, STYLES, Style

CLUB_NAMES = (
    *("Amber Athletic", "Birch Rovers", "Cobalt City", "Dune United", "Ember Town", "Fern Wanderers"),
    *("Granite Albion", "Hazel County", "Indigo Rangers", "Juniper Town", "Kestrel United", "Larch Athletic"),
    *("Maple City", "Nettle Rovers", "Onyx Wanderers", "Pebble Harbour", "Quartz Albion", "Russet Vale"),
)
# Each talent: how many have it in a league of 18, fewer in a smaller one, and the posts that they may hold.
TALENTS = {
    "good_passer": (8, ("AM", "AM", "CM")),
    "good_finisher": (6, ("ST",)),
    "good_dribbler": (6, ("LW", "RW")),
    "good_defender": (6, ("LCB", "RCB")),
    "good_keeper": (4, ("GK",)),
}
STRENGTH_SPREAD = 0.11  # The best club misplaces about this share fewer passes than the average one.
MEAN_HEIGHT = {"goalkeeper": 190, "defender": 185, "midfielder": 179, "forward": 180}  # Centimetres.
YOUNGEST_BORN, AGE_RANGE_DAYS = date(2005, 6, 30), 17 * 365
LEFT_FOOTED = {"LB": 0.9, "LCB": 0.5, "LW": 0.4, "RW": 0.4, "RB": 0.0}
LEFT_FOOTED_ELSEWHERE, TWO_FOOTED = 0.18, 0.04


@dataclass(frozen=True, slots=True)
class Player:
    number: int  # The player's place in the league's register.
    name: str
    role: str
    foot: str
    height: float
    birth_date: date
    good_passer: bool = False
    good_finisher: bool = False
    good_dribbler: bool = False
    good_defender: bool = False
    good_keeper: bool = False

    @property
    def player_id(self) -> str:
        return f"sim-p{self.number + 1:04}"


@dataclass(frozen=True)
class Club:
    """`regulars` and `understudies` each hold a player for every post of the formation."""

    team_id: str
    name: str
    style: Style
    strength: float  # 1 is average.
    regulars: list[Player]
    understudies: list[Player]


def found_clubs(rng: Random, teams: int) -> list[Club]:
    # Evenly spaced, so that every league has a favourite and a straggler.
    strengths = [1 + STRENGTH_SPREAD * (2 * rank / (teams - 1) - 1) for rank in range(teams)]
    rng.shuffle(strengths)
    clubs = [_club(rng, number, strength) for number, strength in enumerate(strengths)]

    def lucky(count: int) -> list[Club]:
        """Neighbours in the list, who therefore differ in style."""
        first = rng.randrange(teams)
        return [clubs[(first + n) % teams] for n in range(round(count * teams / len(CLUB_NAMES)))]

    for talent, (count, posts) in TALENTS.items():
        for club in lucky(count):
            post = POSTS[rng.choice(posts)]
            club.regulars[post] = replace(club.regulars[post], **{talent: True})  # type: ignore[arg-type]
    return clubs


def transfer(rng: Random, clubs: list[Club]) -> None:
    """Two clubs trade players of one post, who keep their standing: a regular stays a regular."""
    one, other = rng.sample(clubs, 2)
    ours, theirs = rng.choice([(one.regulars, other.regulars), (one.understudies, other.understudies)])
    post = rng.randrange(len(FORMATION))
    ours[post], theirs[post] = theirs[post], ours[post]


def _club(rng: Random, number: int, strength: float) -> Club:
    name, eleven = CLUB_NAMES[number], len(FORMATION)

    def player(post: str, shirt: int) -> Player:
        role = FORMATION[post].role
        foot = "left" if rng.random() < LEFT_FOOTED.get(post, LEFT_FOOTED_ELSEWHERE) else "right"
        return Player(
            number=number * 2 * eleven + shirt - 1,
            name=f"{name.split()[0]} {shirt}",
            role=role,
            foot="both" if rng.random() < TWO_FOOTED else foot,
            height=float(round(rng.gauss(MEAN_HEIGHT[role], 5))),
            birth_date=YOUNGEST_BORN - timedelta(days=round(rng.triangular(0, AGE_RANGE_DAYS))),
        )

    return Club(
        team_id=f"sim-t{number + 1:02}",
        name=name,
        style=STYLES[number % len(STYLES)],
        strength=strength,
        regulars=[player(name, post.shirt) for name, post in FORMATION.items()],
        understudies=[player(name, post.shirt + eleven) for name, post in FORMATION.items()],
    )
