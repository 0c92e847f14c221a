"""The choice among the four kinds of model."""

from roundtrip.models.base import Model
from roundtrip.models.spec import ModelSpec


def make_model(spec: ModelSpec) -> Model:
    # Imported here, since litellm and torch each take seconds.
    match spec.kind:
        case "hf":
            from roundtrip.models.local import LocalModel

            return LocalModel(spec)
        case "server":
            from roundtrip.models.server import ServerModel

            return ServerModel(spec)
        case "baseline":
            from roundtrip.models.baseline import CopyModel

            return CopyModel(spec)
        case "litellm":
            from roundtrip.models.hosted import HostedModel

            return HostedModel(spec)
