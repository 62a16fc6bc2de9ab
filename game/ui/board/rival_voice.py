"""What the rival says on a board."""

from game.board.records.turns import BoardRecord, Turn
from game.board.rival import Profiling
from game.core.records.claims import Claim, Remembered, Total, played
from game.ui.fight.variety import varied

MOVES = {"still": "stand still", "closer": "close in", "away": "back away", "around": "circle"}
_RECENT = 4  # Turns.
_OPENINGS = ("At last. Do move. Every step tells me something.", "Come in. I have been reading up.")
_LINES = {
    "right": (
        "Just where I said you would be.",
        "I read you. It was a short book.",
        "There you are. Did that sting?",
    ),
    "wrong": (
        "You fooled me. How very rude.",
        "Ow. You were meant to be over there.",
        "Oh, well done. I had you elsewhere.",
    ),
}
_SURE = ("Ah. There is the pattern.", "I know this dance.", "I have seen enough. Shall we?")
_WATCHING = ("Go on. I am only watching.", "Everyone has a habit. I can wait.", "Hm. Once more?")


def rivals_line(record: BoardRecord, greeting: Claim) -> Claim:
    """Her greeting, and then what came of her last guess."""
    if not record.turns:
        return greeting or Claim(varied(_OPENINGS, record))
    if record.over:
        return Claim("Well. That was not in my notes." if record.won else "As I expected.")
    guesses, turn = [_guessed(each) for each in record.turns], len(record.turns)
    if last := guesses[-1]:
        words = varied(_LINES[last], record, guesses.count(last))
        return Claim(words, Total(f"guessed {last}", {turn: 1}))
    is_sure = record.frame.rival and record.frame.rival.movement
    return Claim(varied(_SURE if is_sure else _WATCHING, record, turn))


def rivals_guess(record: BoardRecord, turn: int) -> Claim:
    """With what it rests on: moves in this fight, or else a class from the duels."""
    frame = record.frames[turn - 1]
    if not (frame.rival and (movement := frame.rival.movement)):
        return Claim("I cannot tell. Yet.")
    seen = played(record, [movement], range(turn - _RECENT, turn), field="movement")
    words = MOVES.get(movement, movement)
    if seen.turns:
        return Claim(f"You will {words}, as on {seen.count} recent turns.", seen)
    if counts := frame.rival.from_duels:
        style = max(counts, key=counts.__getitem__)
        known = Remembered(style, "duels", counts[style])
        return Claim(
            f"You made {known.move} moves in our duels, so I guess you will {words}.", known
        )
    return Claim(f"My guess is: {words}.")


def advice(rival: Profiling) -> tuple[str, str]:
    """To the player: what to do about her, and the rule behind that."""
    if rival.movement:
        return f"Fool her: do not {MOVES[rival.movement]}.", (
            f"End your move on a tile that she has marked and you are hexed, and a {rival.style} "
            "attack is parried. Anywhere else, the hex rebounds on her."
        )
    rule = "Once she is sure of a habit, break it, and her hex rebounds on her."
    if rival.habit:
        return f"Bait her: {MOVES[rival.habit]} again.", rule
    return "Bait her: keep moving one way.", rule


def _guessed(turn: Turn) -> str | None:
    """Right or wrong, if she made a guess."""
    return next((event.name for event in turn.events if event.kind == "guessed"), None)
