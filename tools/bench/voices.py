"""Counts the words that Whisper small gets wrong in each of Max's voices, and fails at 10% or more.

voices.py PLAYWALL MODELS [LANGUAGE...]

For each language it takes lines at even steps through those of the built-in games, and has `playwall say`
speak them several at a time. The voices are fetched into the folder MODELS.

Whisper is told the language and nothing else. Letter case and punctuation do not count, and figures are read
as words. Accents count, and so does another spelling of the same sound.
"""

import json
import re
import subprocess
import sys
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import jiwer
import numpy
from ctranslate2.specs import WhisperSpec
from faster_whisper import WhisperModel
from huggingface_hub import snapshot_download
from num2words import num2words
from safetensors.numpy import load_file

GAMES = Path(__file__).parents[2] / "content/games"
LINES = 25
MOST_ERRORS = 0.10
# This much text takes about 20 s to say, so it fits in Whisper's window of 30 s.
STRETCH_CHARACTERS = 230


class Converter:
    """Gives OpenAI's weights to CTranslate2, whose own converter would need PyTorch."""

    def __init__(self, original: Path) -> None:
        self.original = original
        self.weights = load_file(original / "model.safetensors")

    def save(self, folder: Path) -> None:
        config = json.loads((self.original / "config.json").read_text())
        layers, heads = config["encoder_layers"], config["encoder_attention_heads"]
        spec = WhisperSpec(layers, heads, layers, heads)
        for name in ("conv1", "conv2"):
            self.linear(getattr(spec.encoder, name), f"model.encoder.{name}")
        self.stack(spec.encoder, "model.encoder")
        self.stack(spec.decoder, "model.decoder")
        for index, layer in enumerate(spec.decoder.layer):
            self.attention(layer.attention, f"model.decoder.layers.{index}.encoder_attn", ["q", "kv", "o"])
        spec.decoder.scale_embeddings = False
        spec.decoder.embeddings.weight = self.weights["model.decoder.embed_tokens.weight"]
        spec.decoder.projection.weight = self.weights["model.decoder.embed_tokens.weight"]

        tokenizer = (self.original / "tokenizer.json").read_text()
        table = json.loads(tokenizer)
        ids = table["model"]["vocab"] | {token["content"]: token["id"] for token in table["added_tokens"]}
        spec.register_vocabulary(sorted(ids, key=ids.get))
        spec.config.suppress_ids = config["suppress_tokens"]
        spec.config.suppress_ids_begin = config["begin_suppress_tokens"]
        spec.validate()
        spec.optimize(quantization="int8")
        spec.save(str(folder))
        (folder / "tokenizer.json").write_text(tokenizer)

    def stack(self, spec: Any, name: str) -> None:
        spec.position_encodings.encodings = self.weights[f"{name}.embed_positions.weight"]
        self.norm(spec.layer_norm, f"{name}.layer_norm")
        for index, layer in enumerate(spec.layer):
            prefix = f"{name}.layers.{index}"
            self.attention(layer.self_attention, f"{prefix}.self_attn", ["qkv", "o"])
            self.linear(layer.ffn.linear_0, f"{prefix}.fc1")
            self.linear(layer.ffn.linear_1, f"{prefix}.fc2")
            self.norm(layer.ffn.layer_norm, f"{prefix}.final_layer_norm")

    def attention(self, spec: Any, name: str, groups: list[str]) -> None:
        """Each group names the projections that CTranslate2 keeps as one."""
        projections = {"q": "q_proj", "k": "k_proj", "v": "v_proj", "o": "out_proj"}
        for linear, group in zip(spec.linear, groups, strict=True):
            self.linear(linear, *(f"{name}.{projections[letter]}" for letter in group))
        self.norm(spec.layer_norm, f"{name}_layer_norm")

    def linear(self, spec: Any, *names: str) -> None:
        weights = [self.weights[f"{name}.weight"] for name in names]
        no_bias = numpy.zeros(len(weights[0]), numpy.float32)
        spec.weight = numpy.concatenate(weights)
        spec.bias = numpy.concatenate([self.weights.get(f"{name}.bias", no_bias) for name in names])

    def norm(self, spec: Any, name: str) -> None:
        spec.gamma = self.weights[f"{name}.weight"]
        spec.beta = self.weights[f"{name}.bias"]


def whisper_small(folder: Path) -> WhisperModel:
    original = snapshot_download("openai/whisper-small", allow_patterns=["model.safetensors", "*.json"])
    Converter(Path(original)).save(folder)
    return WhisperModel(str(folder), device="cpu", compute_type="int8", cpu_threads=1)


def transcribe(whisper: WhisperModel, sound: Path, language: str) -> str:
    segments, _ = whisper.transcribe(
        str(sound),
        language=language,
        temperature=0,
        without_timestamps=True,
        condition_on_previous_text=False,
    )
    return "".join(segment.text for segment in segments).strip()


def words(text: str, language: str) -> str:
    spelled = re.sub(r"\d+", lambda figures: f" {num2words(int(figures[0]), lang=language)} ", text)
    return " ".join(re.findall(r"\w+", unicodedata.normalize("NFC", spelled).lower().replace("œ", "oe")))


def run(*command: str | Path) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def unquoted(line: str) -> str:
    """Takes off Rust's quotes, which differ from JSON's in how they write a character's number."""
    return str(json.loads(re.sub(r"\\u\{(\w+)\}", lambda number: chr(int(number[1], 16)), line)))


def sample(playwall: list[str], language: str) -> list[str]:
    listed = [run(*playwall, "lines", game.name, "--language", language) for game in sorted(GAMES.iterdir())]
    quoted = [row.split("\t")[2] for rows in listed for row in rows.splitlines()]
    lines = list(dict.fromkeys(unquoted(line) for line in quoted))
    return [lines[index * len(lines) // LINES] for index in range(LINES)]


def stretches(lines: list[str]) -> Iterator[str]:
    stretch = ""
    for line in lines:
        if stretch and len(stretch) + len(line) > STRETCH_CHARACTERS:
            yield stretch
            stretch = ""
        stretch += f"{line} " if line.endswith((".", "!", "?")) else f"{line}. "
    yield stretch


def error_rate(playwall: list[str], language: str, whisper: WhisperModel, sound: Path) -> float:
    said, heard = [], []
    for stretch in stretches(sample(playwall, language)):
        run(*playwall, "say", stretch, "--language", language, "--out", sound)
        said.append(words(stretch, language))
        heard.append(words(transcribe(whisper, sound, language), language))
        if said[-1] != heard[-1]:
            print(f"  said:  {said[-1]}\n  heard: {heard[-1]}", flush=True)
    result = jiwer.process_words(said, heard)
    errors = result.substitutions + result.deletions + result.insertions
    total = sum(len(stretch.split()) for stretch in said)
    print(f"{language}: {errors} errors in {total} words of {LINES} lines, {errors / total:.1%}", flush=True)
    return float(errors / total)


def main(binary: str, models: str, *languages: str) -> None:
    rates = []
    with TemporaryDirectory() as folder:
        playwall = [binary, "--models", models, "--data", f"{folder}/data"]
        whisper = whisper_small(Path(folder))
        for language in languages or ("en", "es", "fr"):
            run(*playwall, "models", "fetch", "--language", language)
            rates.append(error_rate(playwall, language, whisper, Path(folder, "said.wav")))
    if max(rates) >= MOST_ERRORS:
        sys.exit(f"a voice has {MOST_ERRORS:.0%} word errors or more")


if __name__ == "__main__":
    main(*sys.argv[1:])
