"""What `learn_implant` learns, and its file: an .npz archive of plain arrays."""

import io
import json
import os
import uuid
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..checks import checked_real, checked_whole
from .agent import ImplantAgent
from .belief import BeliefFilter, PlayerModel
from .integrator import ActionIntegrator, IntegratorSettings
from .network import HistoryReader, TapHistory
from .policies import Networks, Tables
from .report import Report
from .tap import DECAY, TAP

FORMAT, FORMAT_VERSION = "ai.ImplantModel", 2
# An online weight's limit, as a share of the usual gap between the two best actions.
_WEIGHT_SHARE = 0.1


@dataclass(frozen=True)
class ImplantModel:
    styles: tuple[str, ...]
    policies: Tables | Networks
    player: PlayerModel
    first_action: int = 0
    report: Report | None = None  # A model of version 1 has none.

    def agent(
        self,
        games: int,
        adapts: bool,
        decay: float = DECAY,
        tolerance: float = 0.0,
        settings: IntegratorSettings | None = None,
    ) -> ImplantAgent:
        """An ally for a batch of games.

        The online weights cannot see the state, so by default they are kept small enough to settle
        only close calls, whatever the unit of reward.
        """
        policies, tap = self.policies, TAP(self.player.likelihood.shape[-1], decay, players=games)
        settings = settings or IntegratorSettings(
            weight_limit=min(1.0, _WEIGHT_SHARE * policies.gap)
        )
        reader: BeliefFilter = self.player
        if is_network := isinstance(policies, Networks):
            reader = HistoryReader(self.player, TapHistory(tap.counts.shape[-1], decay, games))
        adviser = policies.adviser(tolerance) if adapts else None
        integrator = ActionIntegrator(policies.actions, settings, games)
        parts = policies.world(games), tolerance, tap, reader, adviser, integrator
        return ImplantAgent(*parts, explores_safely=is_network)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write exactly this path, with no rounding. A failure leaves an older file as it was."""
        of_policies, their_arrays = self.policies.stored()
        header = of_policies | {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            "styles": self.styles,
            "actions": self.policies.actions,
            "first_action": self.first_action,
            "styleless_prior": self.player.styleless_prior,
            "report": self.report and asdict(self.report),
        }
        arrays: dict[str, Any] = {
            "header": np.array(json.dumps(header, default=lambda number: number.item())),
            "likelihood": np.asarray(self.player.likelihood, dtype=np.float64),
            "credence": np.asarray(self.player.evidence_weights, dtype=np.float64),
        }
        draft = Path(path).with_name(f".{uuid.uuid4().hex}.tmp")
        try:
            with draft.open("wb") as file:
                np.savez_compressed(file, **arrays, **their_arrays)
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
        likelihood, evidence_weights = arrays["likelihood"], arrays["credence"]
        prior = checked_real("styleless_prior", header["styleless_prior"])
        player = PlayerModel(likelihood, prior, evidence_weights)
        if not (
            len(set(styles)) == len(likelihood) - 1 == len(styles)
            and np.isfinite(likelihood * np.broadcast_to(evidence_weights, likelihood.shape)).all()
        ):
            raise ValueError("its parts do not fit together")
        actions = checked_whole("actions", header["actions"], least=1)
        policies = (Networks if "inputs" in header else Tables).read(header, arrays, actions)
        first_action = checked_whole("first_action", header["first_action"], -(2**63))
        report = Report.read(header["report"]) if header.get("report") else None
        return cls(styles, policies, player, first_action, report)
