"""Find the files of the offline voices: in the user's folder, else on the model hub."""

import threading
from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from media.voices.casting import Voice
from media.voices.engine import VoiceUnavailable

_PIPER = "rhasspy/piper-voices"
_KOKORO = "onnx-community/Kokoro-82M-v1.0-ONNX"
KOKORO_MODEL = "model_quantized.onnx"
KOKORO_SYMBOLS = "tokenizer.json"
HUB_PATIENCE_SECONDS = 6.0


@dataclass(frozen=True)
class HubFile:
    repository: str
    path: str

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).name


def piper_model(speaker: str) -> str:
    return f"en_US-{speaker}-medium.onnx"


def files_of(engine: str, voices: Collection[Voice]) -> list[HubFile]:
    speakers = sorted({speaker for voice in voices for speaker in voice.speakers})
    if engine == "piper":
        return [
            HubFile(_PIPER, f"en/en_US/{speaker}/medium/{piper_model(speaker)}{suffix}")
            for speaker in speakers
            for suffix in (".json", "")
        ]
    if engine == "kokoro":
        paths = [*(f"voices/{speaker}.bin" for speaker in speakers), KOKORO_SYMBOLS]
        return [HubFile(_KOKORO, path) for path in (*paths, f"onnx/{KOKORO_MODEL}")]
    return []


class VoiceFiles:
    def __init__(self, folder: str, note: Callable[[str], None] = lambda message: None) -> None:
        self.folder = Path(folder).expanduser() if folder else None
        self._note = note

    def find(self, file: HubFile) -> Path | None:
        """The file if it is on this machine. Nothing is downloaded."""
        from huggingface_hub import try_to_load_from_cache

        if self.folder:
            for path in (self.folder / file.name, self.folder / file.path):
                if path.is_file():
                    return path
        cached = try_to_load_from_cache(file.repository, file.path)
        return Path(cached) if isinstance(cached, str) else None

    def fetch(self, files: list[HubFile]) -> dict[str, Path]:
        """Each file by its name, downloaded if need be."""
        found = {file.name: path for file in files if (path := self.find(file))}
        if missing := [file for file in files if file.name not in found]:
            try:
                _reach(missing[0])
                self._note(f"Downloading voices from {missing[0].repository}, this once.")
                with ThreadPoolExecutor(4) as pool:
                    paths = pool.map(_download, missing)
                    found.update(zip((file.name for file in missing), paths, strict=True))
            except Exception as error:  # The hub's client raises its HTTP library's errors too.
                raise VoiceUnavailable(self._how_to_get(missing, error)) from error
        return found

    def _how_to_get(self, missing: list[HubFile], error: Exception) -> str:
        reason = str(error).strip().partition("\n")[0][:120] or type(error).__name__
        place = "a folder named by WOLFCAST_VOICES_DIR"
        if self.folder:
            state = "" if self.folder.is_dir() else ", which is not a folder"
            place = f"WOLFCAST_VOICES_DIR ({self.folder}{state})"
        return (
            f"its files could not be downloaded ({reason}); restore access to Hugging Face "
            f"(HF_ENDPOINT names a mirror), or copy {', '.join(file.name for file in missing)} "
            f"from {missing[0].repository} into {place}"
        )


def _reach(file: HubFile) -> None:
    """Ask once, and briefly: a download would keep trying a dead network for minutes."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    answer: Future[object] = Future()

    def ask() -> None:
        try:
            url = hf_hub_url(file.repository, file.path)
            answer.set_result(get_hf_file_metadata(url, timeout=HUB_PATIENCE_SECONDS))
        except Exception as error:
            answer.set_exception(error)

    # In a thread, because the timeout covers neither the name's look-up nor its many addresses.
    threading.Thread(target=ask, daemon=True).start()
    answer.result(HUB_PATIENCE_SECONDS)


def _download(file: HubFile) -> Path:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    disable_progress_bars()  # They would tear through the command's own.
    return Path(hf_hub_download(file.repository, file.path))
