"""The cup tie in each provider's files. A writer takes the match's id, and gives JSON values or XML by file name."""

import json
from datetime import datetime, timedelta
from xml.etree.ElementTree import Element, tostring

from tests import wyscout_files
from tests.readers import statsbomb_files
from tests.readers.cup_tie import CENTRE, INCIDENTS, LEFT_WING, OWN_SIX_YARDS, SPOT, SQUADS, starts

SIDES = {1: "home", 2: "away"}
PLAYERS = [player for squad in SQUADS.values() for player in squad]
WYSCOUT_PLACES = {LEFT_WING: (84, 19), SPOT: (90, 50), OWN_SIX_YARDS: (6, 50), CENTRE: (50, 50)}


def write(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(tostring(content) if isinstance(content, Element) else json.dumps(content).encode())
    return folder


def xml(tag, *children, **attributes):
    element = Element(tag, {name.replace("__", "-"): str(value) for name, value in attributes.items()})
    element.text = "".join(child for child in children if isinstance(child, str))
    element.extend(child for child in children if not isinstance(child, str))
    return element


def wall_clock(incident):
    return datetime(2024, 3, 2, 14 + incident.period) + timedelta(seconds=incident.seconds)


def _opta_events():
    """Each event's incident, type, player, place and qualifiers."""
    places = {LEFT_WING: (83, 78.9), SPOT: (88.5, 50), OWN_SIX_YARDS: (5.8, 50), CENTRE: (50, 50)}
    types = {"start": 32, "end": 30, "pass": 1, "miss": 13, "goal": 16, "own_goal": 16, "substitution": 18}
    types |= {"red_card": 17, "novelty": 999}
    qualifiers = {"pass": {140: "60", 141: "50", 9999: "new"}, "own_goal": {28: ""}, "red_card": {33: ""}}
    for i in INCIDENTS:
        yield i, types[i.what], i.player, places[i.at], qualifiers.get(i.what, {})
        if i.replacement:
            yield i, 19, i.replacement, (0, 0), {}


def opta(match_id):
    events = [
        xml(
            "Event",
            *(xml("Q", qualifier_id=key, value=value) for key, value in qualifiers.items()),
            **{"id": n, "event_id": n, "type_id": code, "period_id": i.period, "min": i.clock[0], "sec": i.clock[1]},
            **{"team_id": i.team, "player_id": player, "outcome": 1, "x": x, "y": y},
            **dict.fromkeys(("timestamp", "last_modified"), wall_clock(i).isoformat()),
        )
        for n, (i, code, player, (x, y), qualifiers) in enumerate(_opta_events())
    ]
    sides, teams = [], []
    for team, squad in SQUADS.items():
        picked = (xml("MatchPlayer", PlayerRef=f"p{p}", Status="Start" if starts(p) else "Sub") for p in squad)
        sides.append(
            xml("TeamData", xml("PlayerLineUp", *picked), TeamRef=f"t{team}", Side=SIDES[team].title(), Score=2)
        )
        named = (xml("Player", xml("PersonName", xml("First", "No."), xml("Last", str(p))), uID=f"p{p}") for p in squad)
        teams.append(xml("Team", xml("Name", f"Club {team}"), *named, uID=f"t{team}"))
    kick_off = "20240302T150000+0000"
    data = xml(
        "MatchData", xml("MatchInfo", xml("Date", kick_off)), xml("Stat", kick_off, Type="first_half_start"), *sides
    )
    return {
        "events.xml": xml("Games", xml("Game", *events, id=match_id)),
        "sheet.xml": xml("SoccerFeed", xml("SoccerDocument", data, *teams, uID=f"f{match_id}")),
    }


def stats_perform(match_id):
    events = [
        {"id": n, "eventId": n, "typeId": code, "periodId": i.period, "timeMin": i.clock[0], "timeSec": i.clock[1]}
        | {"contestantId": str(i.team), "playerId": str(player), "outcome": 1, "x": x, "y": y}
        | dict.fromkeys(("timeStamp", "lastModified"), f"{wall_clock(i).isoformat()}Z")
        | {"qualifier": [{"qualifierId": key, "value": value} for key, value in qualifiers.items()]}
        for n, (i, code, player, (x, y), qualifiers) in enumerate(_opta_events())
    ]
    teams = [{"id": str(team), "name": f"Club {team}", "position": side} for team, side in SIDES.items()]
    info = {"matchInfo": {"id": str(match_id), "date": "2024-03-02Z", "contestant": teams}}

    def player(p):
        names = {"matchName": f"No. {p}", "firstName": "No.", "lastName": str(p), "shirtNumber": p % 100}
        return {"playerId": str(p), **names} | ({"formationPlace": str(p % 100)} if starts(p) else {})

    details = {
        "period": [{"id": 1, "start": "2024-03-02T15:00:00Z", "end": "2024-03-02T15:47:00Z"}],
        "scores": {"total": {"home": 2, "away": 2}},
    }
    lineups = [{"contestantId": str(team), "player": list(map(player, squad))} for team, squad in SQUADS.items()]
    return {
        "events.json": info | {"liveData": {"event": events}},
        "sheet.json": info | {"liveData": {"matchDetails": details, "lineUp": lineups}},
    }


def _as_json(element):
    """An XML element as Opta's JSON feed writes it."""
    content = {"@attributes": element.attrib} if element.attrib else {}
    for child in element:
        content.setdefault(child.tag.replace("Soccer", "Opta"), []).append(_as_json(child))
    return content | {"@value": element.text} if content else element.text


def opta_json(match_id):
    events, results = map(_as_json, opta(match_id).values())
    (game,) = events["Game"]
    for event in game["Event"]:
        event["@attributes"]["TimeStamp"] = {"utc": event["@attributes"]["timestamp"] + "Z"}
    return {"events.json": [{"data": {"OptaFeed": results}}, {"data": {"Games": {"Game": game}}}]}


def whoscored(match_id):
    events = [
        {"id": n, "type": {"value": code}, "period": {"value": i.period}, "minute": i.clock[0], "second": i.clock[1]}
        | {"teamId": i.team, "playerId": player, "outcomeType": {"value": 1}, "x": x, "y": y}
        | {"qualifiers": [{"type": {"value": key}, "value": value} for key, value in qualifiers.items()]}
        for n, (i, code, player, (x, y), qualifiers) in enumerate(_opta_events())
    ]
    teams = {
        side: {"teamId": team, "name": f"Club {team}"}
        | {"players": [{"playerId": p, "name": f"No. {p}", "isFirstEleven": starts(p)} for p in SQUADS[team]]}
        for team, side in SIDES.items()
    }
    match = {"startDate": "2024-03-02T00:00:00", "score": "*2 : 2", **teams, "events": events}
    return {"events.json": {"matchId": match_id, "matchCentreData": match}}


def statsbomb(match_id):
    places = {LEFT_WING: (102, 18), SPOT: (108, 40), OWN_SIX_YARDS: (6, 40), CENTRE: (60, 40)}
    types = {"miss": "Shot", "goal": "Shot", "own_goal": "Own Goal Against", "red_card": "Bad Behaviour"}
    keeper = {"location": [118, 40], "teammate": False, "position": {"name": "Goalkeeper"}}

    def event(i):
        shot = {"type": "Penalty" if i.period == 5 else "Open Play", "freeze_frame": [keeper], "statsbomb_xg": 0.2}
        details = {"pass": {"to": (70, 40)}, "miss": shot | {"outcome": "Wayward"}, "goal": shot | {"outcome": "Goal"}}
        details |= {"red_card": {"card": "Red Card"}, "substitution": {"replacement": {"id": i.replacement}}}
        action = types.get(i.what, i.what.title())
        return statsbomb_files.event(
            action, i.player, i.seconds, places[i.at], period=i.period, **details.get(i.what, {})
        )

    played = (event(i) for i in INCIDENTS if i.what not in ("start", "end"))
    squad = [{"player_id": p, "player_name": f"Player {p}", "player_nickname": f"No. {p}"} for p in PLAYERS]
    return {
        f"{match_id}.json": statsbomb_files.match_events(*played, lengths=(47, 48, 16, 16)),
        "matches.json": [statsbomb_files.listing(match_id, (2, 2))],
        "lineups.json": [{"team_id": 1, "lineup": squad}],
    }


def _wyscout_sheet(match_id):
    changes = [(i.player, i.replacement, i.clock[0] + 1) for i in INCIDENTS if i.replacement]
    sheet = wyscout_files.sheet(match_id, (1, 1), changes, label="Club 1 - Club 2, 2 - 2", duration="Penalties")
    for side in sheet["teamsData"].values():
        side["scoreET"] = 2
    return sheet


def wyscout_v2(match_id):
    types = {"pass": ("pass", 1801), "miss": ("shot",), "goal": ("shot", 101), "own_goal": ("touch", 102)}
    types |= {"red_card": ("foul", 1701), "end": ("out",)}
    events = [
        wyscout_files.record(
            "penalty" if i.period == 5 else name,
            i.player,
            i.seconds,
            (WYSCOUT_PLACES[i.at], (60, 50)),
            tags,
            ("1H", "2H", "E1", "E2", "P")[i.period - 1],
        )
        for i in INCIDENTS
        if i.what in types
        for name, *tags in [types[i.what]]
    ]
    return wyscout_files.lists(wyscout_files.numbered(events, match_id), [_wyscout_sheet(match_id)])


def wyscout_v2_api(match_id):
    events, (sheet,), players, teams = wyscout_v2(match_id).values()
    teams = {team["wyId"]: {"team": team} for team in teams}
    players = {"1": [{"player": player} for player in players]}
    return {"events.json": {"events": events, "match": sheet, "teams": teams, "players": players}}


def wyscout_v3(match_id):
    types = {"miss": "shot", "goal": "shot", "red_card": "infraction", "end": "game_interruption"}
    details = {"pass": {"pass": {"accurate": True}}, "red_card": {"infraction": {"redCard": True}}}
    details |= {"miss": {"shot": {"isGoal": False}}, "goal": {"shot": {"isGoal": True}}}
    events = [
        {"id": n, "matchId": match_id, "matchPeriod": ("1H", "2H", "1E", "2E", "P")[i.period - 1]}
        | {"minute": i.clock[0], "second": i.clock[1], "type": {"primary": types.get(i.what, i.what), "secondary": []}}
        | {"team": {"id": i.team}, "player": {"id": i.player, "name": f"No. {i.player}"}}
        | {"location": dict(zip("xy", WYSCOUT_PLACES[i.at], strict=True)), **details.get(i.what, {})}
        for n, i in enumerate(INCIDENTS)
    ]
    return {"events.json": {"events": events, "match": _wyscout_sheet(match_id)}}


def sportec(match_id):
    def action(i):
        who, section = {"Team": i.team, "Player": i.player}, ("firstHalf", "secondHalf")[(i.period - 1) % 2]
        section += "Extra" * (i.period > 2)
        shot = xml("ShotAtGoal", xml("SuccessfulShot" if i.what == "goal" else "ShotWide"), **who)
        return {
            "start": xml("KickOff", GameSection=section, TeamLeft=1),
            "end": xml("FinalWhistle", GameSection=section),
            "pass": xml("Play", xml("Pass"), Evaluation="successfullyCompleted", **who),
            "own_goal": xml("OwnGoal", **who),
            "substitution": xml("Substitution", Team=i.team, PlayerOut=i.player, PlayerIn=i.replacement),
            "red_card": xml("Caution", CardColor="red", **who),
            "novelty": xml("Novelty", **who),
        }.get(i.what, xml("Penalty", shot) if i.period == 5 else shot)

    events = [
        xml("Event", action(i), EventId=n, MatchId=match_id, EventTime=wall_clock(i).isoformat(), **place)
        for n, i in enumerate(INCIDENTS)
        for place in [dict(zip(("X__Position", "Y__Position"), i.on_fixed_pitch, strict=True))]
    ]

    def team(number):
        names = {"FirstName": "No.", "LastName": "", "ShirtNumber": 1}
        players = (
            xml("Player", PersonId=p, Shortname=f"No. {p}", Starting=str(starts(p)).lower(), **names)
            for p in SQUADS[number]
        )
        role = "home" if number == 1 else "guest"
        return xml(
            "Team", xml("Players", *players), xml("TrainerStaff"), TeamId=number, TeamName=f"Club {number}", Role=role
        )

    information = xml(
        "MatchInformation",
        xml("General", MatchId=match_id, KickoffTime="2024-03-02T15:00:00", MatchDay=1, Result="2:2"),
        xml("Environment", PitchX=105, PitchY=68),
        xml("Teams", team(1), team(2)),
        xml("OtherGameInformation", TotalTimeFirstHalf=1, TotalTimeSecondHalf=1),
    )
    return {"events.xml": xml("PutDataRequest", *events), "sheet.xml": xml("PutDataRequest", information)}


def impect(match_id):
    def game_time(i):
        full = {1: 45, 2: 90, 3: 105, 4: 120}.get(i.period, 200)
        minute, second = i.clock
        added = f"{full}:00.0000 (+{minute - full:02}:{second:02}.0000)"
        return {"gameTime": added if minute >= full else f"{minute:02}:{second:02}.0000"}

    types = {"miss": "SHOT", "goal": "SHOT", "end": "FINAL_WHISTLE"}
    events = [
        {"id": n, "periodId": i.period, "gameTime": game_time(i), "squadId": i.team, "player": {"id": i.player}}
        | {"actionType": types.get(i.what, i.what.upper()), "result": "FAIL" if i.what == "miss" else "SUCCESS"}
        | {"start": {"adjCoordinates": {"x": i.at[0] - 52.5, "y": i.at[1] - 34}}, "pass": {"receiver": None}}
        | {"shot": {"distance": 11} if i.what in ("miss", "goal") else None}
        | dict.fromkeys(("end", "duration", "currentAttackingSquadId"))
        for n, i in enumerate(INCIDENTS)
    ]

    def squad(team):
        place = {"position": "CENTRAL_DEFENDER", "positionSide": "CENTRE"}
        moves = [
            {"gameTime": game_time(i), "playerId": player, "fromPosition": before, "toPosition": after}
            for i in INCIDENTS
            if i.replacement and i.team == team
            for player, before, after in ((i.player, "FORWARD", "BANK"), (i.replacement, "BANK", "FORWARD"))
        ]
        starting = [{"playerId": p, **place} for p in SQUADS[team] if starts(p)]
        players = [{"id": p, "shirtNumber": 1} for p in SQUADS[team]]
        return {"id": team, "players": players, "startingPositions": starting, "substitutions": moves}

    return {
        "events.json": events,
        "sheet.json": {
            "id": match_id,
            "dateTime": "2024-03-02T15:00:00Z",
            "squadHome": squad(1),
            "squadAway": squad(2),
        },
        "squads.json": [{"id": team, "name": f"Club {team}", "type": "CLUB", "access": True} for team in SIDES],
        "players.json": [{"id": p, "commonname": f"No. {p}"} for p in PLAYERS],
    }


def metrica(match_id):
    types = {"start": ("SET PIECE", 5, "KICK OFF", 35), "pass": ("PASS", 1), "red_card": ("CARD", 8, "RED", 41)}
    types |= {"miss": ("SHOT", 2, "OUT", 29), "goal": ("SHOT", 2, "GOAL", 30), "own_goal": ("BALL OUT", 6, "GOAL", 30)}
    events = []
    for n, i in enumerate(INCIDENTS):
        name, code, *subtype = types.get(i.what, ("NOVELTY", 99))
        x, y = i.on_fixed_pitch
        place = {"frame": n, "time": 4000 * (i.period - 1) + i.seconds, "x": x / 105, "y": 1 - y / 68}
        events.append(
            {"index": n, "team": {"id": str(i.team)}, "type": {"name": name, "id": code}, "period": i.period}
            | {"subtypes": dict(zip(("name", "id"), subtype, strict=False)) or None, "start": place, "end": dict(place)}
            | {end: {"id": str(i.player), "name": f"No. {i.player}"} for end in ("from", "to")}
        )
    halves = {"first_half_start": "1", "first_half_end": "2"}
    parameters = (xml("ProviderParameter", xml("Name", name), xml("Value", value)) for name, value in halves.items())
    config = xml("ProviderName", "Metrica Sports"), xml("FrameRate", "25"), xml("ProviderGlobalParameters", *parameters)
    score = xml("Score", xml("LocalTeamScore", "2"), xml("VisitingTeamScore", "2"), idLocalTeam=1, idVisitingTeam=2)
    session = xml(
        "Session",
        xml("Start", f"2024-03-02T15:{match_id % 60:02}:00Z"),
        xml("MatchParameters", score),
        xml("FieldSize", xml("Width", "105"), xml("Height", "68")),
    )
    sensor = xml("Sensor", xml("Channels", xml("Channel", xml("Unit", "normalized"), id="x")), id="position")
    metadata = xml(
        "Metadata",
        xml("GlobalConfig", *config),
        xml("Sessions", session),
        xml("Teams", *(xml("Team", xml("Name", f"Club {team}"), id=team) for team in SIDES)),
        xml("Players"),
        xml("Devices", xml("Device", xml("Sensors", sensor))),
        xml("PlayerChannels"),
    )
    return {"events.json": {"data": events}, "sheet.xml": xml("main", metadata, xml("DataFormatSpecifications"))}


def datafactory(match_id):
    groups = {"pass": ("correctPasses", 180), "miss": ("shots", 33), "goal": ("shots", 9), "own_goal": ("shots", 10)}
    groups |= {"substitution": ("substitutions", 7), "red_card": ("redCards", 5), "novelty": ("novelties", 999)}
    statuses = {"start": (1, 18, 50, 52), "end": (17, 49, 51, 53)}
    incidents = {"goals": {}}
    for n, i in enumerate(INCIDENTS):
        group, code = ("status", statuses[i.what][i.period - 1]) if i.what in statuses else groups[i.what]
        if i.period == 5:
            group, code = "penaltyShootout", 55 if i.what == "goal" else 57
        x, y = i.on_fixed_pitch
        incidents.setdefault(group, {})[f"{n:04}"] = (
            {"type": code, "t": {"half": i.period, "m": i.clock[0], "s": i.clock[1]}, "time": f"{wall_clock(i):%T}"}
            | {"team": i.team, "plyrId": i.player, "recvId": i.player, "offId": i.player, "inId": i.replacement}
            | {"coord": {end: {"x": x / 52.5 - 1, "y": 1 - y / 34, "z": -1} for end in "12"}}
        )
    players = {
        str(p): {"teamId": p // 100, "squadNo": 1, "substitute": not starts(p), "posnId": 5 if p == 100 else 3}
        | {"name": {"first": "No.", "last": str(p), "shortName": f"No. {p}"}}
        for p in (100, *PLAYERS)  # The first is the coach.
    }
    feed = {
        "match": {"matchId": match_id, "homeTeamId": 1, "awayTeamId": 2, "date": "20240302", "stadiumGMT": "+00:00"},
        "teams": {str(team): {"name": f"Club {team}"} for team in SIDES},
        "scoreStatus": {str(team): {"score": 2} for team in SIDES},
    }
    return {"events.json": feed | {"players": players, "incidences": incidents}}


WRITERS = (
    statsbomb,
    opta,
    stats_perform,
    opta_json,
    whoscored,
    wyscout_v2,
    wyscout_v2_api,
    wyscout_v3,
    sportec,
    impect,
    metrica,
    datafactory,
)
