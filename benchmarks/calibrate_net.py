"""Reproduce the constants of the NET estimate and the team sheet, and score them.

Run with `python -m benchmarks.calibrate_net`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import groupby, product
from pathlib import Path

import numpy as np

from benchmarks.reference import reference
from benchmarks.seasons import load_season, read_rows
from rating.basketball import possessions, sheet
from rating.basketball.team_value import EFFORT, team_value
from rating.games import Floats, Games, Ints
from rating.solver import Prior, bradley_terry
from rating.system import Options, ranks
from rating.systems import net, net_classic
from rating.systems.efficiency import adjusted_efficiency

EFFORTS = np.arange(45, 65.1, 0.5)
WEIGHTS = np.arange(1.5, 2.501, 0.005)


@dataclass(frozen=True)
class Table:
    """An official table and the games behind it, with its rows in the order of the teams."""

    season: str
    through: str
    games: Games
    rows: list[dict[str, str]]
    ranks: Ints

    @property
    def selection_sunday(self) -> bool:
        return bool(self.rows[0]["q1"])

    def error(self, merit: Floats) -> float:
        return float(np.abs(ranks(merit) - self.ranks).mean())


def load_tables(folder: Path) -> list[Table]:
    official = read_rows(folder / "official_net.csv")
    tables = []
    for (season, through), group in groupby(official, lambda row: (row["season"], row["through"])):
        games, names = load_season(folder / f"games_{season}.csv", through=through)
        by_name = {row["team"]: row for row in group}
        rows = [by_name[name] for name in names]
        tables.append(Table(season, through, games, rows, np.array([int(r["net"]) for r in rows])))
    return tables


def public_formula(games: Games) -> Floats:
    """The 2026 estimate of bchare/ncaabball, run to convergence."""
    strength = bradley_terry(games, games.credit, Prior(dummy=1.0, home=0.0)).strength
    return 0.3 * adjusted_efficiency(games)[0] + 0.7 * strength


def differing_quadrants(table: Table) -> dict[str, list[str]]:
    """Our records of the teams whose official ones differ, given the official ranks."""
    records = sheet.quadrant_records(table.games, table.ranks)
    ours = ([f"{wins}-{losses}" for wins, losses, _ in record] for record in records)
    return {
        row["team"]: record
        for row, record in zip(table.rows, ours, strict=True)
        if record != [row[f"q{quadrant}"] for quadrant in "1234"]
    }


def bubble_error(table: Table, efficiency: Floats, **constants: float) -> float:
    ours = sheet.wins_above_bubble(table.games, table.ranks, efficiency, **constants)
    return float(np.abs(ours - [float(row["wab"]) for row in table.rows]).mean())


def error_grid(table: Table) -> Floats:
    efficiency = adjusted_efficiency(table.games)[0]
    values = (team_value(table.games, effort) for effort in EFFORTS)
    return np.array([[table.error(efficiency + w * value) for w in WEIGHTS] for value in values])


def report_constants(tables: list[Table]) -> None:
    grids = [error_grid(table) for table in tables]
    seasons = sorted({table.season for table in tables})

    def errors(season: str, sunday: bool | None = None) -> list[Floats]:
        return [
            grid
            for table, grid in zip(tables, grids, strict=True)
            if table.season == season and sunday in (None, table.selection_sunday)
        ]

    def report(label: str, fitted: Iterable[str], scored: Iterable[str]) -> None:
        # Each season counts the same, however many of its tables there are.
        total = sum(np.mean(errors(season), axis=0) for season in fitted)
        best = np.unravel_index(np.argmin(total), np.shape(total))
        line = f"  {label:13} effort {EFFORTS[best[0]]:.1f}, weight {WEIGHTS[best[1]]:.3f}:"
        for season, sunday in product(scored, (True, False)):
            if some := errors(season, sunday):
                line += f"  {season if sunday else 'mid-season'} {np.mean(some, axis=0)[best]:.2f}"
        print(line)

    print(f"\nConstants (in use: effort {EFFORT}, weight {net.VALUE_WEIGHT}) and their errors")
    report("all seasons", seasons, seasons)
    for season in seasons:
        report(f"without {season}", [other for other in seasons if other != season], [season])
    for season in seasons:
        report(f"{season} alone", [season], [season])


def report_errors(tables: list[Table]) -> None:
    estimates: dict[str, Callable[[Games], Floats]] = {
        "net": lambda games: net.fit(games, Options()).merit,
        "no boxes": lambda games: net.fit(_without_boxes(games), Options()).merit,
        "public": public_formula,
        "classic": lambda games: net_classic.fit(games, Options()).merit,
    }
    errors = np.array([[t.error(merit(t.games)) for merit in estimates.values()] for t in tables])
    sunday = np.array([table.selection_sunday for table in tables])
    lines = {table.through: row for table, row in zip(tables, errors, strict=True)}
    lines["mid-season"] = errors[~sunday].mean(axis=0)
    lines["Selection Sundays"] = errors[sunday].mean(axis=0)
    print(f"{'Mean rank error':20}" + "".join(f"{name:>10}" for name in estimates))
    for label, row in lines.items():
        print(f"  {label:18}" + "".join(f"{error:10.2f}" for error in row))


def _without_boxes(games: Games) -> Games:
    return Games.of(games.teams, **games.arrays() | {"box": np.nan})


def report_possessions(sundays: list[Table]) -> None:
    points, counts = [], []
    for table in sundays:
        counted, estimated = possessions.possessions(table.games)
        points.append((table.games.first_score + table.games.second_score)[~estimated])
        counts.append(counted.mean(axis=0)[~estimated])
    slope, base = np.polyfit(np.concatenate(points), np.concatenate(counts), 1)
    print(
        f"\nPossessions = {base:.1f} + {slope:.3f} × total points (in use: "
        f"{possessions.BASE_POSSESSIONS}, {possessions.POSSESSIONS_A_POINT})"
    )


def report_sheets(sundays: list[Table]) -> None:
    print("\nQuadrant records that differ from the official ones")
    for table in sundays:
        print(f"  {table.season}: {differing_quadrants(table) or 'none'} of {table.games.teams}")
    choices = list(product(np.arange(3, 5.51, 0.1), np.arange(7, 9.51, 0.1)))
    errors = {}
    for table in sundays:
        if table.rows[0]["wab"]:
            efficiency = adjusted_efficiency(table.games)[0]
            errors[table.season] = np.array(
                [bubble_error(table, efficiency, home_edge=h, scale=s) for h, s in choices]
            )
    print(f"\nWins above bubble (in use: home edge {sheet.HOME_EDGE}, scale {sheet.SCALE})")
    for left_out in (None, *errors):
        best = np.argmin(sum(error for season, error in errors.items() if season != left_out))
        scored = [f"{s} {error[best]:.3f}" for s, error in errors.items() if left_out in (None, s)]
        label = f"without {left_out}" if left_out else "all seasons"
        home_edge, scale = choices[best]
        print(f"  {label:13} home edge {home_edge:.1f}, scale {scale:.1f}:", *scored, sep="  ")


def main() -> None:
    tables = load_tables(reference("college-basketball"))
    sundays = [table for table in tables if table.selection_sunday]
    report_errors(tables)
    report_constants(tables)
    report_possessions(sundays)
    report_sheets(sundays)


if __name__ == "__main__":
    main()
