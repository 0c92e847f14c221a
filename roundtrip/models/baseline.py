"""The control: a model that returns its input."""

from roundtrip.models.base import Model
from roundtrip.models.messages import FINISH, Reply, Request, ToolCall
from roundtrip.models.spec import FREE, ModelSpec
from similarity import InputError


class CopyModel(Model):
    remote = False

    def __init__(self, spec: ModelSpec) -> None:
        if spec.name != "copy":
            raise InputError(f"Unknown model '{spec.model}'. The only baseline is baseline/copy.")
        super().__init__(spec)
        self.price = FREE

    async def complete(self, request: Request, timeout: float) -> Reply:
        if request.tools:  # the files are in its workspace already
            return Reply("", tool_calls=(ToolCall("copy", FINISH, "{}"),), input_tokens=0, output_tokens=0)
        text = request.messages[-1].text if request.copy is None else "".join(request.copy)
        return Reply(text, input_tokens=0, output_tokens=0)
