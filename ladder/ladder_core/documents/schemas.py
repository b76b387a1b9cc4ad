"""The JSON Schema of every public document."""

import importlib
import pkgutil
import re
from typing import Any

from ladder_core import documents
from ladder_core.documents.base import Document

_DIALECT = "https://json-schema.org/draft/2020-12/schema"


class SchemasDocument(Document):
    """The documents that have a schema."""

    names: tuple[str, ...]


def schemas() -> dict[str, dict[str, Any]]:
    """By name: `AttemptDocument` is `attempt`."""
    for module in pkgutil.iter_modules(documents.__path__):
        importlib.import_module(f"{documents.__name__}.{module.name}")
    found = {}
    for kind in Document.__subclasses__():
        name = "-".join(re.findall("[A-Z][a-z]*", kind.__name__.removesuffix("Document"))).lower()
        found[name] = {"$schema": _DIALECT, **kind.model_json_schema(mode="serialization")}
    return dict(sorted(found.items()))
