"""Algorithm 1's counts, stored sparsely: memory follows the states and transitions seen.

States are any int64 keys, numbered in the order met. An edge counts one transition (s, a, s'),
and the edges into a state form a linked list, which is the predecessor index. Each pair (s, a)
keeps Σ count(s') V(s') up to date, so that its value costs no walk over its successors.
"""

from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Ints
from ..compiling import Kernel, inlined, jitable
from ..records import Table, layout, new_table
from .sparse_rows import SparseRows

Slots: TypeAlias = NDArray[np.int32]
if TYPE_CHECKING:
    Int32: TypeAlias = int
else:
    Int32 = np.int32  # Edges are most of the memory.

END = 0  # The number of the state after every episode. Its value is 0.
NONE = -1


class Size:
    """How much of each table is in use."""

    states: int
    edges: int
    queued: int
    backups: int


class State:
    key: int
    value: float
    first_edge: int  # The head of the list of the edges that lead here.
    priority: float
    queue_place: int


class Pair:
    """A state and an action. Its totals are over all tries."""

    tries: float
    rewards: float
    futures: float  # The values of the states that it led to.
    was_legal: bool


class Edge:
    state: Int32
    action: Int32
    to: Int32
    next_edge: Int32  # The next with the same `to`.
    count: float


class Pairs(Protocol):
    """A table of pairs, by state and action."""

    @property
    def shape(self) -> tuple[int, int]: ...

    @overload
    def __getitem__(self, pair: tuple[int, int], /) -> Pair: ...

    @overload
    def __getitem__(self, states: slice, /) -> "Pairs": ...

    @overload
    def __getitem__(self, field: str, /) -> NDArray[Any]: ...


class Tables(NamedTuple):
    """An `Experience` as kernels see it."""

    size: Table[Size]  # One record.
    states: Table[State]
    pairs: Pairs
    q_values: Floats  # [state, action], as `ai.mdp.sweeping` last worked them out.
    edges: Table[Edge]
    state_slots: Slots  # Open-addressed hash tables of state and edge numbers.
    edge_slots: Slots
    queue: Slots  # The heap of `ai.mdp.priority_queue`.


class Experience:
    def __init__(self, actions: int) -> None:
        self.actions = actions
        empty = np.zeros(0, dtype=np.int32)
        pairs: Any = np.zeros((0, actions), layout(Pair))
        self.tables = Tables(
            new_table(Size, 1),
            new_table(State, 0),
            pairs,
            np.zeros((0, actions)),
            new_table(Edge, 0),
            state_slots=empty,
            edge_slots=empty,
            queue=empty,
        )
        self.reserve(64)
        end = self.tables.states[END]
        end.first_edge = end.queue_place = NONE
        self.tables.size[0].states = 1

    @property
    def state_count(self) -> int:
        return int(self.tables.size["states"][0])

    @property
    def edge_count(self) -> int:
        return int(self.tables.size["edges"][0])

    @property
    def backups(self) -> int:
        return int(self.tables.size["backups"][0])

    @property
    def states(self) -> Table[State]:
        return self.tables.states[: self.state_count]

    @property
    def pairs(self) -> Pairs:
        return self.tables.pairs[: self.state_count]

    @property
    def edges(self) -> Table[Edge]:
        return self.tables.edges[: self.edge_count]

    def reserve(self, steps: int) -> None:
        """Make room for this many more steps, since kernels cannot grow an array."""
        old = self.tables
        if (room := self.state_count + 2 * steps) > len(old.states):
            room = 1 << room.bit_length()
            self.tables = self.tables._replace(
                states=_grown(old.states, room),
                pairs=_grown(old.pairs, room),
                q_values=_grown(old.q_values, room, -np.inf),
                queue=_grown(old.queue, room),
                state_slots=np.full(2 * room, NONE, dtype=np.int32),
            )
            _index_states(self.tables)
        if (room := self.edge_count + steps) > len(old.edges):
            room = 1 << room.bit_length()
            self.tables = self.tables._replace(
                edges=_grown(old.edges, room), edge_slots=np.full(2 * room, NONE, dtype=np.int32)
            )
            _index_edges(self.tables)

    def fade(self, decay: float) -> None:
        """Scale every count, so that what comes next outweighs what came before."""
        for field in ("tries", "rewards", "futures"):
            self.pairs[field][:] *= decay
        self.edges["count"][:] *= decay

    def set_values(self, values: Floats) -> None:
        self.states["value"][:] = values
        self.states["value"][END] = 0
        _total_futures(self.tables)

    def mean_rewards(self) -> Floats:
        """[state, action], with −inf for an untried action."""
        totals, tries = self.pairs["rewards"], self.pairs["tries"]
        return np.divide(totals, tries, out=np.full(tries.shape, -np.inf), where=tries > 0)

    def totals_by_key(self, discount: float) -> tuple[Ints, Floats, Floats]:
        """The states' keys in order, without END, and each pair's tries and sum of returns."""
        keys, pairs = self.states["key"][END + 1 :], self.pairs[END + 1 :]
        order, returns = np.argsort(keys), pairs["rewards"] + discount * pairs["futures"]
        return keys[order], pairs["tries"][order], returns[order]

    def largest_reward(self) -> float:
        """The greatest size of any pair's mean reward."""
        rewards = self.mean_rewards()
        return float(abs(rewards[rewards > -np.inf]).max(initial=0))

    def model(self, dead_end_value: float = 0.0) -> tuple[SparseRows, Floats]:
        """The transitions and rewards, for the solver.

        Untried actions are absent. A state with no tried action leads to END, and earns
        `dead_end_value`.
        """
        rewards = self.mean_rewards()
        dead_ends = np.flatnonzero(~self.pairs["tries"].any(axis=1))
        rewards[dead_ends, 0] = np.where(dead_ends == END, 0.0, dead_end_value)
        return self._sparse_rows(dead_ends), rewards

    def _sparse_rows(self, dead_ends: Ints) -> SparseRows:
        """A counting sort of the edges by row, with an edge to END for each dead end."""
        (states, actions), edges = self.pairs.shape, self.edges
        lengths = np.bincount(
            edges["state"].astype(np.int64) * actions + edges["action"], minlength=states * actions
        )
        lengths[dead_ends * actions] = 1
        starts = np.append(0, lengths.cumsum()).astype(np.uint32)
        columns, chances = np.full(starts[-1], END, dtype=np.uint32), np.ones(starts[-1])
        _fill_rows(self.tables, starts.copy(), columns, chances)
        return SparseRows(starts, columns, chances, (states * actions, states))


def _grown(array: Any, length: int, blank: float = 0) -> Any:
    larger = np.zeros((length, *array.shape[1:]), array.dtype)
    if blank:
        larger.fill(blank)
    larger[: len(array)] = array
    return larger


@jitable
def _first_slot(key: int, slots: int) -> int:
    spread = int(key) * -0x61C8864680B583EB  # Fibonacci hashing. Only the low 64 bits count.
    return (spread ^ (spread >> 32)) & (slots - 1)


@inlined
def _state_slot(slots: Slots, states: Table[State], key: int) -> int:
    slot = _first_slot(key, len(slots))
    while slots[slot] != NONE and states[slots[slot]].key != key:
        slot = (slot + 1) & (len(slots) - 1)
    return slot


@inlined
def _edge_slot(slots: Slots, edges: Table[Edge], state: int, action: int, to: int) -> int:
    # Any two large primes would do, to keep different edges from sharing a key.
    slot = _first_slot((int(state) * 1021 + int(action)) * 1_000_003 + int(to), len(slots))
    while slots[slot] != NONE:
        edge = edges[slots[slot]]
        if edge.state == state and edge.action == action and edge.to == to:
            break
        slot = (slot + 1) & (len(slots) - 1)
    return slot


@jitable
def number_states(tables: Tables, keys: Ints) -> Ints:
    """The number of each state, adding those not met before."""
    size, states, slots = tables.size[0], tables.states, tables.state_slots
    numbers = np.empty(len(keys), dtype=np.int64)
    for index, key in enumerate(keys):
        slot = _state_slot(slots, states, key)
        if slots[slot] == NONE:
            state = states[size.states]
            state.key, state.first_edge, state.queue_place = key, NONE, NONE
            slots[slot] = size.states
            size.states += 1
        numbers[index] = slots[slot]
    return numbers


@jitable
def count_transitions(
    tables: Tables, origins: Ints, actions: Ints, rewards: Floats, arrivals: Ints
) -> None:
    size, states, pairs = tables.size, tables.states, tables.pairs
    edges, slots = tables.edges, tables.edge_slots
    for step in range(len(origins)):
        state, action, to = origins[step], actions[step], arrivals[step]
        slot = _edge_slot(slots, edges, state, action, to)
        if slots[slot] == NONE:
            edge = edges[size[0].edges]
            edge.state, edge.action, edge.to = state, action, to
            edge.next_edge = states[to].first_edge
            states[to].first_edge = slots[slot] = size[0].edges
            size[0].edges += 1
        edges[slots[slot]].count += 1
        pair = pairs[state, action]
        pair.tries += 1
        pair.rewards += rewards[step]
        pair.futures += states[to].value


@Kernel
def _index_states(tables: Tables) -> None:
    slots, states = tables.state_slots, tables.states
    for number in range(END + 1, tables.size[0].states):
        slots[_state_slot(slots, states, states[number].key)] = number


@Kernel
def _index_edges(tables: Tables) -> None:
    slots, edges = tables.edge_slots, tables.edges
    for number in range(tables.size[0].edges):
        edge = edges[number]
        slots[_edge_slot(slots, edges, edge.state, edge.action, edge.to)] = number


@Kernel
def _total_futures(tables: Tables) -> None:
    size, states, pairs, edges = tables.size, tables.states, tables.pairs, tables.edges
    for state in range(size[0].states):
        for action in range(pairs.shape[1]):
            pairs[state, action].futures = 0
    for edge in edges[: size[0].edges]:
        pairs[edge.state, edge.action].futures += edge.count * states[edge.to].value


@Kernel
def _fill_rows(tables: Tables, filled: Any, columns: Any, chances: Floats) -> None:
    """`filled` is the next free place in each row."""
    pairs, edges = tables.pairs, tables.edges[: tables.size[0].edges]
    actions = pairs.shape[1]
    for edge in edges:
        row = edge.state * actions + edge.action
        columns[filled[row]] = edge.to
        chances[filled[row]] = edge.count / pairs[edge.state, edge.action].tries
        filled[row] += 1
