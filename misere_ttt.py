#!/usr/bin/env python3
"""Solve misere tic-tac-toe, where whoever makes three in a row loses, by minimax.

    $ python3 misere_ttt.py XXO------
    O in cell 4 will result in a draw

With --evaluate it prints the value of an ordinary tic-tac-toe position instead.
Each of these words has one meaning throughout:

    cell     1 to 9, row by row
    board    a string of nine X, O or - (empty), one for each cell
    player   X, who moves first and maximises, or O, who minimises
    outcome  win, draw or loss, for the player who moves
    value    +1 if X wins, 0 for a draw, -1 if O wins
    score    the value times one plus the cells still empty when the game ends

So each player prefers: win now, win later, draw, lose later, lose now. And a score
depends on the board alone, never on where the search began.
"""

from __future__ import annotations

import argparse
import gc
import re
import sys
import time
from collections import namedtuple
from functools import cache, partial

TYPE_CHECKING = False  # importing typing takes about as long as solving the game
if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Iterable, Iterator
    from typing import NoReturn

    Search = Callable[..., int]  # from a board to its score
    Wrapper = Callable[[Search], Search]
    Keys = Callable[[str], Iterable[str]]

__all__ = ["best_move", "evaluate", "rank_moves"]

# ---- Rules ----

CELLS = range(1, 10)
EMPTY = "-"
SIGN = {"X": +1, "O": -1}

# Rows, columns and diagonals, as indexes into a board: each is its cell minus one.
LINES = (0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)
CENTRE, CORNERS, EDGES = (5,), (1, 3, 7, 9), (2, 4, 6, 8)  # on four, three and two lines

# line_worth is what three in a row brings the player who makes it. good_order puts the
# likeliest best moves first: cells on many lines if lines win, on few if they lose.
Rules = namedtuple("Rules", "name line_worth good_order")
RULES = {
    "misere": Rules("misere", line_worth=-1, good_order=EDGES + CORNERS + CENTRE),
    "normal": Rules("normal", line_worth=+1, good_order=CENTRE + CORNERS + EDGES),
}


def player_to_move(board: str) -> str:
    return "X" if board.count(EMPTY) % 2 else "O"  # X starts, with nine cells empty


def empty_cells(board: str, order: Iterable[int] = CELLS) -> list[int]:
    return [cell for cell in order if board[cell - 1] == EMPTY]


def play(board: str, cell: int) -> str:
    return board[: cell - 1] + player_to_move(board) + board[cell:]


def line_maker(board: str) -> str | None:
    """The player who has three in a row, if either has."""
    for a, b, c in LINES:
        if board[a] == board[b] == board[c] != EMPTY:
            return board[a]
    return None


def is_over(board: str) -> bool:
    return EMPTY not in board or line_maker(board) is not None


def final_score(board: str, rules: Rules) -> int:
    """The score of a finished board: the sooner the game ended, the further from 0."""
    maker = line_maker(board)
    value = SIGN[maker] * rules.line_worth if maker else 0
    return value * (1 + board.count(EMPTY))


# ---- Minimax ----


def minimax_search(rules: Rules, wrap: Wrapper) -> Search:
    """Plain minimax for these rules. wrap may count its calls or remember their scores."""

    @wrap
    def minimax(board: str) -> int:
        """The board's score when both players play perfectly."""
        if is_over(board):
            return final_score(board, rules)
        scores = [minimax(play(board, cell)) for cell in empty_cells(board)]
        return max(scores) if player_to_move(board) == "X" else min(scores)

    return minimax


# "Everybody knows that tic-tac-toe is a draw with perfect play. Does this program prove it?"
#
# Yes, by exhaustion. A finished board's score is right by the rules, and a board's score is
# right if those one move on are, so by induction every score is. Under normal rules the
# empty board scores 0 after all 255,168 possible games: X can avoid losing whatever O does,
# and so can O whatever X does. The proof rests on the functions above stating the rules
# truly, and on Python and the machine running them faithfully; it is not formally verified.
#
# The faster searches assume more. A table assumes that a score depends on the board alone;
# symmetry, that turning or mirroring a board keeps its lines; pruning, that a move already
# refuted cannot change the result. `--search plain` assumes none of it and plays every game.

# ---- Faster searches ----

UNBOUNDED = 10  # beyond every score


def symmetries(board: str) -> tuple[str, ...]:
    """The board's eight rotations and reflections, which all have its score."""
    flipped = board[6:9] + board[3:6] + board[0:3]  # the rows in reverse order
    crossed = board[0::3] + board[1::3] + board[2::3]  # the columns as rows
    turned = board[6::-3] + board[7::-3] + board[8::-3]  # a quarter turn clockwise
    # Reading a board backwards adds a half turn.
    return board, flipped, crossed, turned, board[::-1], flipped[::-1], crossed[::-1], turned[::-1]


def with_table(search: Search, keys: Keys = lambda board: [board]) -> Search:
    """Minimax that solves a board once, and files its score under each of keys(board).

    The table holds scores, never moves: a mirrored board has the same score but other cells.
    """
    table: dict[str, int] = {}

    def look_up(board: str) -> int:
        if board not in table:
            score = search(board)
            for key in keys(board):
                table[key] = score
        return table[board]

    return look_up


def alphabeta_search(rules: Rules, order: Iterable[int], wrap: Wrapper) -> Search:
    """Minimax that skips moves which cannot matter, trying cells in the given order.

    X is already sure of alpha elsewhere, and O of beta. A result between the two is exact;
    one at or below alpha is only an upper bound, and one at or above beta a lower bound.
    """

    @wrap
    def alphabeta(board: str, alpha: int = -UNBOUNDED, beta: int = UNBOUNDED) -> int:
        if is_over(board):
            return final_score(board, rules)
        maximising, scores = player_to_move(board) == "X", []
        for cell in empty_cells(board, order):
            scores.append(alphabeta(play(board, cell), alpha, beta))
            if maximising:
                alpha = max(alpha, scores[-1])
            else:
                beta = min(beta, scores[-1])
            if alpha >= beta:
                break  # the opponent will not let the game come here
        return max(scores) if maximising else min(scores)

    return alphabeta


def with_bounds_table(search: Search, keys: Keys) -> Search:
    """Alpha-beta with a table, which must hold bounds since not every result is exact."""
    table: dict[str, tuple[int, int]] = {}

    def look_up(board: str, alpha: int = -UNBOUNDED, beta: int = UNBOUNDED) -> int:
        low, high = table.get(board, (-UNBOUNDED, UNBOUNDED))
        if low == high or low >= beta:
            return low
        if high <= alpha:
            return high
        alpha, beta = max(alpha, low), min(beta, high)
        score = search(board, alpha, beta)
        if score > alpha:
            low = score
        if score < beta:
            high = score
        for key in keys(board):
            table[key] = low, high
        return score

    return look_up


def searches(rules: Rules, watch: Wrapper = lambda search: search) -> dict[str, Search]:
    """Every search by name. watch wraps every visit, table hits included.

    Each table starts empty and serves one search, so scores never cross between rules.
    """
    order = rules.good_order
    return {
        "plain": minimax_search(rules, watch),
        "table": minimax_search(rules, lambda search: watch(with_table(search))),
        "symmetric": minimax_search(rules, lambda search: watch(with_table(search, symmetries))),
        "alphabeta": alphabeta_search(rules, CELLS, watch),
        "ordered": alphabeta_search(rules, order, watch),
        "reversed": alphabeta_search(rules, order[::-1], watch),
        "combined": alphabeta_search(
            rules, order, lambda search: watch(with_bounds_table(search, symmetries))
        ),
    }


SEARCH_NAMES = tuple(searches(RULES["misere"]))
DEFAULT_SEARCH = "symmetric"


def measure(board: str, rules: Rules, name: str) -> tuple[int, int, float]:
    """The score that a fresh search finds, the positions it visits and the ms it takes."""
    visits = 0

    def count(search: Search) -> Search:
        def visit(board: str, *window: int) -> int:
            nonlocal visits
            visits += 1
            return search(board, *window)

        return visit

    search = searches(rules, count)[name]
    start = time.perf_counter()
    score = search(board)
    return score, visits, 1000 * (time.perf_counter() - start)


# ---- Answers ----

# moves counts both players' moves to the end of the game, this one included.
Move = namedtuple("Move", "player cell outcome moves score")
OUTCOMES = {+1: "win", 0: "draw", -1: "loss"}


def value_of(score: int) -> int:
    return (score > 0) - (score < 0)


def judge_move(board: str, cell: int, search: Search) -> Move:
    """Read a move's outcome and the length of the game off its score."""
    player = player_to_move(board)
    score = search(play(board, cell))  # no window: a cut-off move could seem to tie with the best
    outcome = OUTCOMES[value_of(score) * SIGN[player]]
    empty_at_end = abs(score) - 1 if score else 0  # a draw fills the board
    return Move(player, cell, outcome, board.count(EMPTY) - empty_at_end, score)


def moves_best_first(board: str, search: Search) -> list[Move]:
    """Every legal move, best first; among equals, the lowest cell first."""
    if is_over(board):
        return []
    moves = [judge_move(board, cell, search) for cell in empty_cells(board)]
    return sorted(moves, key=lambda move: (-SIGN[move.player] * move.score, move.cell))


def best_play(board: str, search: Search) -> list[Move]:
    """The rest of the game when each player always makes the first ranked move."""
    if is_over(board):
        return []
    move = moves_best_first(board, search)[0]
    return [move, *best_play(play(board, move.cell), search)]


@cache
def default_search(rules: str) -> Search:
    """One table for each rule set, kept between calls: an answer key asks about every board."""
    return searches(parse_rules(rules))[DEFAULT_SEARCH]


def rank_moves(board: str, rules: str = "misere") -> list[Move]:
    """Every legal move, best first; none on a finished board. ValueError on a bad board."""
    return moves_best_first(parse_board(board), default_search(rules))


def best_move(board: str, rules: str = "misere") -> Move:
    """The first of rank_moves. ValueError on a bad or finished board."""
    moves = rank_moves(board, rules)
    if not moves:
        raise ValueError(game_over_line(parse_board(board), parse_rules(rules)))
    return moves[0]


def evaluate(board: str, rules: str = "normal") -> int:
    """The value for X under perfect play: 1, 0 or -1. ValueError on a bad board."""
    return value_of(default_search(rules)(parse_board(board)))


# ---- Reading input ----

BOARD_COMMAND = "python3 misere_ttt.py XXO------"
PIPE_COMMAND = r"printf '%s\n' 1 0 1 -1 1 0 -1 0 0 | python3 misere_ttt.py --evaluate"
BOARD_FORM = "write X, O or - (empty) for each of the 9 cells, as in XXO------"
INTEGER_FORM = "write 1 (X), -1 (O) or 0 (empty) for each of the 9 cells"
MAX_BYTES = 64 * 1024
MAX_ARGUMENTS = 100  # argparse takes quadratic time over them


def inert(text: str, limit: int = 20) -> str:
    """Text that is safe to echo: printable ASCII, cut short."""
    return text[:limit].encode("unicode_escape").decode() + ("..." if text[limit:] else "")


def without_separators(text: str) -> str:
    return re.sub(r"[\s/|,]", "", text)


def foreign_characters(text: str) -> list[str]:
    """The characters that have no place in a board."""
    return [char for char in without_separators(text) if char not in "XOxo-._"]


def integer_words(text: str) -> list[str]:
    return re.findall(r'[^\s,;"\[\]]+', text.replace("\u2212", "-"))  # the Unicode minus


def mark_of(word: str) -> str | None:
    """The mark that 1, -1 or 0 stands for, also when spelled like +1, 1.0 or 1.00E+00."""
    if not re.fullmatch(r"[+-]?[01](\.0*)?([eE]\+0+)?", word):
        return None
    return {1: "X", -1: "O", 0: EMPTY}[int(float(word))]


def not_a_cell(word: str, form: str) -> ValueError:
    """The refusal of a foreign word, with its cause where that is hard to see."""
    cause = "is not a cell"
    if word == "0":
        cause = "is ambiguous in a board, since people use it for both O and empty"
    elif "\u2010" <= word[0] <= "\u2015":
        cause = "has a long dash, which editors make out of - and --"
    return ValueError(f"'{inert(word)}' {cause}; {form}")


def legal_board(board: str, form: str) -> str:
    """The board itself, if a real game can reach it. form tells how to write a cell."""
    if len(board) != len(CELLS):
        raise ValueError(f"expected 9 cells but found {len(board)}; {form}")
    xs, os = board.count("X"), board.count("O")
    if xs - os not in (0, 1):
        raise ValueError(
            f"the board has {xs} X and {os} O; X moves first, so give as many X as O, or one more"
        )
    if line_maker(board.replace("O", EMPTY)) and line_maker(board.replace("X", EMPTY)):
        raise ValueError("both players have three in a row; stop at the first, which ends the game")
    maker = line_maker(board)
    if maker == player_to_move(board):
        raise ValueError(f"play went on after {maker}'s line ended the game; undo the last move")
    return board


def parse_board(text: str) -> str:
    """The legal board that text such as XXO------ or xxo/.../... describes."""
    if not text.strip():
        raise ValueError(f"no board given; try\n  {BOARD_COMMAND}\nor\n  {PIPE_COMMAND}")
    if len(text) > MAX_BYTES:
        raise ValueError(f"the board is over 64 KiB; {BOARD_FORM}")
    words = integer_words(text)
    if len(words) > 1 and all(map(mark_of, words)):
        raise ValueError(f"integers are not a board; pipe them to --evaluate:\n  {PIPE_COMMAND}")
    if foreign := foreign_characters(text):
        raise not_a_cell(foreign[0], BOARD_FORM)
    # A drawn grid, with spaces for empty cells and --- between rows, can add up to nine cells.
    rows = [without_separators(row) for row in text.replace("/", "\n").splitlines()]
    if len({len(row) for row in rows if row}) > 1:
        raise ValueError(f"the rows are not equally long (a space is not a cell); {BOARD_FORM}")
    return legal_board(re.sub("[._]", EMPTY, "".join(rows).upper()), BOARD_FORM)


def parse_integers(data: bytes) -> str:
    """The legal board that nine integers describe."""
    if len(data) > MAX_BYTES:
        raise ValueError("the input is over 64 KiB; give just the 9 integers of one position")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError("the input is not UTF-8 text; save it as UTF-8") from None
    if without_separators(text) and not foreign_characters(text):
        raise ValueError(f"--evaluate reads integers; a board is an argument:\n  {BOARD_COMMAND}")
    board = ""
    for word in integer_words(text):
        if not (mark := mark_of(word)):
            raise not_a_cell(word, INTEGER_FORM)
        board += mark
    return legal_board(board, INTEGER_FORM)


def known_name(name: str, kind: str, names: Collection[str]) -> str:
    if str(name) not in names:  # str: older argparse reads --rules=-- as a list
        raise ValueError(f"unknown {kind} '{inert(str(name))}'; choose from {', '.join(names)}")
    return name


def parse_rules(name: str) -> Rules:
    return RULES[known_name(name, "rules", RULES)]


def mistyped_options(words: list[str]) -> list[str]:
    """The words meant as options, like -e or --evalute, unlike -X-O or --Q------."""
    text = "".join(words)
    if len(text) == len(CELLS) and len(foreign_characters(text)) == 1:
        return []  # a board with one slip, whatever its shape
    shape = r"--?[A-Za-z]\w*(-\w+)*(=.*)?"
    return [word for word in words if foreign_characters(word) and re.fullmatch(shape, word)]


# ---- Writing output ----


def game_over_line(board: str, rules: Rules) -> str:
    maker = line_maker(board)
    if not maker:
        return "The game is over: it is a draw"
    winner = "X" if final_score(board, rules) > 0 else "O"
    return f"The game is over: {maker} made three in a row, so {winner} wins"


def best_move_line(board: str, rules: Rules, search: Search) -> str:
    if is_over(board):
        return game_over_line(board, rules)
    move = moves_best_first(board, search)[0]
    return f"{move.player} in cell {move.cell} will result in a {move.outcome}"


def grid(board: str) -> list[str]:
    """The board's three rows, with each empty cell shown by its number."""
    marks = [str(cell) if mark == EMPTY else mark for cell, mark in zip(CELLS, board)]
    return [" " + " | ".join(marks[start : start + 3]) for start in (0, 3, 6)]


def explanation(board: str, rules: Rules, search: Search) -> Iterator[str]:
    """The board, every move from best to worst, and the line of best play."""
    yield from grid(board)
    if is_over(board):
        return
    player = player_to_move(board)
    yield ""
    yield f"Under {rules.name} rules, {player} to move: outcome is for {player}, score is for X."
    yield "cell  outcome  moves  score"
    for move in moves_best_first(board, search):
        score = f"{move.score:+}" if move.score else "0"
        yield f"{move.cell:4}  {move.outcome:7} {move.moves:6} {score:>6}"
    yield ""
    yield "Best play: " + " ".join(f"{move.player}{move.cell}" for move in best_play(board, search))


def comparison(board: str, rules: Rules) -> Iterator[str]:
    """A row for each search. Its saving is how many times fewer positions than plain it visits."""
    yield "search     value  positions       ms   saving"
    visits = {}
    for name in SEARCH_NAMES:
        score, visits[name], ms = measure(board, rules, name)
        saving = visits["plain"] / visits[name]
        yield f"{name:9} {value_of(score):6} {visits[name]:10,} {ms:8.1f} {saving:7.1f}x"


def report(board: str, rules: Rules, search: Search, options: argparse.Namespace) -> Iterator[str]:
    """The lines to print, each as soon as it is known."""
    yield str(value_of(search(board))) if options.evaluate else best_move_line(board, rules, search)
    if options.explain:
        yield ""
        yield from explanation(board, rules, search)
    if options.compare:
        yield ""
        yield from comparison(board, rules)


# ---- Main ----

# Written out, because argparse knows nothing of BOARD.
HELP = f"""\
usage: misere_ttt.py [options] BOARD
       misere_ttt.py [options] --evaluate < FILE

Solve misere tic-tac-toe, where whoever makes three in a row loses.

   1 | 2 | 3     BOARD is these nine cells in order: X, O or - for empty.
   4 | 5 | 6     --evaluate reads them as integers: 1 (X), -1 (O) or 0.
   7 | 8 | 9     X moves first.

  --evaluate     print the value for X: 1 (win), 0 (draw) or -1 (loss)
  --rules NAME   misere (the default for a BOARD), or normal, where three
                 in a row wins (the default for --evaluate)
  --explain      also show every move, best first, and the line of best play
  --search NAME  one of these, which all answer alike (default: {DEFAULT_SEARCH}):
                 {" ".join(SEARCH_NAMES)}
  --compare      also count and time every search on this position
  -h, --help     show this help

examples:
  {BOARD_COMMAND}
  {PIPE_COMMAND}"""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Refuse as all other input is refused; argparse echoes what was typed raw."""
        raise ValueError(f"{inert(message, limit=70)}; see --help")


def parse_arguments(arguments: list[str]) -> tuple[argparse.Namespace, list[str]]:
    """The options, and the other words in the order typed."""
    if len(arguments) > MAX_ARGUMENTS:
        raise ValueError(f"more than {MAX_ARGUMENTS} arguments; give one board at a time")
    # No positional is declared: argparse would refuse or reorder boards that start with a dash.
    # The fixed width spares it a slow import of shutil, to measure the terminal.
    formatter = partial(argparse.HelpFormatter, width=80)
    parser = Parser(add_help=False, allow_abbrev=False, formatter_class=formatter)
    parser.add_argument("-h", "--help", action="store_true")
    parser.add_argument("--evaluate", action="store_true")
    parser.add_argument("--rules")
    parser.add_argument("--explain", action="store_true")
    parser.add_argument("--search", default=DEFAULT_SEARCH)
    parser.add_argument("--compare", action="store_true")
    options, words = parser.parse_known_args([word for word in arguments if word != "--"])
    if unknown := mistyped_options(words):
        raise ValueError(f"unknown option '{inert(unknown[0])}'; see --help")
    if options.rules is None:
        options.rules = "normal" if options.evaluate else "misere"
    return options, words


def tell_user(message: str) -> None:
    if sys.stderr:  # were it closed, print would fall back on standard output
        print(message, file=sys.stderr)


def read_integers(words: list[str]) -> str:
    """The board that --evaluate is given on standard input."""
    mend = f"pipe in the 9 integers:\n  {PIPE_COMMAND}"
    if words:
        raise ValueError(f"--evaluate takes no board or integers as arguments; {mend}")
    if not sys.stdin:
        raise ValueError(f"standard input is closed; {mend}")
    if sys.stdin.isatty():
        end_key = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        tell_user(f"Type 9 integers: 1 (X), -1 (O) or 0 (empty). End with {end_key} on a new line.")
    try:
        data = sys.stdin.buffer.read(MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(f"cannot read standard input ({error.strerror}); {mend}") from None
    return parse_integers(data or b"")  # None from a non-blocking stream with nothing in it


def respond(arguments: list[str]) -> Iterable[str]:
    """The lines to print. All input is checked first, so a refusal prints none."""
    options, words = parse_arguments(arguments)
    if options.help:
        return [HELP]
    rules = parse_rules(options.rules)
    search = searches(rules)[known_name(options.search, "search", SEARCH_NAMES)]
    board = read_integers(words) if options.evaluate else parse_board(" ".join(words))
    return report(board, rules, search, options)


def write(output: Iterable[str]) -> None:
    if not sys.stdout:
        raise OSError("standard output is closed")
    try:
        for line in output:
            print(line, flush=True)
    except OSError:
        sys.stdout.close()  # or Python retries the write as it exits, and complains again
        raise


def main(arguments: list[str]) -> int:
    """Run the command and return its exit code."""
    try:
        write(respond(arguments))
    except ValueError as error:
        tell_user(f"misere_ttt.py: error: {error}")
        return 2
    except KeyboardInterrupt:
        return 130  # what a shell reports for SIGINT
    except BrokenPipeError:
        return 141  # and for SIGPIPE
    except OSError as error:
        tell_user(f"misere_ttt.py: error: cannot write the answer: {error}")
        return 1
    return 0


if __name__ == "__main__":
    gc.freeze()  # spares the exit a sweep through every imported module
    sys.exit(main(sys.argv[1:]))
