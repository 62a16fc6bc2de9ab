"""Opens the saves of earlier formats."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field

from game.storage.counts import count, in_sequence
from game.storage.json_text import Stored
from game.storage.save_format import FORMAT_VERSION, History, MemoryEntry, Save

_SHARING_RIVALS = ("cdms-plus", "cdms-steady")
_PLAYER_PARTS = ("tap", "consistency", "created", "profiles", "belief", "accuracy", "sequences")


class _Memories(Stored):
    memories: dict[str, Any] = Field(default_factory=dict)


class _Modes(Stored):
    modes: dict[str, _Memories] = Field(default_factory=dict)


class _Numbering(Stored):
    """The next memory's profiles are numbered on from this, so a bad value must stop here."""

    created: int = Field(default=0, ge=0, le=10**9)


def upgraded(tree: dict[str, Any]) -> Save:
    """Neither format 1 nor 2 had the dossier's counts, so they start from the stored fights."""
    if tree.get("version") == 2:
        save = Save.model_validate(tree | {"version": FORMAT_VERSION, "unwritten": {}})
    else:
        save = _from_format_1(tree)
    for history in save.modes.values():
        for fight in history.fights:
            count(in_sequence(fight.player_actions), history.counts)
    return save


def _from_format_1(tree: dict[str, Any]) -> Save:
    """It held every memory itself, by "scenario / agent". They become `unwritten`.

    One that is damaged stays as it is, to be set aside alone.
    """
    modes = _Modes.model_validate(tree).modes
    bare = {mode: tree["modes"][mode] | {"memories": []} for mode in modes}
    save = Save.model_validate({"name": tree.get("name"), "modes": bare})
    for mode, history in save.modes.items():
        for entry, memory in _converted(history, modes[mode].memories):
            history.memories.append(entry)
            save.unwritten[entry.file_name(mode)] = memory
    return save


def _converted(history: History, memories: dict[str, Any]) -> Iterator[tuple[MemoryEntry, Any]]:
    recency = {f"{fight.scenario} / {fight.agent}": n for n, fight in enumerate(history.fights)}
    keys = sorted(memories, key=lambda key: recency.get(key, -1))
    found = [(*key.rpartition(" / ")[::2], memories[key]) for key in keys]
    if not any(agent in _SHARING_RIVALS for _, agent, _ in found):
        # `cdms` was the rival of easy difficulty, so its successor there starts from a copy.
        found += [(title, "cdms-easy", old) for title, agent, old in found if agent == "cdms"]
    created = 0
    for title, agent, old in found:
        # The rivals that now share their profiles each numbered them from 1.
        shares = agent in (*_SHARING_RIVALS, "cdms-easy")
        try:
            memory = _memory(old, created if shares else 0)
            created = memory["player"].get("created", created) if shares else created
        except (AttributeError, LookupError, TypeError, ValueError):
            memory = {"format 1": old}
        yield MemoryEntry(scenario=title, agent=agent, rules="", names=title), memory


def _memory(old: dict[str, Any], earlier_profiles: int) -> dict[str, Any]:
    player = {key: value for key, value in old.items() if key in _PLAYER_PARTS}
    if "created" in old:
        player["created"] = _Numbering.model_validate(old).created
    own = {("json" if k == "own" else k): v for k, v in old.items() if k not in _PLAYER_PARTS}
    if "profiles" in old:
        names = {p["name"]: f"P{int(p['name'][1:]) + earlier_profiles}" for p in old["profiles"]}
        player["created"] = player.get("created", 0) + earlier_profiles
        player["profiles"] = {names[p["name"]]: p["features"] for p in old["profiles"]}
        own["weights"] = {names[p["name"]]: p["weights"] for p in old["profiles"]}
        player["belief"] = {names.get(k, k): p for k, p in old.get("belief", {}).items()}
    if "sequences" in old:
        player["sequences"] = {
            name: {" ".join(context["after"]): context["counts"] for context in contexts}
            for name, contexts in old["sequences"].items()
        }
    if not player.get("sequences"):  # It forecast no moves, so it has no accuracy to share.
        player.pop("accuracy", None)
    return {"player": player, "own": own}
