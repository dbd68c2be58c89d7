"""Smaller and larger inputs, cut or copied from a folder laid out as the open Wyscout data is."""

import json
import re
import shutil
import zipfile
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime, timedelta
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec

from analytics.files.inputs import find_files

Record = dict[str, Any]
SAMPLE = 40  # Matches that the peers are timed on. Their cost is then scaled to all.


class _OfMatch(msgspec.Struct, rename="camel"):
    match_id: int


def _members(archive: Path) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(archive) as opened:
        yield from ((name, opened.read(name)) for name in opened.namelist())


def _writing(archive: Path) -> zipfile.ZipFile:
    return zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1)


def _started(source: Path, folder: Path, matches: list[Record]) -> Path:
    shutil.copytree(source, folder, ignore=shutil.ignore_patterns("*.zip"), copy_function=shutil.copyfile)
    folder.chmod(0o700)
    with _writing(folder / "matches.zip") as archive:
        archive.writestr("matches.json", json.dumps(matches))
    return folder


def _events(source: Path, match_ids: Collection[int]) -> Iterator[tuple[str, dict[int, list[msgspec.Raw]]]]:
    """Each file's events by match, unparsed."""
    for name, text in _members(source / "events.zip"):
        by_match = defaultdict(list)
        records, owners = (msgspec.json.decode(text, type=kind) for kind in (list[msgspec.Raw], list[_OfMatch]))
        for record, owner in zip(records, owners, strict=True):  # type: ignore[call-overload]
            if owner.match_id in match_ids:
                by_match[owner.match_id].append(record)
        if by_match:
            yield name, by_match


def matches_of(source: Path) -> list[Record]:
    return [match for _, text in _members(source / "matches.zip") for match in json.loads(text)]


def last_gameweek(matches: list[Record]) -> list[Record]:
    """In each league, the last matches: as many as give each team one."""
    leagues = defaultdict(list)
    for match in sorted(matches, key=lambda match: match["dateutc"]):
        leagues[match["competitionId"]].append(match)
    teams = {key: len({team for match in played for team in match["teamsData"]}) for key, played in leagues.items()}
    return [m for key, played in leagues.items() if len(played) > 5 * teams[key] for m in played[-teams[key] // 2 :]]


def part_of(source: Path, matches: list[Record], folder: Path) -> Path:
    with _writing(_started(source, folder, matches) / "events.zip") as archive:
        for name, by_match in _events(source, {match["wyId"] for match in matches}):
            archive.writestr(name, msgspec.json.encode([event for events in by_match.values() for event in events]))
    return folder


def repeated(source: Path, times: int, folder: Path) -> Path:
    """The same matches again in each of the years before, as seasons of their own."""
    return _copied(source, folder, [timedelta(weeks=-52 * n) for n in range(times)], ("wyId", "seasonId"))


def a_week_later(source: Path, folder: Path) -> Path:
    """The same matches again, as the next round of their season."""
    return _copied(source, folder, [timedelta(weeks=1)], ("wyId",))


def _copied(source: Path, folder: Path, shifts: Sequence[timedelta], renewed: Sequence[str]) -> Path:
    """A copy of the matches for each shift in time, in which the `renewed` ids start with two more digits."""
    matches = [
        match
        | {name: int(f"{10 + n}{match[name]}") for name in renewed}
        | {"dateutc": str(datetime.fromisoformat(match["dateutc"]) + shift)}
        for match in matches_of(source)
        for n, shift in enumerate(shifts)
    ]
    with _writing(_started(source, folder, matches) / "events.zip") as archive:
        for name, text in _members(source / "events.zip"):
            pieces = re.split(rb'"matchId":\s*', text)
            for n in range(len(shifts)):
                archive.writestr(f"{n}/{name}", (b'"matchId": %d' % (10 + n)).join(pieces))
    return folder


def unpacked(source: Path, folder: Path) -> Path:
    folder.mkdir()
    for file in find_files([source])[0]:
        (folder / Path(file.name).name).write_bytes(file.read())
    return folder


def wyscout_sample(source: Path, folder: Path) -> Path:
    """A file for each of a few matches, in the layout that kloppy reads."""
    matches = sorted(match["wyId"] for match in matches_of(source))
    folder.mkdir()
    for _, by_match in _events(source, set(matches[:: len(matches) // SAMPLE or 1][:SAMPLE])):
        for match_id, raw in by_match.items():
            events = [json.loads(bytes(event)) for event in raw]
            squads: dict[int, set[int]] = defaultdict(set)
            for event in events:
                squads[event["teamId"]].add(event["playerId"])
            named = {"firstName": "", "lastName": ""}
            teams = {team: {"team": {"officialName": str(team)}} for team in squads}
            players = {team: [{"player": {"wyId": id_} | named} for id_ in squad] for team, squad in squads.items()}
            (folder / f"{match_id}.json").write_text(json.dumps({"events": events, "teams": teams, "players": players}))
    return folder


def statsbomb_unpacked(source: Path | None, folder: Path, most: int) -> Path:
    """`events/` and `lineups/` with up to that many matches. Without a source, kloppy's sample match, repeated."""
    for part, sample in (("events", "event"), ("lineups", "lineup")):
        (folder / part).mkdir(parents=True)
        if source:
            found = sorted((f for f in find_files([source])[0] if f"{part}/" in f.name), key=lambda file: file.name)
            texts = {Path(file.name).name: file.read() for file in found[:most]}
        else:
            text = (files("kloppy") / f"tests/files/statsbomb_{sample}.json").read_bytes()
            texts = {f"{10_000 + n}.json": text for n in range(min(most, SAMPLE))}
        for name, text in texts.items():
            (folder / part / name).write_bytes(text)
    return folder
