from typing import Annotated, Any, Generic, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

Url = Annotated[str, Field(json_schema_extra={"format": "uri"})]
Seconds = Annotated[float, AfterValidator(lambda value: round(value, 3))]
Seq = Annotated[int, Field(description="The number of an event in the match's log.")]

R = TypeVar("R")


class Resource(BaseModel):
    """Takes the fields that it declares from an object or a mapping, and nothing else."""

    model_config = ConfigDict(from_attributes=True)

    @classmethod
    def copied(cls, source: object, **given: Any) -> Self:
        """Each field that is not given is the source's attribute of that name."""
        taken = {name: getattr(source, name) for name in cls.model_fields if name not in given}
        return cls(**taken, **given)


class Page(Resource, Generic[R]):
    data: list[R]
    has_more: bool
    next_cursor: str | None = Field(description="Pass it as `cursor` to go on from here.")
