"""What the owner's hands can do in a tab. The owner's browser sends these as JSON."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

Pixels = Annotated[float, Field(ge=-100_000, le=100_000)]


class Click(BaseModel):
    kind: Literal["click"]
    x: Pixels
    y: Pixels


class Move(BaseModel):
    """From a point, by an offset."""

    kind: Literal["drag", "scroll"]
    x: Pixels
    y: Pixels
    dx: Pixels
    dy: Pixels


class Keys(BaseModel):
    kind: Literal["type", "paste", "press"]
    text: Annotated[str, Field(max_length=10_000)]


class Answer(BaseModel):
    """To the dialog that the last command raised."""

    kind: Literal["answer"]
    accept: bool
    text: str | None = None


class Plain(BaseModel):
    kind: Literal["hold", "back", "reload"]


Command = Click | Move | Keys | Answer | Plain
COMMANDS: TypeAdapter[list[Command]] = TypeAdapter(
    Annotated[list[Annotated[Command, Field(discriminator="kind")]], Field(max_length=200)]
)
