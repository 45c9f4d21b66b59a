"""A campaign file's prepared runs, and their handouts' pictures."""

import base64
from collections.abc import Container, Iterator
from typing import Annotated, Self

from pydantic import Field

from rules.engine.document import LenientModel
from rules.engine.json_text import UnreadableFile
from rules.engine.runs import MAX_PICTURES, MAX_RUNS, PreparedRun
from rules.files.campaign import CampaignFile
from rules.files.campaign_parts import Key


class SavedRun(LenientModel):
    key: Key = ""
    run: PreparedRun


class SavedPicture(LenientModel):
    digest: Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
    """What the file's handouts call it."""
    data: str

    @classmethod
    def of(cls, digest: str, jpeg: bytes) -> Self:
        return cls(digest=digest, data=f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}")


def read_pictures(file: CampaignFile) -> Iterator[tuple[str, bytes]]:
    """Yield each picture's name in the file, and its bytes, which nothing has checked yet."""
    seen = set()
    for place, picture in file.parts("pictures", SavedPicture):
        if picture.digest in seen:
            raise UnreadableFile(f"{place}.digest: This appears twice. Keep one.")
        seen.add(picture.digest)
        if len(seen) > MAX_PICTURES:
            raise UnreadableFile(f"pictures: A campaign keeps {MAX_PICTURES}. Remove some.")
        encoded = "".join(picture.data.rpartition(",")[2].split())
        try:
            yield picture.digest, base64.b64decode(encoded, validate=True)
        except ValueError as error:
            message = f"{place}.data: This must be a picture as a base64 data address."
            raise UnreadableFile(message) from error


def read_runs(file: CampaignFile, pictures: Container[str]) -> Iterator[SavedRun]:
    """Yield the runs, whose handouts may name only these pictures."""
    keys = set()
    for number, (place, saved) in enumerate(file.parts("runs", SavedRun)):
        if number == MAX_RUNS:
            raise UnreadableFile(f"runs: A campaign keeps {MAX_RUNS} runs. Remove some.")
        if saved.key and saved.key in keys:
            raise UnreadableFile(f"{place}.key: “{saved.key}” appears twice. Keep one.")
        keys.add(saved.key)
        for handout in (each for scene in saved.run.scenes for each in scene.handouts):
            if handout.picture and handout.picture not in pictures:
                missing = f"The picture of the handout “{handout.title}”"
                raise UnreadableFile(f"{place}: {missing} is not under “pictures”.")
        yield saved
