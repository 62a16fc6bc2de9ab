"""Writes what was understood of a file as YAML again."""

from typing import Any

import yaml
from pydantic import BaseModel


class _Dumper(yaml.SafeDumper):
    """Writes a map as rows, in the way that it is typed."""

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def tree_of(file: BaseModel) -> dict[str, Any]:
    """The keys that the file gave, under the names that it gave them."""
    return file.model_dump(mode="json", by_alias=True, exclude_unset=True)


def as_yaml(tree: dict[str, Any]) -> str:
    return yaml.dump(
        tree, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None
    )
