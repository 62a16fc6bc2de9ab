"""Algorithm 1's PQ: a binary max-heap of state numbers in which each state knows its place."""

from ..compiling import jitable
from ..records import Table
from .experience import NONE, Size, Slots, State


@jitable
def promote(queue: Slots, size: Size, states: Table[State], number: int, priority: float) -> None:
    """Queue a state at a priority above its present one, which is 0 outside the queue."""
    place = states[number].queue_place
    if place == NONE:
        place = size.queued
        size.queued += 1
    while place > 0 and states[queue[(place - 1) // 2]].priority < priority:
        queue[place] = queue[(place - 1) // 2]
        states[queue[place]].queue_place = place
        place = (place - 1) // 2
    queue[place] = number
    states[number].queue_place, states[number].priority = place, priority


@jitable
def pop(queue: Slots, size: Size, states: Table[State]) -> int:
    top = queue[0]
    size.queued -= 1
    last, place = queue[size.queued], 0
    while 2 * place + 1 < size.queued:
        child = 2 * place + 1
        sibling = min(child + 1, size.queued - 1)
        if states[queue[sibling]].priority > states[queue[child]].priority:
            child = sibling
        if states[queue[child]].priority <= states[last].priority:
            break
        queue[place] = queue[child]
        states[queue[place]].queue_place = place
        place = child
    queue[place] = last
    states[last].queue_place = place
    states[top].queue_place, states[top].priority = NONE, 0.0
    return top
