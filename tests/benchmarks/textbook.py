"""Algorithm 1 as anyone would first write it, with dictionaries and heapq. A peer to time."""

import heapq
from collections import Counter, defaultdict

END = None


class TextbookSweeper:
    def __init__(self, discount):
        self.discount = discount
        self.values = defaultdict(float)
        self.backups = 0
        self._successors = defaultdict(dict)  # State → action → Counter of next states.
        self._tries, self._rewards = Counter(), Counter()
        self._predecessors = defaultdict(set)
        self._priorities, self._queue = {}, []

    def learn(self, state, action, reward, arrival, backups):
        self._successors[state].setdefault(action, Counter())[arrival] += 1
        self._tries[state, action] += 1
        self._rewards[state, action] += reward
        self._predecessors[arrival].add((state, action))
        self._promote(state, abs(self._best_value(state) - self.values[state]))
        goal = self.backups + backups
        while self._queue and self.backups < goal:
            priority, top = heapq.heappop(self._queue)
            if self._priorities.get(top) == -priority:  # Otherwise it was promoted since.
                del self._priorities[top]
                self._back_up(top)

    def _best_value(self, state):
        return max(
            (
                self._rewards[state, action]
                + self.discount * sum(n * self.values[to] for to, n in successors.items())
            )
            / self._tries[state, action]
            for action, successors in self._successors[state].items()
        )

    def _back_up(self, state):
        value = self._best_value(state)
        change, self.values[state] = abs(value - self.values[state]), value
        self.backups += 1
        for earlier, action in self._predecessors[state]:
            chance = self._successors[earlier][action][state] / self._tries[earlier, action]
            self._promote(earlier, change * chance)

    def _promote(self, state, priority):
        if priority > self._priorities.get(state, 0.0):
            self._priorities[state] = priority
            heapq.heappush(self._queue, (-priority, state))
