"""What `learn_implant` learns, and its file: an .npz archive of plain arrays."""

import io
import json
import math
import os
import uuid
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ai.checks import checked_real, checked_whole
from ai.implant.belief import PlayerModel
from ai.mdp.action_values import ActionValues
from ai.mdp.spaces import Numbering

FORMAT, FORMAT_VERSION = "ai.ImplantModel", 1


@dataclass(frozen=True)
class ImplantModel:
    styles: tuple[str, ...]
    states: int
    worlds: tuple[ActionValues, ...]  # One for each style, and last the pooled one.
    player: PlayerModel
    space: Numbering | None = None  # Of the states. By default they are numbered from 0.
    first_action: int = 0

    @property
    def numbering(self) -> Numbering:
        return self.space or Numbering((self.states,), (0,))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write exactly this path, with no rounding. A failure leaves an older file as it was."""
        header = {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            "styles": self.styles,
            "sizes": self.numbering.sizes,
            "starts": self.numbering.starts,
            "actions": len(self.worlds[-1].overall),
            "first_action": self.first_action,
            "styleless_prior": self.player.styleless_prior,
        }
        arrays: dict[str, Any] = {
            "header": np.array(json.dumps(header, default=lambda number: number.item())),
            "likelihood": np.asarray(self.player.likelihood, dtype=np.float64),
            "credence": np.asarray(self.player.evidence_weights, dtype=np.float64),
        }
        for number, world in enumerate(self.worlds):
            arrays |= ActionValues(world.overall, world.levels).to_arrays(f"world{number}")
        draft = Path(path).with_name(f".{uuid.uuid4().hex}.tmp")
        try:
            with draft.open("wb") as file:
                np.savez_compressed(file, **arrays)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "ImplantModel":
        """Raises ValueError for a damaged or newer file, and OSError for one it cannot read."""
        content = Path(path).read_bytes()
        try:
            if not content.startswith(b"PK"):
                raise ValueError("it is not an .npz archive")
            with np.load(io.BytesIO(content), allow_pickle=False) as arrays:
                header = json.loads(str(arrays["header"]))
                if header["format"] != FORMAT:
                    raise ValueError("it is another kind of file")
                version = checked_whole("its version", header["version"], least=1)
                if version <= FORMAT_VERSION:
                    return cls._from_arrays(header, arrays)
        except Exception as error:  # A damaged archive fails in zipfile, zlib, numpy or json.
            raise ValueError(f"{path} is damaged, or is not an ImplantModel: {error}") from error
        raise ValueError(
            f"{path} was saved by a newer version: its format is {version}, and this version "
            f"reads up to {FORMAT_VERSION}"
        )

    @classmethod
    def _from_arrays(cls, header: Mapping[str, Any], arrays: Mapping[str, Any]) -> "ImplantModel":
        styles = tuple(header["styles"])
        sizes = tuple(checked_whole("a size", size, least=1) for size in header["sizes"])
        starts = tuple(checked_whole("a start", start, -(2**63)) for start in header["starts"])
        likelihood, evidence_weights = arrays["likelihood"], arrays["credence"]
        prior = checked_real("styleless_prior", header["styleless_prior"])
        player = PlayerModel(likelihood, prior, evidence_weights)
        if not (
            len(set(styles)) == len(likelihood) - 1 == len(styles)
            and len(sizes) == len(starts)
            and math.prod(sizes) < 2**63
            and np.isfinite(likelihood * np.broadcast_to(evidence_weights, likelihood.shape)).all()
        ):
            raise ValueError("its parts do not fit together")
        actions = checked_whole("actions", header["actions"], least=1)
        worlds = tuple(
            ActionValues.from_arrays(arrays, f"world{number}", actions)
            for number in range(len(likelihood))
        )
        first_action = checked_whole("first_action", header["first_action"], -(2**63))
        return cls(styles, math.prod(sizes), worlds, player, Numbering(sizes, starts), first_action)
