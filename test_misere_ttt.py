"""Hold misere_ttt.py to an independent oracle on every position, and run it as users do."""

import doctest
import io
import itertools
import json
import os
import random
import re
import runpy
import select
import shlex
import signal
import subprocess
import sys
import time
import typing
from contextlib import redirect_stderr, redirect_stdout, suppress
from decimal import Decimal
from functools import cache, partial
from pathlib import Path
from unittest import mock

import pytest

import misere_ttt
from misere_ttt import SEARCH_NAMES, Game, Move, best_move, evaluate, rank_moves, read_board

HERE = Path(__file__).resolve().parent
SCRIPT = HERE / "misere_ttt.py"
README = (HERE / "readme.txt").read_text(encoding="ascii")
SOURCE = SCRIPT.read_text(encoding="utf-8")
SIZE_LIMIT = 64 * 1024


def case_name(value):
    """A case's input as its name, where pytest would only number it."""
    name = getattr(value, "__name__", None) or ascii(value)
    return re.sub(" at 0x[0-9a-fA-F]+", "", name)[:100]


cases = partial(pytest.mark.parametrize, ids=case_name)
both_rules = cases("rules", ["misere", "normal"])
every_search = cases("name", SEARCH_NAMES)
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell and terminal")

# ---- The oracle ----
#
# It shares neither code nor method with the script: it finds lines in a magic square, labels
# boards backwards from the finished ones, and compares outcomes and distances, not scores.

MAGIC_SQUARE = (2, 7, 6, 9, 5, 1, 4, 3, 8)  # three cells are a line when they add up to 15
OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win"}


def has_line(board, player):
    numbers = [number for number, mark in zip(MAGIC_SQUARE, board) if mark == player]
    return any(sum(three) == 15 for three in itertools.combinations(numbers, 3))


def mover(board):
    return "OX"[board.count("-") % 2]


def reachable_boards():
    """{board: {cell: next board}} for every board of a real game, emptiest first."""
    found, layer = {}, {"-" * 9}
    while layer:
        for board in sorted(layer):
            ended = has_line(board, "X") or has_line(board, "O")
            free = [] if ended else [i for i, mark in enumerate(board) if mark == "-"]
            found[board] = {i + 1: board[:i] + mover(board) + board[i + 1 :] for i in free}
        layer = {after for board in layer for after in found[board].values()}
    return found


BOARDS = reachable_boards()
PLAYABLE = [board for board in BOARDS if BOARDS[board]]
SHUFFLED = random.Random(0).sample(list(BOARDS), len(BOARDS))

# One board for each pattern of empty cells. Where the blanks fall is what trips up a layout.
PATTERNS = sorted({board.replace("O", "X"): board for board in SHUFFLED}.values())


def for_x(outcome, player):
    return {"win": 1, "draw": 0, "loss": -1}[outcome if player == "X" else OPPOSITE[outcome]]


def preference(move):
    _, cell, outcome, moves, _ = move
    return ["win", "draw", "loss"].index(outcome), moves if outcome == "win" else -moves, cell


def solve_backwards(facing_a_line):
    """Each board's ranked moves and value, given the outcome for the player who faces a line."""
    fate, ranking = {}, {}
    for board in reversed(BOARDS):
        player, rows = mover(board), []
        for cell, after in BOARDS[board].items():
            outcome, moves = OPPOSITE[fate[after][0]], fate[after][1] + 1
            score = for_x(outcome, player) * (1 + board.count("-") - moves)
            rows.append((player, cell, outcome, moves, score))
        ranking[board] = sorted(rows, key=preference)
        if rows:
            fate[board] = ranking[board][0][2:4]
        else:
            ended_by_line = has_line(board, "X") or has_line(board, "O")
            fate[board] = (facing_a_line if ended_by_line else "draw"), 0
    return ranking, {board: for_x(fate[board][0], mover(board)) for board in BOARDS}


RANKING, VALUE = {}, {}
RANKING["misere"], VALUE["misere"] = solve_backwards(facing_a_line="win")
RANKING["normal"], VALUE["normal"] = solve_backwards(facing_a_line="loss")


def expected_answer(board, rules):
    if BOARDS[board]:
        return "{} in cell {} will result in a {}".format(*RANKING[rules][board][0])
    if VALUE[rules][board] == 0:
        return "The game is over: it is a draw"
    maker = "X" if has_line(board, "X") else "O"
    winner = "X" if VALUE[rules][board] == 1 else "O"
    return f"The game is over: {maker} made three in a row, so {winner} wins"


def expected_explanation(board, rules):
    marks = [mark.replace("-", str(cell)) for cell, mark in enumerate(board, start=1)]
    lines = ["", " {} | {} | {}\n {} | {} | {}\n {} | {} | {}".format(*marks)]
    if not BOARDS[board]:
        return lines
    player = mover(board)
    lines += [
        "",
        f"Under {rules} rules, {player} to move: outcome is for {player}, score is for X.",
    ]
    lines += ["cell  outcome  moves  score"]
    for _, cell, outcome, moves, score in RANKING[rules][board]:
        lines += [f"   {cell}  {outcome:4}         {moves}     {score:+}".replace("+0", " 0")]
    steps = []
    while BOARDS[board]:
        player, cell, *_ = RANKING[rules][board][0]
        steps.append(f"{player}{cell}")
        board = BOARDS[board][cell]
    return [*lines, "", "Best play: " + " ".join(steps)]


def test_the_oracle_finds_the_known_counts():
    assert (len(BOARDS), len(PLAYABLE)) == (5478, 4520)
    assert sum(map(len, BOARDS.values())) == 16167
    assert len(PATTERNS) == 2**9


# ---- Running the program ----


def call(*arguments, stdin=b""):
    """(exit code, output, errors) of the command, without the cost of a process."""
    out, err = io.StringIO(), io.StringIO()
    stream = io.TextIOWrapper(io.BytesIO(stdin if isinstance(stdin, bytes) else stdin.encode()))
    with mock.patch.object(sys, "stdin", stream), redirect_stdout(out), redirect_stderr(err):
        code = misere_ttt.main(list(arguments))
    return code, out.getvalue(), err.getvalue()


def run(command, **streams):
    """(exit code, output, errors) of a real process. Its output is buffered, as a user's is."""
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, **streams}
    env = {**os.environ, "PYTHONUNBUFFERED": ""}
    done = subprocess.run(
        command, stderr=subprocess.PIPE, env=env, text=True, timeout=60, **streams
    )
    return done.returncode, done.stdout or "", done.stderr


def command(*arguments):
    return [sys.executable, str(SCRIPT), *arguments]


def shell(line):
    """Run a shell line in which `ttt` stands for the program."""
    return run(["sh", "-c", line.replace("ttt", shlex.join(command()))])


def printed(*lines):
    return 0, "".join(f"{line}\n" for line in lines), ""


def refusal(result):
    """The message of a proper refusal: exit 2, no output, one short and inert message."""
    code, out, err = result
    assert (code, out) == (2, "")
    assert re.fullmatch(r"misere_ttt\.py: error: [ -~\n]{1,800}\n", err)
    assert err.count("error:") == 1
    return err.partition("error: ")[2].rstrip("\n")


PARSER = misere_ttt.option_parser()


@pytest.fixture(autouse=True)
def one_parser(monkeypatch):
    """Building the parser takes longer than answering most boards, so it is built once."""
    monkeypatch.setattr("misere_ttt.option_parser", lambda: PARSER)


def remember(monkeypatch, *names):
    """Cache the script's functions of these names for one test, only for speed."""
    for name in names:
        monkeypatch.setattr(misere_ttt, name, cache(getattr(misere_ttt, name)))


@pytest.fixture(autouse=True)
def remembered_words(monkeypatch):
    """These pure functions see the same words and rows on board after board, so are cached."""
    remember(monkeypatch, "spelling", "is_run", "is_ruled", "written_words", "placed_words")


def as_integers(board):
    return "".join({"X": "1\n", "O": "-1\n", "-": "0\n"}[mark] for mark in board)


# ---- The game ----


@both_rules
def test_every_move_on_every_board_is_ranked_as_the_oracle_ranks_it(rules):
    for board in BOARDS:
        assert rank_moves(board, rules) == RANKING[rules][board], board


def explained(board, rules):
    return printed(expected_answer(board, rules), *expected_explanation(board, rules))


def test_every_misere_board_is_answered_and_explained_as_typed():
    for board in BOARDS:
        assert call(board, "--explain") == explained(board, "misere"), board


def test_every_normal_board_is_answered_and_explained_with_options_between_its_rows():
    for board in BOARDS:
        arguments = board[:3].lower(), "--rules", "normal", board[3:6], "--explain", board[6:]
        assert call(*arguments) == explained(board, "normal"), board


@both_rules
def test_every_board_gets_the_oracles_value(rules):
    for board, value in VALUE[rules].items():
        assert evaluate(board, rules) == value, board


def test_the_evaluator_prints_the_oracles_value_for_every_board():
    for board, value in VALUE["normal"].items():
        assert call("--evaluate", stdin=as_integers(board)) == printed(value), board


def test_of_all_19683_strings_only_reachable_boards_are_accepted():
    for board in map("".join, itertools.product("XO-", repeat=9)):
        if board in BOARDS:
            assert read_board(board) == board
            continue
        xs, os = board.count("X"), board.count("O")
        if xs - os not in (0, 1):
            first = "(?=.*first)" if os > xs else "(?!.*first)"
            reason = f"{xs} X.*{os} O{first}" + (".*swap" if os == xs + 1 else "(?!.*swap)")
        elif has_line(board, "X") and has_line(board, "O"):
            reason = "both"
        else:
            o_began = board.translate(str.maketrans("XO", "OX")) in BOARDS
            reason = "after X" if has_line(board, "X") else "after O"
            reason += ".*swap" if o_began else "(?!.*swap)"
        with pytest.raises(ValueError, match=reason):
            read_board(board)
        with pytest.raises(ValueError, match=reason):
            read_board(as_integers(board))


def test_there_are_255168_games_and_scores_run_from_minus_5_to_5():
    games = {}
    for board in reversed(BOARDS):
        games[board] = sum(games[after] for after in BOARDS[board].values()) or 1
    assert games["---------"] == 255168
    assert evaluate("---------", "normal") == 0
    scores = {row[4] for ranking in RANKING.values() for rows in ranking.values() for row in rows}
    assert scores == set(range(-5, 6))


# ---- The searches ----


def fresh_search(name, rules):
    return misere_ttt.searches(rules)[name]


def visits(board, rules, search):
    game = Game(rules)
    search(board, game)
    return 1 + game.moves_played


def visits_of_command(*arguments):
    games = []
    with mock.patch("misere_ttt.Game", lambda rules: games.append(Game(rules)) or games[-1]):
        assert call(*arguments)[0] == 0
    (game,) = games
    return 1 + game.moves_played


def has_table(name):
    """Whether the search answers a repeated question without playing a move."""
    search = fresh_search(name, "normal")
    return [visits("XOXOO-X--", "normal", search) for _ in range(2)][1] == 1


WITH_A_TABLE = [*filter(has_table, SEARCH_NAMES)]


@both_rules
@every_search
def test_every_search_ranks_every_move_as_the_oracle_does(name, rules, monkeypatch):
    # These keep no table, so a call repeated with the same arguments need not run again.
    remember(monkeypatch, "minimax", "alphabeta", "good_order", "symmetries")
    game, search = Game(rules), fresh_search(name, rules)
    for board in BOARDS:
        if name in WITH_A_TABLE:
            search = fresh_search(name, rules)  # the command starts with an empty table
        assert misere_ttt.moves_best_first(board, game, search) == RANKING[rules][board], board


@both_rules
@cases("name", WITH_A_TABLE)
def test_one_table_serves_every_board_in_any_order(name, rules):
    for boards in BOARDS, SHUFFLED:
        game, search = Game(rules), fresh_search(name, rules)
        for board in boards:
            assert misere_ttt.value_of(search(board, game)) == VALUE[rules][board], board
            assert misere_ttt.moves_best_first(board, game, search) == RANKING[rules][board], board


def test_the_plain_search_is_minimax_itself():
    assert fresh_search("plain", "misere") is misere_ttt.minimax


def test_the_three_searches_with_a_table_keep_it():
    assert [*filter(has_table, SEARCH_NAMES)] == ["table", "symmetric", "combined"]


def test_symmetry_leaves_765_boards():
    assert len({frozenset(misere_ttt.symmetries(board)) for board in BOARDS}) == 765


@every_search
def test_a_cut_off_move_does_not_tie_with_the_best(name):
    answer = call("--O-X--X-", "--rules", "normal", "--search", name)
    assert answer == printed("O in cell 2 will result in a draw")


@cases("mode", [["X-XOX-O--"], ["--evaluate"]])
@cases("name", [None, *SEARCH_NAMES])
def test_the_search_asked_for_is_the_one_that_runs(name, mode):
    spies = {key: mock.Mock(wraps=fresh_search(key, "normal")) for key in SEARCH_NAMES}
    with mock.patch("misere_ttt.searches", return_value=spies):
        call(*mode, *(["--search", name] if name else []), stdin=as_integers("X-XOX-O--"))
    assert [key for key, spy in spies.items() if spy.called] == [name or "symmetric"]


def test_without_depth_adjustment_alphabeta_visits_the_18297_often_quoted(monkeypatch):
    adjusted, arguments = misere_ttt.final_score, ["---------", "--evaluate", "--search=alphabeta"]
    assert visits_of_command(*arguments) == 20866
    monkeypatch.setattr("misere_ttt.final_score", lambda *end: misere_ttt.value_of(adjusted(*end)))
    assert visits_of_command(*arguments) == 18297


@both_rules
def test_a_result_outside_the_window_is_a_bound_and_so_is_all_that_the_table_holds(rules):
    rng, game, table = random.Random(0), Game(rules), {}
    exact = {board: RANKING[rules][board][0][4] for board in PLAYABLE}
    for board, score in exact.items():
        alpha, beta = sorted(rng.sample(range(-6, 7), 2))
        for result in (
            misere_ttt.alphabeta(board, game, misere_ttt.empty_cells, alpha, beta),
            misere_ttt.table_alphabeta(board, game, table, alpha, beta),
        ):
            assert result <= alpha or result <= score, board
            assert result >= beta or result >= score, board
    assert all(low <= exact[board] <= high for board, (low, high) in table.items())


def test_the_cut_off_that_the_source_describes_happens_under_its_command():
    (line,) = re.findall(r"(?m)^#     python3 misere_ttt.py (.* --search alphabeta)$", SOURCE)
    with mock.patch.object(Game, "play", autospec=True, side_effect=Game.play) as play:
        assert call(*line.split()) == printed(0)
    played = [each.args[1:] for each in play.call_args_list]
    assert [cell for board, _, cell in played if board == "XXO-O----"] == [4, 6]
    assert ("O", 4, "draw") in [row[:3] for row in RANKING["misere"]["XXO------"]]
    replies = {cell: outcome for _, cell, outcome, *_ in RANKING["misere"]["XXO-O----"]}
    assert (replies[4], replies[6]) == ("loss", "draw")


def test_the_proofs_command_plays_every_game_under_normal_rules(monkeypatch):
    (line,) = re.findall(r"(?m)^#     python3 misere_ttt.py (.* --search plain)$", SOURCE)
    final_score, games = misere_ttt.final_score, []
    monkeypatch.setattr(
        "misere_ttt.final_score",
        lambda board, rules: games.append(rules) or final_score(board, rules),
    )
    assert call(*line.split()) == printed(0)
    assert games == ["normal"] * 255168


def test_alphabeta_beats_the_table_at_valuing_the_empty_board_but_not_at_choosing_a_move():
    for name, valuing, choosing in ("alphabeta", 12927, 23833), ("table", 16168, 16168):
        arguments = "---------", "--rules", "misere", "--search", name
        assert visits_of_command(*arguments, "--evaluate") == valuing
        assert visits_of_command(*arguments) == choosing
        assert f"{choosing:,}" in SOURCE


def test_a_table_tries_each_move_once_and_stores_no_finished_board():
    search = fresh_search("table", "misere")
    assert visits("---------", "misere", search) == 1 + sum(map(len, BOARDS.values()))
    assert search.keywords["table"].keys() == set(PLAYABLE)


def test_the_centre_is_the_one_misere_opening_that_does_not_lose_and_is_tried_last():
    assert [move.cell for move in rank_moves("---------") if move.outcome != "loss"] == [5]
    assert misere_ttt.good_order("---------", "misere")[-1] == 5


@both_rules
def test_the_good_order_weighs_the_lines_through_each_cell(rules):
    triples = itertools.combinations(range(9), 3)
    lines = [line for line in triples if sum(MAGIC_SQUARE[i] for i in line) == 15]
    direction = {"misere": +1, "normal": -1}[rules]
    for board in PLAYABLE:
        weight = dict.fromkeys(range(1, 10), 0)
        for line in lines:
            marks = [board[i] for i in line]
            for i in line:
                weight[i + 1] += 1 + (marks.count("X") - marks.count("O")) ** 2
        expected = sorted(BOARDS[board], key=lambda cell: (direction * weight[cell], cell))
        assert misere_ttt.good_order(board, rules) == expected, board


@both_rules
def test_the_good_order_loses_on_about_3_percent_of_boards(rules, monkeypatch):
    remember(monkeypatch, "good_order")
    ordered, unordered = fresh_search("ordered", rules), fresh_search("alphabeta", rules)
    lost = [visits(board, rules, ordered) > visits(board, rules, unordered) for board in PLAYABLE]
    assert round(100 * sum(lost) / len(PLAYABLE)) == 3


def compared(output):
    """What comes before the comparison, and its (search, value, positions) rows."""
    before, _, table = output.rpartition("\n\n")
    header, *rows = map(str.split, table.splitlines())
    assert header == ["search", "value", "positions", "ms", "saving"]
    plain = int(rows[0][2].replace(",", ""))
    for _, _, positions, ms, saving in rows:
        assert re.fullmatch(r"\d+\.\d", ms)
        assert saving == f"{plain / int(positions.replace(',', '')):.1f}x"
    return before, [tuple(row[:3]) for row in rows]


@cases(("rules", "value"), [("normal", "1"), ("misere", "-1")])
def test_the_comparison_gives_each_searchs_value_for_x(rules, value):
    _, out, _ = call("--evaluate", "--compare", "--rules", rules, stdin=as_integers("X-XOX-O--"))
    answer, rows = compared(out)
    assert answer == value
    assert [row[:2] for row in rows] == [(name, value) for name in SEARCH_NAMES]


@every_search
@cases(
    ("mode", "rules", "answer"),
    [("XXO------", "misere", "O in cell 4 will result in a draw"), ("--evaluate", "normal", "-1")],
)
def test_the_explanation_comes_before_the_comparison(name, mode, rules, answer):
    _, out, _ = call(mode, "--compare", "--explain", "--search", name, stdin="1 1 -1 0 0 0 0 0 0")
    assert compared(out)[0] == "\n".join([answer, *expected_explanation("XXO------", rules)])


def test_stored_bounds_narrow_the_window_of_the_combined_search():
    _, rows = compared(call("----X----", "--compare")[1])
    assert rows[-1] == ("combined", "0", "229")


def test_a_finished_board_costs_every_search_one_visit():
    _, rows = compared(call("XXXOO----", "--compare")[1])
    assert rows == [(name, "-1", "1") for name in SEARCH_NAMES]


def test_each_row_is_printed_before_the_next_search_starts():
    lines_so_far = []

    def clock():
        lines_so_far.append(sys.stdout.getvalue().count("\n"))
        return 0.0

    with mock.patch.object(time, "perf_counter", clock):
        call("XXO------", "--compare")
    assert sorted(set(lines_so_far)) == [3 + row for row in range(len(SEARCH_NAMES))]


def test_the_comparison_gives_times_in_milliseconds():
    with mock.patch.object(time, "perf_counter", side_effect=itertools.count(step=0.25)):
        rows = call("XXO------", "--compare")[1].splitlines()[3:]
    assert [row.split()[3] for row in rows] == ["250.0"] * len(SEARCH_NAMES)


# ---- From Python ----


def test_importing_runs_nothing_and_offers_three_functions_and_move():
    assert run([sys.executable, "-c", "import misere_ttt"], cwd=HERE) == printed()
    assert sorted(misere_ttt.__all__) == ["Move", "best_move", "evaluate", "rank_moves"]


def test_a_move_is_a_typed_tuple():
    assert isinstance(best_move("XXO------"), Move)
    fields = [("player", str), ("cell", int), ("outcome", str), ("moves", int), ("score", int)]
    assert [*typing.get_type_hints(Move).items()] == fields


@both_rules
@cases(("function", "moves"), [(evaluate, 0), (rank_moves, 9), (best_move, 9)])
def test_the_functions_keep_their_table_between_calls(function, moves, rules):
    function("---------", rules)
    with mock.patch.object(Game, "play", autospec=True, side_effect=Game.play) as play:
        function("---------", rules)
    assert play.call_count == moves


def test_moves_default_to_misere_rules_and_values_to_normal():
    board = "X-XOX-O--"
    assert rank_moves(board) == RANKING["misere"][board] != RANKING["normal"][board]
    assert best_move(board) == RANKING["misere"][board][0]
    assert best_move(board=board, rules="normal") == RANKING["normal"][board][0]
    assert (evaluate(board), evaluate(board=board, rules="misere")) == (1, -1)


@both_rules
def test_a_finished_board_has_no_best_move_and_is_told_how_it_ended(rules):
    for board in BOARDS.keys() - PLAYABLE:
        with pytest.raises(ValueError, match=expected_answer(board, rules)):
            best_move(board, rules)


@cases("function", [rank_moves, best_move, evaluate])
@cases(
    ("board", "rules"),
    [("", "misere"), ("XX0------", "misere"), ("O--------", "normal"), ("XXO------", "wild")],
)
def test_functions_refuse_in_the_commands_words(function, board, rules):
    with pytest.raises(ValueError) as raised:
        function(board, rules)
    assert str(raised.value) == refusal(call(board, "--rules", rules))


@cases("function", [rank_moves, best_move, evaluate])
@cases(
    "thing",
    [
        None,
        b"XXO------",
        123456789,
        set(range(1, 10)),
        dict.fromkeys(range(9)),
        iter("XXO------"),
        [],
        [b""] * 9,
        [True] + [False] * 8,
        list("XXO-----"),
        [*"XXO------", ""],
        ["XX", *"O------"],
        ["XX", "O", "", *"------"],
        [*"XOXOXOXO", object()],
        [*"XOXOXOXO", {}],
        [1, -1, 0.5, 0, 0, 0, 0, 0, 0],
        [list("XX"), list("O---"), list("---")],
        ["XXO------".ljust(SIZE_LIMIT)],
        "XXO------".ljust(SIZE_LIMIT + 1),
    ],
)
def test_what_is_no_board_raises_value_error(function, thing):
    with pytest.raises(ValueError):
        function(thing)


def test_a_board_of_the_wrong_type_is_told_its_type():
    with pytest.raises(ValueError, match="bytes"):
        rank_moves(b"XXO------")


@cases("function", [rank_moves, best_move, evaluate])
@cases("rules", [["normal"], {}, None])
def test_rules_that_are_no_name_raise_value_error(function, rules):
    with pytest.raises(ValueError, match="rules"):
        function("XXO------", rules)


# ---- Standard input and options ----


def test_without_a_dash_or_evaluate_standard_input_is_not_read():
    assert "no board" in refusal(call("--explain", stdin="XXO------"))


@cases("empty", "-._")
def test_a_board_that_starts_with_a_dash_is_no_option(empty):
    for board in BOARDS:
        if re.fullmatch("--?[XO]+-+", board):
            typed = board.rstrip("-").ljust(9, empty)
            assert call(typed) == printed(expected_answer(board, "misere")), typed


def test_a_dash_among_other_arguments_is_a_cell():
    assert call("-", "XO------", stdin="XXO------") == call("-XO------")
    assert re.search(r"\b10\b", refusal(call("-", "XXO------", stdin="XXO------")))


class Keyboard(io.BytesIO):
    def isatty(self):
        return True


class IdleShell(io.TextIOBase):
    """A text stream with no buffer."""

    def __init__(self, keyboard):
        self.read = lambda size: keyboard.read(size).decode()
        self.isatty = keyboard.isatty


class ThonnyShell:
    """No stream, but a read and an isatty. All else is lent by the editor's command pipe."""

    def __init__(self, keyboard):
        self.read = lambda size: keyboard.read(size).decode()
        self.isatty = keyboard.isatty
        self.pipe = io.TextIOWrapper(io.BytesIO(b"a command from the editor"))

    def __getattr__(self, name):
        return getattr(self.pipe, name)


@cases("console", [io.TextIOWrapper, IdleShell, ThonnyShell])
def test_typed_integers_are_answered_at_a_terminal_and_in_an_editor(console, capsys):
    with mock.patch("sys.stdin", console(Keyboard(as_integers("X-XOX-O--").encode()))):
        assert (misere_ttt.main(["--evaluate"]), capsys.readouterr().out) == (0, "1\n")


@cases(
    ("console", "platform", "key"),
    [
        (io.TextIOWrapper, "linux", b"Ctrl-D"),
        (io.TextIOWrapper, "darwin", b"Ctrl-D"),
        (io.TextIOWrapper, "win32", b"Ctrl-Z"),
        (IdleShell, "win32", b"Ctrl-D"),
        (ThonnyShell, "win32", b"Ctrl-D"),
    ],
)
def test_the_prompt_names_the_end_key_and_is_flushed_before_reading(console, platform, key):
    keyboard, screen, shown = Keyboard(), io.BytesIO(), []
    keyboard.read = lambda _: shown.append(screen.getvalue()) or b""
    with mock.patch.multiple(
        sys, stdin=console(keyboard), stderr=io.TextIOWrapper(screen), platform=platform
    ):
        misere_ttt.main(["-"])
    assert re.findall(b"Ctrl-.", shown[0]) == [key]


def test_standard_input_may_be_text_only(capsys):
    with mock.patch("sys.stdin", io.StringIO("\ufeff" + as_integers("X-XOX-O--"))):
        assert (misere_ttt.main(["--evaluate"]), *capsys.readouterr()) == printed(1)


@cases(("typed", "rules"), [("Normal", "normal"), ("MIS\xc8RE", "misere")])
def test_names_may_be_in_any_case(typed, rules):
    board = "X-XOX-O--"
    result = call(board, "--rules", typed, "--search", "AlphaBeta", "--explain")
    assert result == explained(board, rules)
    assert rank_moves(board, typed) == RANKING[rules][board]


# ---- Refusals ----

PIPE = r"\| python3 misere_ttt.py --evaluate"


@cases(
    ("arguments", "cause"),
    [
        ([], f"(?s)no board.*{PIPE}"),
        (["XXO-----"], r"\b8\b"),
        (["XXO-------"], r"\b10\b"),
        (["XXO      "], r"\b3\b"),
        (["X-/O---/---"], "rows"),
        (["X| | \n---\n |O| \n---\n | |X"], "rows"),
        (["X  \r---\r O \r---\r  X"], "rows"),
        (["XX0------"], "'0'.*digit"),
        (["X.0", ".X.", "..0"], r"'X\.0'.*digit"),
        (["XXO\u2014\u2014\u2014"], r"'XXO\\u2014.*'"),
        (["\u2013evaluate"], "long dash"),
        (["XXO\u2010\u2010\u2010---"], "long dash"),
        (["XXOQQQQ--"], "'Q'"),
        (["--Q------"], "'Q'"),
        (["--QQ----"], "'--QQ----'"),
        (["-XOXOXOXQ"], "'Q'"),
        (["--Q", "---", "---"], "'--Q'"),
        (["XXO\x1b[2J"], r"'XXO\\x1b'"),
        (["XXO\udcff"], r"'XXO\\udcff'"),
        (["XXO------".ljust(SIZE_LIMIT + 1)], "64 KiB"),
        (["-"] * 100, r"\b9\b.*\b100\b"),
        (["-"] * 101, "100 arguments(?!.*at a time)"),
        (["--" + "z" * 5000] * 14, "64 KiB"),
        (["--evaluate", ""], "no board"),
        (["--evaluate", "1", "0", "-1"], r"\b3\b"),
        (["XXO XOO X"], "7.*space"),
        (["XXO/------"], "rows"),
        (["XXO/---/----"], r"\b10\b"),
        (["X:-:O:-:X:-:-:-:O"], "'X:-:O"),
        (["1XX O5X\nOO9"], "rows"),
        (["X X O", "....", ".."], "rows"),
        (["| | |X|O\n| |O| |\n|X| | |"], "blank"),
        (["--------"], r"\b8\b"),
        (["|X|O|X|\n|-|-|-|\n|O|X|O|\n| | | |"], "blank"),
        (["|X|O|X| |-|-|-| |O|X|O| | | | |"], "blank"),
        (["|X  |\n| O |\n|  X|"], "space"),
        (["  |X  |\n  | O |\n  |  X|"], "space"),
        (["[X, O, -, -, -, -, -, -,]"], r"\b8\b"),
        (["[1, None, 0, None, None, None, None, None, None]"], "'0'"),
        (["[0, X, 2, 3, O, 5, 6, 7, 8]"], "'0'"),
        (["[X, 1, 2, 3, O, 5, 6, 7, 8]"], "'1'"),
        (["X 2 O 4 X 6 7 - O"], "'-'"),
        (["X 2 O 4 X 6 7 8 Q"], "'Q'"),
        (["| X | O |   |", "|   | X |   |"], r"\b6\b"),
        (["1--------"], "'1'"),
        (["121212000"], "'121212000'"),
        (["X,O,1,,,,,,"], "'1'"),
        (["1,-,-1,-,-,-,-,-,-"], "'1'"),
        (["b100"], "^'b100'(?!.*moves)"),
        (["board.txt"], "'board.txt'"),
        (["['X', 'O', 'X', 'O', 'X', 'O', 'X', 'O',]"], r"\b8\b"),
        (["'XX- O-- X'"], r"\b7\b"),
        (["X\t\tO\n\tX\n\t\tO"], "tab"),
        (["1,2,3\nX,X,O\nX,O,O\n,,"], "columns"),
        (["1,2,3", "X,X,O", "X,O,O", " , , ", ""], "columns"),
        (["\n1 2 3\nX O X\n     \nO X O"], "columns"),
        (["1 2 3\n", "X O X\n", "     \n", "O X O"], "columns"),
        (["X,O,X,O, ,X,O,X,O,X"], r"\b10\b.*blank"),
        (["|X|O| | |-|-|-| | |X|O| |X|O| |"], "blank"),
        (["X-O-X---O", "XXO------"], r"\b9\b.*\b18\b"),
        (["X,,O,,X,,,,O,X,O,X,O,X,,,,"], r"\b9\b.*\b18\b"),
        (["|_X_|_O_|___|\n|___|_X_|___|\n|___|___|___|"], r"\b9\b.*\b27\b(?!.*at a time)"),
        (["X-O-X---O # X is to move here, and with best play it can only draw"], "'#'"),
        (["X5", "O1", "X9"], "'5'"),
        (["[5, 1, 9]"], "'5'"),
        (["[X, O, Blank, b, b, b, b, b, b]"], "'Blank'"),
        (["-e"], "option '-e'"),
        (["--evalute"], "option '--evalute'"),
        (["--eval"], "option '--eval'"),
        (["--evaluate", "--no-color"], "option '--no-color'"),
        (["--O--XOX-", "--foo"], "option '--foo'"),
        (["--rule=normal", "XXO------"], "option '--rule=normal'"),
        (["--" + "z" * 5000], r"option '--z{18}\.\.\.'"),
        (["XXO------", "--rules"], "--rules"),
        (["XXO------", "--rules", "Mis\xe9re"], r"'Mis\\xe9re'.*misere, normal"),
        (["--evaluate", "--search", "best"], "'best'.*plain, table"),
        (["XXO------", "--rules="], "rules"),
        (["XXO------", "--rules=--"], "rules"),
        (["--evaluate=\xe9" + "z" * 5000], "--evaluate"),
    ],
)
def test_bad_arguments_are_refused_with_their_cause(arguments, cause):
    assert re.search(cause, refusal(call(*arguments)))


@cases(
    ("stdin", "cause"),
    [
        ("", "no board"),
        (" \r\n", "no board"),
        ("'XX- O-- X'\n", " 7"),
        ("0\n" * 8, " 8"),
        ("0\n" * 10, " 10"),
        ("1 2 0 0 0 0 0 0 0", "'2'"),
        ("1 0.5 0 0 0 0 0 0 0", "'0.5'"),
        ("1 - 1 0 0 0 0 0 0", "'-'"),
        ("1 2 1 2 1 2 1 0 0", "'2'"),
        ("11 0 -1 0 0 0 0 0", "'11'"),
        ("0,-1,,-1,-1,1,1,1,-1,1", "blank"),
        ("1,-1,1\n-1,,1\n-1,1,-1\n1", "blank"),
        ("1-1 0 0 0 0 0 0 0", "'1-1'"),
        ("Position,,\n1,0,1\n-1,1,0\n-1,0,0", "'Position'"),
        ("1 0 1 -1 1 0 -1 0 O", "'O'"),
        ("1,0,1\n-1,1,\n-1,0,0", "blank"),
        ("100000000", "'100000000'"),
        ("1E+01 0 0 0 0 0 0 0 0", "'1E+01'"),
        ("nan " * 9, "'nan'"),
        ("1 \u20131 0 0 0 0 0 0 0", "long dash"),
        ("\x1b[2J", r"'\x1b'"),
        pytest.param("9" * 5000, f"'{'9' * 20}...'", id="a long number"),
        pytest.param(" " * (SIZE_LIMIT + 1), "64 KiB", id="over 64 KiB"),
        (("0\n" * 9).encode("utf-16"), "UTF-8"),
        pytest.param("1 0 1 -1 1 0 -1 0 0" + "\xa0" * 40000, "64 KiB", id="over it in bytes"),
    ],
)
def test_bad_integers_are_refused_with_their_cause(stdin, cause):
    assert cause in refusal(call("--evaluate", stdin=stdin))


@cases(
    ("position", "named"),
    [
        ("X,X,O", []),
        ("XXO-------", []),
        ("X X O - - - - - - -", []),
        ("X-/O---/---", []),
        ([1, 1, -1], []),
        ("XXO      ", ["space"]),
        ("X O\nX O X O\nX O X", ["space"]),
        ("X\t\tO\n\tX\n\t\tO", ["tab"]),
        ("X, , O\n , X, ", ["blank"]),
        ("X,,O,,X,,,,O,", ["blank"]),
    ],
)
def test_a_miscount_names_a_space_tab_or_blank_only_if_the_text_has_one(position, named):
    with pytest.raises(ValueError) as raised:
        read_board(position)
    assert re.findall("space|tab|blank", str(raised.value)) == named


def is_told_of_the_digit(*arguments):
    return bool(re.search("digit.*letter", refusal(call(*arguments))))


def test_every_board_with_0_for_o_is_told_of_the_digit_whole_or_as_three_rows():
    for board in BOARDS:
        if "O" in board:
            typed = board.replace("O", "0")
            assert is_told_of_the_digit(typed), typed
            assert is_told_of_the_digit(*threes(typed)), typed


@cases(("gap", "between", "empty"), [("", "", "-"), ("", "\n", "."), (" ", "/", "_")])
@cases("marks", ["X0", "0X"])
def test_0_for_o_is_told_of_the_digit_in_three_layouts_whoever_began(marks, gap, between, empty):
    for board, case in zip(PATTERNS, itertools.cycle([str.upper, str.lower])):
        # A full board that O began has five zeros and no dash, so they pass for empty cells.
        if "O" in board and ("-" in board or marks == "X0"):
            cells = written(board.translate(str.maketrans("XO", marks)), empty)
            text = case(drawn(cells, gap, between=between))
            assert is_told_of_the_digit(text), text


def test_no_board_with_0_for_empty_is_told_of_the_digit_whole_or_as_three_rows():
    for board in BOARDS:
        if "X" in board and "-" in board:
            typed = board.replace("-", "0")
            assert not is_told_of_the_digit(typed), typed
            assert not is_told_of_the_digit(*threes(typed)), typed


@cases("between", ["/", "\n-----\n"])
def test_no_grid_numbered_from_0_is_told_of_the_digit(between):
    for board in BOARDS:
        if board[0] == "-":  # any other has no 0
            cells = [mark.replace("-", str(index)) for index, mark in enumerate(board)]
            assert not is_told_of_the_digit(drawn(cells, "|", between=between)), cells


@cases("word", ["one", "1.5", "10", "0.5", "Q0", "X.1", "O"])
def test_any_other_word_is_named_whole_and_not_told_of_the_digit(word):
    message = refusal(call("1 0 1 -1 1 0 -1 0", word))
    assert f"'{word}'" in message
    assert "digit" not in message


@cases(
    "text",
    [
        "000000000",
        "0--------",
        "1 0 1 -1 1 0 -1 00",
        "1 0 1 -1 1 0 -1 0 00",
        "0|X|2/3|O|5/6|7|8",
        "X 0 -1 0 0 0 0 0 0",
        "X0Q------",
        "XO-------?",
    ],
)
def test_only_marks_and_zeros_with_an_x_among_them_are_told_of_the_digit(text):
    assert "digit" not in refusal(call(text))


@cases(
    ("position", "has_extra_words"),
    [
        ("XXQ------", False),
        ("board.txt", False),
        ("1 0 1 -1 1 0 -1 0 Q", False),
        ([1, -1, 0.5, 0, 0, 0, 0, 0, 0], False),
        ("board: XXO------", True),
        ("X-O-X---O # X is to move here, and with best play it can only draw", True),
        (",0,1,2\n0,1,0,1\n1,-1,1,0\n2,-1,0,0\n", True),
    ],
)
def test_only_more_than_nine_words_are_told_to_leave_out_labels(position, has_extra_words):
    with pytest.raises(ValueError) as raised:
        read_board(position)
    assert ("labels" in str(raised.value)) == has_extra_words


def test_integers_piped_without_the_flag_are_told_of_evaluate_first():
    message = refusal(call(stdin=as_integers("X-XOX-O--")))
    assert re.findall(r"--evaluate|(?<= )-(?!\S)", message) == ["--evaluate", "--evaluate", "-"]


def test_a_word_of_another_notation_is_not_refused_as_an_unknown_one():
    misfit, unknown = (refusal(call("1 0 1 -1 1 0 -1 0", word)) for word in "OQ")
    assert misfit.replace("'O'", "'Q'") != unknown


def test_any_jumble_is_answered_or_refused():
    rng = random.Random(0)
    pieces = [*'XOxo-----._ /|,;=10"[e\n\x1b\x00\xe9\u2014', "--", "--rules"]
    codes = []
    for board in rng.sample(list(BOARDS), 500):
        marks, integers = list(board), as_integers(board).splitlines(keepends=True)
        for cells in marks, integers:
            for _ in range(rng.randint(0, 2)):
                cells.insert(rng.randint(0, len(cells)), rng.choice(pieces))
        for result, answer in [
            (call(*marks), expected_answer(board, "misere")),
            (call("--evaluate", stdin="".join(integers)), VALUE["normal"][board]),
        ]:
            codes.append(result[0])
            if result[0] == 0:
                assert result == printed(answer), (marks, integers)
            else:
                refusal(result)
    assert min(codes.count(0), codes.count(2)) > 200


# ---- As a real process ----


@cases(
    ("arguments", "answer"),
    [
        (["--O--XOX-"], "X in cell 9 will result in a win"),
        (["---------"], "X in cell 5 will result in a draw"),
        (["--O-X--X-", "--rules", "normal"], "O in cell 2 will result in a draw"),
        (["--rules=normal", "--", "-X--O-OXX"], "O in cell 3 will result in a win"),
        (["XOOXOX-XO"], "X in cell 7 will result in a loss"),
        (["XXXOOXOOX"], "The game is over: X made three in a row, so O wins"),
        (["XOXXOOOXX"], "The game is over: it is a draw"),
    ],
)
def test_the_command_prints_its_answer(arguments, answer):
    assert run(command(*arguments)) == printed(answer)


@cases(("options", "value"), [([], 1), (["--rules", "misere"], -1)])
def test_the_evaluator_prints_only_the_value(options, value):
    result = run(command("--evaluate", *options), stdin=None, input=as_integers("X-XOX-O--"))
    assert result == printed(value)


def test_piped_bytes_are_utf_8_whatever_the_consoles_encoding(monkeypatch, tmp_path):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    saved = tmp_path / "board.txt"
    saved.write_text(as_integers("X-XOX-O--"), encoding="utf-8-sig")
    with saved.open("rb") as stdin:
        assert run(command("--evaluate"), stdin=stdin) == printed(1)


@posix_only
@cases(
    ("line", "cause"),
    [
        ("yes 0 2>/dev/null | ttt --evaluate", "64 KiB"),
        ("ttt --evaluate <&-", "closed"),
        ("ttt - </dev/null", "no board"),
        ("ttt --evaluate 0>/dev/null", "cannot read standard input"),
        ("echo 0 0 0 0 0 0 0 0 0 | ttt", "--evaluate"),
    ],
)
def test_unusable_standard_input_is_refused(line, cause):
    assert cause in refusal(shell(line))


@posix_only
def test_an_empty_non_blocking_pipe_is_no_input():
    reader, writer = os.pipe()
    os.set_blocking(reader, False)
    with open(reader) as stdin, open(writer, "w"):
        assert "no board" in refusal(run(command("--evaluate"), stdin=stdin))


@posix_only
def test_a_refusal_never_lands_on_standard_output():
    assert shell("ttt XX 2>&-") == (2, "", "")


@posix_only
@cases("argument", ["XXO------", "--help"])
@cases("redirection", [">&-", "1</dev/null"])
def test_a_failed_write_exits_1_with_one_message(argument, redirection):
    code, _, err = shell(f"ttt {argument} {redirection}")
    assert code == 1
    assert re.fullmatch(r"misere_ttt\.py: error: cannot write .*\n", err)


@posix_only
def test_a_closed_output_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w") as stdout:
        assert run(command("XXO------"), stdout=stdout) == (141, "", "")


@pytest.fixture(params=["--evaluate", "-"])
def at_a_terminal(request):
    """The program, once it has prompted at a terminal, and that terminal's keyboard."""
    keyboard, terminal = os.openpty()
    with subprocess.Popen(
        command(request.param),
        stdin=terminal,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A test run started in the background would hand on an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert select.select([process.stderr], [], [], 30)[0], "no prompt"
            assert re.search(b"X, O.*1, -1.*Ctrl-D", process.stderr.readline())
            yield process, keyboard
        finally:
            process.kill()
            os.close(keyboard)
            os.close(terminal)


@posix_only
def test_one_ctrl_d_ends_typed_input(at_a_terminal):
    process, keyboard = at_a_terminal
    os.write(keyboard, b"1 0 1\n-1 1 0\n-1 0 0\n\x04")
    answer = "1" if "--evaluate" in process.args else expected_answer("X-XOX-O--", "misere")
    out, err = process.communicate(timeout=30)
    assert (process.returncode, out.decode(), err.decode()) == printed(answer)


@posix_only
def test_ctrl_c_ends_quietly(at_a_terminal):
    process, _ = at_a_terminal
    process.send_signal(signal.SIGINT)
    # Python can sit on a signal that comes in the instant between the prompt and the read.
    try:
        process.wait(timeout=2)
    except subprocess.TimeoutExpired:
        process.send_signal(signal.SIGINT)
    assert (*process.communicate(timeout=30), process.returncode) == (b"", b"", 130)


def run_with_errors_on_a_terminal(arguments, stdin):
    """(exit code, output, what the terminal shows) of a real process."""
    screen, terminal = os.openpty()
    with open(screen, "rb") as shown, open(terminal, "wb", buffering=0) as stderr:
        streams = {"input": stdin, "stdout": subprocess.PIPE, "stderr": stderr}
        done = subprocess.run(command(*arguments), text=True, timeout=60, **streams)
        stderr.write(b"end\n")  # so that reading stops even if the program wrote nothing
        lines = [*iter(lambda: shown.readline().decode().rstrip(), "end")]
    return done.returncode, done.stdout, lines


@posix_only
@cases(
    ("line", "stdin", "shown"),
    [
        ("X,,O/,X,/,,O", "", ["Read as X-O-X---O"]),
        ("X-O -X- --O --search table", "", ["Read as X-O-X---O"]),
        ("-", "- X X\n- X O\n- O O\n", ["Read as -XX-XO-OO"]),
        ("--evaluate", "0,1,1,-1,1,1,-1,-1,-1,\n", ["Read as -XXOXXOOO"]),
        ("X,,O/,X,/,,O --explain", "", []),
        ("X-O-X---O", "", []),
        ("-", "X-O-X---O\r\n", []),
        ("1 0 -1 0 1 0 0 0 -1", "", []),
        ("--evaluate", "1\n0\n-1\n0\n1\n0\n0\n0\n-1\n", []),
    ],
)
def test_only_a_terminal_is_shown_the_board_read_from_a_layout(line, stdin, shown):
    code, out, err = run(command(*line.split()), stdin=None, input=stdin)
    assert (code, err) == (0, "")
    assert run_with_errors_on_a_terminal(line.split(), stdin) == (0, out, shown)


@posix_only
def test_the_board_read_from_a_layout_is_shown_with_a_comparison_too():
    code, out, shown = run_with_errors_on_a_terminal(["X,,O/,X,/,,O", "--compare"], "")
    assert (code, compared(out)[0]) == (0, expected_answer("X-O-X---O", "misere"))
    assert shown == ["Read as X-O-X---O"]


@posix_only
def test_a_layout_is_answered_when_standard_error_is_closed():
    assert shell("ttt X,X,O/,,/,, 2>&-") == printed("O in cell 4 will result in a draw")


# ---- Without the appendix ----


@pytest.fixture
def cut_script(tmp_path):
    """A copy of the script that goes from the end of Main straight to the call to main."""
    program, appendix = SOURCE.split("# ---- Layouts ----")
    path = tmp_path / SCRIPT.name
    path.write_text(program + appendix[appendix.index("if __name__") :], encoding="utf-8")
    return str(path)


@cases(
    "options",
    ["", "--evaluate", "--rules normal --search ordered", "--explain", "--compare", "--help"],
)
@cases(
    ("position", "stdin"),
    [
        (["--O--XOX-"], ""),
        (["0 0 -1 0 0 1 -1 1 0"], ""),
        (as_integers("--O--XOX-").split(), ""),
        (["-"], "--O--XOX-\n"),
        (["-"], as_integers("--O--XOX-")),
    ],
)
def test_the_two_plain_forms_run_without_the_appendix(position, stdin, options, cut_script):
    arguments = [*position, *options.split()]
    code, out, err = run([sys.executable, cut_script, *arguments], stdin=None, input=stdin)
    assert (code, err) == (0, "")
    comparable = compared if options == "--compare" else str  # the times differ
    assert comparable(out) == comparable(call(*arguments, stdin=stdin)[1])


def test_the_evaluator_help_and_a_refusal_run_without_the_appendix(cut_script):
    cut = [sys.executable, cut_script]
    assert run([*cut, "--evaluate"], stdin=None, input=as_integers("X-XOX-O--")) == printed(1)
    assert run([*cut, "--help"]) == call("--help")
    assert "3 X" in refusal(run([*cut, "XX-XO----"]))


@cases("end", ["", "\n", "\r\n"])
def test_every_board_is_read_without_the_appendix(end, cut_script):
    read = runpy.run_path(cut_script)["read_board"]
    for board in BOARDS:
        integers = as_integers(board).split()
        for text in board, " ".join(integers), (end or "\t").join(integers):
            assert read(text + end) == board


# ---- The documentation ----


def shell_examples(text):
    """(command, output) for each indented `$ command` and the indented lines below it."""
    found = re.findall(r"^    \$ (.*)\n((?:\n*    (?!\$).*\n)*)", text, re.MULTILINE)
    return [(line, re.sub(r"(?m)^    ", "", output)) for line, output in found]


@pytest.fixture
def user_shell(tmp_path, monkeypatch):
    """Run a line in the clone, with a scratch home and this Python as python3."""
    (tmp_path / "python3").symlink_to(sys.executable)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("HOME", str(tmp_path))
    return lambda line: run(["sh", "-c", line], cwd=HERE)


@posix_only
@cases("text", [README, SOURCE], ids=["readme", "script"])
def test_shell_examples_print_what_they_show(text, user_shell):
    examples = shell_examples(text)
    assert len(examples) == text.count(" $ ") > 0
    for line, output in examples:
        assert user_shell(line) == (0, output, ""), line


def test_the_readmes_line_for_spyder_and_jupyter_prints_the_value():
    (line,) = re.findall(r"(?m)Jupyter.*\n    %run (.*)$", README)
    assert run([sys.executable, *line.split()], cwd=HERE) == printed(VALUE["normal"]["X-XOX-O--"])


@posix_only
@both_rules
def test_the_sources_counts_are_what_its_commands_measure(rules, user_shell):
    (line,) = re.findall(rf"(?m)^#     (python3 .* --compare --rules {rules})$", SOURCE)
    table = re.findall(r"(?m)^#     ([a-z]+) +([\d,]+) +([\d,]+)  ", SOURCE)
    counts = [
        (name, "0", misere if rules == "misere" else normal) for name, misere, normal in table
    ]
    code, out, err = user_shell(line)
    assert (code, err) == (0, "")
    assert compared(out) == (expected_answer("---------", rules), counts)


def test_the_opening_maps_every_section_in_order():
    listed = re.findall(r"(?m)^    ([A-Z].*?)  ", SOURCE.split('"""')[1])
    assert listed == re.findall(r"(?m)^# ---- (.*) ----$", SOURCE)


def test_the_readmes_grading_code_accepts_what_the_oracle_does_on_every_board():
    ranking, tier, usual, strict = doctest.DocTestParser().get_examples(README)[-4:]
    setup = compile(re.sub('"[XO-]{9}"', "board", ranking.source) + tier.source, "readme", "exec")
    graders = [compile(example.source, "readme", "eval") for example in (usual, strict)]
    tiers, accepted = ["win", "draw", "lose later", "lose now"], []
    for board in PLAYABLE:
        rows, places = RANKING["misere"][board], {}
        for player, cell, outcome, *_ in rows:
            loss = "lose now" if has_line(BOARDS[board][cell], player) else "lose later"
            places[cell, outcome] = tiers.index(loss if outcome == "loss" else outcome)
        in_best_tier = [answer for answer in places if places[answer] == min(places.values())]
        at_best_speed = [row[1:3] for row in rows if row[2:4] == rows[0][2:4]]
        names = {"rank_moves": rank_moves, "board": board}
        exec(setup, names)
        assert [eval(grader, names) for grader in graders] == [in_best_tier, at_best_speed], board
        accepted.append((in_best_tier, at_best_speed))
    assert sum(by_tier != by_speed for by_tier, by_speed in accepted) == 168
    # Either way, about half of the boards have several best moves.
    assert sum(len(by_tier) > 1 for by_tier, _ in accepted) == 2253
    assert sum(len(by_speed) > 1 for _, by_speed in accepted) == 2205


@posix_only
def test_the_table_of_layouts_is_one_board_and_each_is_shown_back(user_shell):
    table = SOURCE.partition("# ---- Layouts ----\n#\n")[2].partition("\n#\n")[0]
    layouts = re.findall(r"(?m)^#     (.{21})  ", table)
    assert len(layouts) == table.count("#     ") > 0
    for layout in map(str.rstrip, layouts):
        result = user_shell(f'python3 misere_ttt.py "{layout}" --explain')
        assert result == explained("X-O-X---O", "misere"), layout
        assert run_with_errors_on_a_terminal([layout], "")[2] == ["Read as X-O-X---O"], layout


def test_the_readmes_python_examples_return_what_they_show():
    failed, attempted = doctest.testfile(str(HERE / "readme.txt"), module_relative=False)
    assert (failed, attempted) == (0, README.count(">>> "))
    assert attempted > 0


@posix_only
@cases("option", ["-h", "--help"])
def test_help_fits_one_screen_and_its_examples_run(option, user_shell, monkeypatch):
    monkeypatch.setenv("PYTHON_COLORS", "0")  # from Python 3.14, FORCE_COLOR colours the help
    code, text, _ = call(option)
    assert code == 0
    assert len(text.splitlines()) < 24
    assert max(map(len, text.splitlines())) < 80
    assert re.search(r"(?s)1 \| 2 \| 3.*4 \| 5 \| 6.*7 \| 8 \| 9", text)
    assert re.search(r"(?s)misere \(the default\).*normal.*default for --evaluate", text)
    examples = text.partition("examples:\n")[2].splitlines()
    move = printed("O in cell 4 will result in a draw")
    assert [*map(user_shell, examples)] == [move, printed(1), printed(1), move]


# ---- Layouts ----

EMPTY_WORDS = ["-", ".", "_", "None", "null", "EMPTY", "e", "b"]


def threes(cells):
    return [cells[start : start + 3] for start in (0, 3, 6)]


def written(board, empty):
    """The board's cells. empty is a word, or {} for each cell's own number, or 0 for integers."""
    if empty == "0":
        return as_integers(board).split()
    return [mark.replace("-", empty.format(cell)) for cell, mark in enumerate(board, start=1)]


def drawn(cells, gap, row="{}", between="\n", around="{}"):
    return around.format(between.join(row.format(gap.join(three)) for three in threes(cells)))


def padded(cells, rng):
    return [rng.choice(["{}", " {}", "{} ", " {} "]).format(cell) for cell in cells]


def any_word(board, rng, *more):
    return written(board, rng.choice([*EMPTY_WORDS, "{}", "0", *more]))


def spaced_words(board, rng):
    gap = rng.choice([" ", "  ", "\t", "\n"])
    return drawn(any_word(board, rng), gap, between=rng.choice([gap, "\n", "\n\n", " / "]))


def characters(board, rng):
    cells = written(board, rng.choice([*"-._eb", "{}"]))
    between, around = rng.choice(["", " ", "/", "\n", ",", "|"]), rng.choice(["{}", "'{}'", '"{}"'])
    return drawn(cells, "", between=between, around=around)


def cells_among_spare_separators(board, rng):
    row = rng.choice(["|{}|", "| {} |", "{},", "{},,", ",{}", ",,{},", "{};"])
    around = rng.choice(["{}", "{}\n,,", ",,,,\n{}", "+-----+\n{}\n+-----+"])
    cells = written(board, rng.choice([*"-._b", "0"]))
    gap = rng.choice([" ", ",", "|", *([] if "1" in cells or "0" in cells else [""])])
    return drawn(cells, gap, row, around=around)


def listed(board, rng):
    cells = any_word(board, rng, "", " ")
    quoted = rng.choice(["'{}'", '"{}"', "\u2018{}\u2019", "\u201c{}\u201d", "{}", "{}"])
    cells = [quoted.format(cell) for cell in cells]
    brackets = rng.choice(["[{}]", "({})", "{{{}}}", "[{},]", "( {}, )", "[\n  {},\n]"])
    gap = rng.choice([",", ", ", " ,\n "])
    row, between = rng.choice([("{}", gap), (brackets, gap), (brackets, "/")])
    return drawn(cells, gap, row, between, brackets)


def quoted_rows(board, rng):
    text = "".join(written(board, rng.choice([*" -._b", "{}"])))
    return rng.choice([str, json.dumps])(rng.choice([threes(text), [text]]))


def quoted_board(board, rng):
    return rng.choice([repr, json.dumps])(board.replace("-", " "))


def csv(board, rng):
    cells, gap = any_word(board, rng, *["", " ", '""'] * 3), rng.choice(",;")
    return drawn(padded(cells, rng), gap, between=rng.choice(["\n", "\n", gap]))


def grid(board, rng):
    cells = padded(any_word(board, rng, *[""] * 10), rng)
    rule = rng.choice(["", "-----\n", "---+---+---\n", "---|---|---\n", "-+-+-\n", "=====\n"])
    return drawn(cells, "|", between=rng.choice(["\n" + rule] * 5 + ["|"]))


def bordered_grid(board, rng):
    bar, rule = rng.choice([("|", "+---+---+---+"), ("|", "-" * 13), ("\u2502", "\u2500" * 13)])
    cells = padded(any_word(board, rng, *[""] * 10), rng)
    return drawn(cells, bar, f"{bar}{{}}{bar}", f"\n{rule}\n", f"{rule}\n{{}}\n{rule}")


def markdown(board, rng):
    rule = rng.choice(["|---|---|---|", "| --- | --- | --- |", "|:-:|:-:|:-:|"])
    table = drawn(any_word(board, rng, *[" "] * 10), " | ", "| {} |")
    return table.replace("\n", f"\n{rule}\n", 1)


every_layout = cases(
    "layout",
    [
        spaced_words,
        characters,
        cells_among_spare_separators,
        listed,
        quoted_rows,
        quoted_board,
        csv,
        grid,
        bordered_grid,
        markdown,
    ],
)


def as_saved(text, rng):
    """The text in some letter case, indented or trimmed or not, with some line ends."""
    lines = rng.choice([str, str.lower, str.upper])(text).split("\n")
    lines = map(rng.choice([str, str.rstrip, "  {}".format]), lines)
    end = rng.choice(["\n", "\r\n", "\r"])
    return rng.choice(["", "", end, "\ufeff"]) + end.join(lines) + rng.choice(["", end])


@every_layout
def test_every_playable_board_reads_back_from_each_layout(layout):
    rng = random.Random(0)
    for board in PLAYABLE:
        text = as_saved(layout(board, rng), rng)
        assert read_board(text) == board, text


@every_layout
def test_each_layout_serves_arguments_standard_input_and_python(layout):
    rng = random.Random(1)
    for board in rng.sample(PLAYABLE, 20):
        text = as_saved(layout(board, rng), rng)
        value = printed(VALUE["normal"][board], *expected_explanation(board, "normal"))
        assert call(text, "--explain") == explained(board, "misere"), text
        assert call(text, "--explain", "--evaluate", stdin="not read") == value, text
        assert call("--explain", "--evaluate", stdin=text) == value, text
        assert call("--explain", "--evaluate", "-", stdin=text) == value, text
        assert call("-", "--explain", stdin=text) == explained(board, "misere"), text
        assert rank_moves(text) == RANKING["misere"][board], text


@cases("between", ["\n", "\r\n", "\t"])
def test_cells_pasted_from_a_spreadsheet_may_be_blank(between, board_in):
    for board in PATTERNS:
        text = drawn(written(board, ""), "\t", between=between)
        assert read_board(text + "\n") == board_in(text.splitlines()) == board, text
        assert read_board(text + "\n\n") == board, text


def test_the_grid_that_the_program_prints_reads_back():
    for board in PATTERNS:
        assert read_board(expected_explanation(board, "misere")[1]) == board


def with_the_player_last(cells):
    """Left off if only cell 1 is blank: that text is a full board after a spare comma."""
    is_a_full_board_too = cells[0] == " " and cells.count(" ") == 1
    return ",".join(cells if is_a_full_board_too else [*cells, "OX"[cells.count(" ") % 2]])


DOUBTFUL_LAYOUTS = {
    "bare spaces": lambda cells: "".join(cells),
    "rows of bare spaces": lambda cells: drawn(cells, ""),
    "columns of spaces": lambda cells: drawn(cells, "  "),
    "blank lines": lambda cells: "\n".join(cells),
    "trimmed tabs": lambda cells: re.sub(r"(?m)[\t ]+$", "", drawn(cells, "\t")),
    "spaces indented by tabs": lambda cells: drawn(cells, "", "\t\t{}"),
    "bars at the edges": lambda cells: drawn(cells, "", "|{}|"),
    "a box": lambda cells: drawn(cells, " ", "| {} |", around="---------\n{}\n---------"),
    "a left border": lambda cells: drawn(cells, "|", "|{}"),
    "a right border": lambda cells: drawn(cells, "|", "{}|"),
    "a right border from row 2": lambda cells: drawn(cells, "|", "{}|").replace("|\n", "\n", 1),
    "empty columns": lambda cells: drawn(cells, ",", "{},,"),
    "an empty first column": lambda cells: drawn(cells, ",", ",{}"),
    "an empty first row": lambda cells: drawn(cells, ",", around=",,\n{}"),
    "short rules": lambda cells: drawn(cells, "|", between="\n---\n"),
    "Markdown": lambda cells: drawn(cells, "|", "|{}|").replace("\n", "\n|-|-|-|\n", 1),
    "an empty header": lambda cells: drawn(cells, "|", "|{}|", around="| | | |\n|-|-|-|\n{}"),
    "trimmed strings": lambda cells: str(["".join(row).rstrip() for row in threes(cells)]),
    "short rules in a CSV": lambda cells: drawn(cells, ";", between="\n---\n"),
    "numbers above spaces": lambda cells: drawn(cells, " ", around="1 2 3\n{}"),
    "numbers above a CSV": lambda cells: drawn(cells, ",", around="1,2,3\n{}"),
    "the player to move last": with_the_player_last,
    "numbers above tabs": lambda cells: drawn(cells, "\t", around="1\t2\t3\n{}"),
    "quoted rows in YAML": lambda cells: drawn(cells, "", '- "{}"'),
    "spaced rows in a list": lambda cells: drawn(cells, " ", between="; ", around="[{}]"),
}


@pytest.fixture
def no_legality_check(monkeypatch):
    """Skip the check, which makes a misread look like a refusal if the wrong board is illegal."""
    monkeypatch.setattr("misere_ttt.legal_board", lambda board: board)


@pytest.mark.usefixtures("no_legality_check")
@cases("layout", DOUBTFUL_LAYOUTS)
def test_a_doubtful_layout_never_gives_another_board(layout):
    for board in PATTERNS:
        text = DOUBTFUL_LAYOUTS[layout](written(board, " "))
        with suppress(ValueError):
            assert read_board(text) == board, text


@pytest.fixture
def board_in(monkeypatch):
    """The board that the command reads in its arguments, without solving it."""
    monkeypatch.setattr("misere_ttt.report", lambda board, *_: board)
    return misere_ttt.respond


@pytest.mark.usefixtures("no_legality_check")
@cases(
    ("layout", "blank"),
    [(layout, " ") for layout in DOUBTFUL_LAYOUTS]
    + [(layout, "") for layout in ["short rules", "Markdown", "numbers above a CSV"]],
)
def test_a_doubtful_layout_never_gives_another_board_when_its_lines_are_arguments(
    layout, blank, board_in
):
    for board in PATTERNS:
        lines = DOUBTFUL_LAYOUTS[layout](written(board, blank)).splitlines()
        with suppress(ValueError):
            assert board_in(lines) == board, lines


def test_column_numbers_above_pasted_cells_with_a_blank_row_are_refused(board_in):
    for board in PATTERNS:
        if "---" in threes(board):
            text = drawn(written(board, ""), "\t", around="1\t2\t3\n{}")
            for arguments in [text], text.splitlines():
                with pytest.raises(ValueError, match="columns"):
                    board_in(arguments)


@cases("bullet", ["- ", "-   "])
def test_a_yaml_list_with_a_quoted_row_is_refused(bullet, board_in):
    for board in PATTERNS:
        rows = threes(board.replace("-", " "))
        lines = [bullet + (row if row == row.strip() else f"'{row}'") for row in rows]
        if "'" in "".join(lines):
            for arguments in ["\n".join(lines)], lines:
                with pytest.raises(ValueError, match="bullet"):
                    board_in(arguments)


@cases("separator", ",;")
def test_one_line_with_blanks_may_be_cut_into_three_arguments(separator, board_in):
    for board in PATTERNS:
        arguments = drawn(written(board, " "), separator, between=f"{separator}\n").split("\n")
        assert board_in(arguments) == board, arguments


@cases("between", ["/", " / ", "\n"])
@cases(("gap", "empty"), [("", "."), (" ", "-"), (", ", ""), ("|", " ")])
def test_a_text_that_marks_its_rows_may_be_cut_into_arguments_anywhere(
    gap, empty, between, board_in
):
    rng = random.Random(0)
    for board in PATTERNS:
        text = drawn(written(board, empty), gap, between=between)
        cuts = sorted(rng.sample(range(1, len(text)), rng.randint(1, 3)))
        arguments = [text[start:end] for start, end in zip([0, *cuts], [*cuts, None])]
        assert board_in(arguments) == board, arguments


@cases("separator", ",;|")
def test_a_spare_separator_may_come_before_the_first_cell(separator):
    for board in PATTERNS:
        assert read_board(separator + separator.join(board)) == board


def test_one_outer_bar_may_be_left_off_a_grid():
    for board, bar in zip(PATTERNS, itertools.cycle([0, 6, 8, 14, 16, 22])):
        text = drawn(list(board), "|", "|{}|")
        assert read_board(text[:bar] + text[bar + 1 :]) == board, (text, bar)


@cases("row", ["{}", "|{}|"])
def test_a_markdown_table_is_not_misread_when_its_rows_are_arguments(row):
    rows = [row.format(cells) for cells in ["X|O|X", "-|-|-", "O|X|O", " | | "]]
    assert "blank" in refusal(call(*rows))


@cases(
    "arguments",
    [
        ["xxo------"],
        ["XXO..._-_"],
        ["xxo/.../..."],
        ["/XXO/---/---/"],
        ["XXO", "---", "---"],
        list("XXO------"),
        ["X,X,O,-,-,-,-,-,-"],
        ["|X|X|O|\r\n|.|.|.|\r\n\r\n|.|.|.|\r\n"],
        ["\tXXO\u00a0------ "],
        ["--", "XXO------"],
        ["1", "1", "-1", *"000000"],
        ["X|X|O", " | | ", " | | "],
        ["X,X,O", ",,", ",,"],
        ["\ufeffX, X, O, ", " , , , ", " , , "],
        ["\ufeffX\tX\tO", "\t\t", "\t\t"],
        ["\t\tXXO\n\t\t-----\n\t\t...\n\t\t-----\n\t\t..."],
        ["XX,O,-", "-,-,-", "-,-,"],
        ["|X|X|", "O|-|-", "-|-|--"],
        ["[1, 1, -1" + ", None" * 6 + "]"],
        ["x,", "x,", "o,", *["b,"] * 5, "b"],
        ["X,", "X,", "O,", *[","] * 5],
        ["'XXO", "---", "---'"],
        ["XXO", "------"],
        ["XXO ---", "---"],
        ["XXO / -", "-- / ---"],
        ["X, X, O/", "-, -, -", "-, -, -"],
        ["X|X|O/", "-----", " | | /", "-----", " | | "],
        ["X,X,O/", "-,-,-", "-,-,/"],
        ["X /", "X /", *"O------"],
        ["X X O", "- - -", "- - -"],
        ["|X|", "X|O|", "|-|-|-|", "|-|-|-|"],
        ["X,,XO------"],
        [",X,X,O,-,-,-,-,-,-"],
        ["X||X||O", "-||-||-", "-||-||-"],
        ["X|X|O|\n-|-|-\n-|-|-"],
        ["|X|X|O| | | | | | |"],
        ["XXO/456/789"],
        *([f"X{bar}X{bar}O\n {bar} {bar} \n {bar} {bar} "] for bar in "\u2502\u2503\u2551"),
        ["X|X|O\n_____\n | | \n_____\n | | "],
        ["X,X,O\n\n,,\n \n,,"],
        ["X,X,O,,,,", ",,"],
        ["XXO||...|..."],
        ["\t|X|X|O|", "\t||||", "\t||||"],
        ["X,X,O,-,-,-,-,-,-]"],
        ["'XXO'\n-----\n'   '\n-----\n'   '"],
        ['["XXO", "---", "   "]'],
        ["[' X ', ' X ', ' O '" + ", None" * 6 + "]"],
        ["'" + json.dumps(list("XXO      ")) + "'"],
        ["[['X' 'X' 'O']\n [' ' ' ' ' ']\n [' ' ' ' ' ']]"],
        pytest.param(["XXO------".ljust(SIZE_LIMIT)], id="exactly the size limit"),
    ],
)
def test_a_board_may_be_typed_in_many_ways(arguments):
    assert call(*arguments) == printed("O in cell 4 will result in a draw")


@cases(
    "text",
    [
        "1 0 1 -1 1 0 -1 0 0",
        "1\t0\t1\n-1\t1\t0\n-1\t0\t0\n",
        "1E+00 0E+00 1.000000000000000000e+00 -1.00E+00 1 0 -1 0 0",
        "1;0;1;-1;1;0;-1;0;0;",
        "[[1, 0, 1], [-1, 1, 0], [-1, 0, 0]]",
        "{{1, 0, 1}, {-1, 1, 0}, {-1, 0, 0}};",
        "[1, 0, 1, -1,\n 1, 0, -1, 0, 0]",
        "1 0 1 -1\n1 0 -1 0 0",
        "1.0 0.0 1.0 -1.0\n1.0 0.0 -1.0 0.0 0.0",
        "1,0,1\n,,\n-1,1,0\n-1,0,0",
        '"1,0,1"\n"-1,1,0"\n"-1,0,0"',
        '"1","0","1",""\n"-1","1","0",""\n"-1","0","0",""',
        "[ 1.  0.  1. -1.  1.  0. -1. -0.  0.]",
        '"1","0","1"\r\n"-1","1","0"\r\n"-1","0","0"\r\n',
        "+1 0.0 1.00 \u22121 +1.0 +0 -1.0 0 0",
        "\ufeff1\r\n0\r\n1\r\n\r\n-1\r\n1\r\n0\r\n-1\r\n0\r\n0\r\n\r\n",
        pytest.param("1 0 1 -1 1 0 -1 0 0".ljust(SIZE_LIMIT), id="exactly 64 KiB"),
    ],
)
def test_integers_may_be_saved_in_many_ways(text):
    assert read_board(text) == "X-XOX-O--"
    assert call("--evaluate", stdin=text) == printed(1)


@cases(
    ("text", "board"),
    [
        (",X,O,X\n,X,O,O\n,O,X,X", "XOXXOOOXX"),
        ("X,-,O,,X,X,O,O,X,O", "X-OXXOOXO"),
        ("1 2 3\n \nX O X\nO X O", "---XOXOXO"),
        ("\t\t1 2 3\n\t\tX O X\n\t\tO X O\n\t\t", "---XOXOXO"),
        ("X,O,X,,\nX,O,O\n,,\nO,X,X", "XOXXOOOXX"),
        ("X,O,X\n,,\nX,O,O\nO,X,X", "XOXXOOOXX"),
        ("X\tO\tX\n\t\t\nX\tO\tO\nO\tX\tX", "XOXXOOOXX"),
        ("\t\t'X' '' 'O'\n\t\t'' 'X' ''\n\t\t'' '' 'O'", "X-O-X---O"),
        ("X\t \tO\n\tX\t\n\t\tO", "X-O-X---O"),
        ("- 'X' 'O'\n- - -\n- - -", "-XO------"),
    ],
)
def test_a_board_that_is_only_like_a_doubtful_one_is_read(text, board):
    assert read_board(text) == board


@cases(("kind", "notation"), [(list, "XO "), (tuple, ("x", "o", None)), (tuple, (1, -1, 0))])
def test_a_board_may_be_a_flat_or_nested_sequence(kind, notation):
    for board in PATTERNS:
        cells = kind(notation["XO-".index(mark)] for mark in board)
        assert read_board(cells) == read_board(kind(threes(cells))) == board


class Int64:
    """Like an integer of numpy 2: equal to a number, but no int, and not shown as one."""

    def __init__(self, number):
        self.number = number

    def __eq__(self, other):
        return self.number == other

    def __repr__(self):
        return f"np.int64({self.number})"


class Str(str):
    def __repr__(self):
        return f"np.str_('{self}')"


class Piece:
    def __init__(self, mark):
        self.mark = mark

    def __repr__(self):
        return self.mark


@cases(("kind", "values"), [(Int64, (1, -1, 0)), (float, (1, -1, 0)), (Str, "XO "), (Piece, "XO-")])
def test_cells_are_taken_by_value(kind, values):
    cells = [kind(values["XO-".index(mark)]) for mark in "X-XOX-O--"]
    assert read_board(cells) == read_board(threes(cells)) == "X-XOX-O--"


@cases("error", [TypeError, ValueError, RuntimeError])
def test_an_item_that_will_not_compare_is_no_cell(error):
    item = mock.MagicMock(**{"__eq__.side_effect": error})
    with pytest.raises(ValueError, match="MagicMock"):
        read_board([item] * 9)


def test_a_signalling_nan_is_no_cell():
    with pytest.raises(ValueError, match="sNaN"):
        evaluate([Decimal("sNaN"), *[0] * 8])


@cases("position", [[[9] * 20000] * 60, ["X" * 60000] * 5000], ids=["long rows", "long strings"])
def test_a_long_list_is_read_no_further_than_the_size_limit(position, monkeypatch):
    item_text, read = misere_ttt.item_text, io.StringIO()

    def measured(item):
        text = item_text(item)
        assert read.tell() <= SIZE_LIMIT
        read.write(text)
        return text

    monkeypatch.setattr("misere_ttt.item_text", measured)
    with pytest.raises(ValueError, match="64 KiB"):
        evaluate(position)


def test_a_list_may_number_its_empty_cells():
    assert read_board([*range(1, 10)]) == "---------"


def test_a_list_without_end_raises_value_error():
    endless, deep, wide = list("XXO------"), list("XXO------"), list("XXO------")
    endless.append(endless)
    for _ in range(5000):
        deep = [deep]
    for _ in range(20):
        wide = [wide] * 9
    for position, cause in (endless, "itself"), (deep, "deep"), (wide, "64 KiB"):
        with pytest.raises(ValueError, match=cause):
            rank_moves(position)
