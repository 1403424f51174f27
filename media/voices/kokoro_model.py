"""Kokoro's network, with the costly part of its vocoder run by numpy.

onnxruntime spends four fifths of its time in eight residual blocks. Here they have the same
weights, cheaper convolutions, and no silence to work on. The names are those in the model's file.
"""

from collections.abc import Mapping
from functools import reduce
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx.utils import Extractor
from threadpoolctl import threadpool_limits

from media.audio.samples import Samples
from media.voices.convolution import Convolution, Signal, Upsampling
from media.voices.onnx import load_model

_NODES, _WEIGHTS = "/decoder/decoder/generator/", "decoder.decoder.generator."
_ENERGY = "/encoder/N_proj/Conv_output_0"
_FEATURES = f"{_NODES}LeakyRelu_output_0"
_SPECTRUM = f"{_NODES}LeakyRelu_2_output_0"
_FRAME = 300  # samples
# A frame below this energy is silent. Those near a sound are kept, for breath and soft consonants.
_SILENT, _MARGIN = -8.0, 5
_EDGE = 4  # So many frames at each end of a line are kept: they are unlike other silence.
_PIECE = 256  # So many steps at a time stay in the processor's cache.


class KokoroModel:
    def __init__(self, path: Path) -> None:
        threadpool_limits(1, "blas")  # Each core has a line of its own.
        model = onnx.load(path)
        graph = _Graph(model.graph)
        self._stages = [_Stage(graph, number) for number in range(2)]
        self._planned = [_ENERGY, _FEATURES]
        for stage in self._stages:
            self._planned += stage.needs
        parts = Extractor(model)
        inputs = [each.name for each in model.graph.input]
        self._front = load_model(parts.extract_model(inputs, self._planned).SerializeToString())
        back = parts.extract_model([_SPECTRUM], [model.graph.output[0].name])
        self._back = load_model(back.SerializeToString())

    def __call__(self, inputs: Mapping[str, Any]) -> Samples:
        outputs = self._front.run(self._planned, inputs)
        line = _Line({name: each[0].T for name, each in zip(self._planned, outputs, strict=True)})
        signal = line.kept(_FEATURES)
        for stage in self._stages:
            signal = stage(signal, line)
        return line.whole(self._back.run(None, {_SPECTRUM: signal.T[None]})[0])


class _Line:
    """What the front of the network planned for a line, and which of its frames need sound."""

    def __init__(self, plan: Mapping[str, Signal]) -> None:
        self.plan = plan
        loud = plan[_ENERGY][:, 0] >= _SILENT
        self._kept = np.convolve(loud, np.ones(2 * _MARGIN + 1))[_MARGIN:-_MARGIN] > 0
        self._kept[:_EDGE] = self._kept[-_EDGE:] = True
        # Channels are normalised over the whole line, so the two frames beside a gap count for it.
        after_gap = np.cumsum(self._kept)[~self._kept]
        self._weights = np.ones(self._kept.sum(), np.float32)
        np.add.at(self._weights, np.concatenate([after_gap - 1, after_gap]), 0.5)

    def kept(self, name: str) -> Signal:
        return np.ascontiguousarray(self.plan[name][_stretched(self._kept, len(self.plan[name]))])

    def shares(self, steps: int) -> Signal:
        weights = _stretched(self._weights, steps)
        shares: Signal = weights / weights.sum()
        return shares

    def whole(self, sound: Samples) -> Samples:
        frames = np.zeros((len(self._kept), _FRAME), np.float32)
        frames[self._kept] = sound.reshape(-1, _FRAME)
        return frames.ravel()


def _stretched(by_frame: NDArray[Any], steps: int) -> NDArray[Any]:
    rate, extra = divmod(steps, len(by_frame))
    return np.pad(by_frame.repeat(rate), (extra, 0), constant_values=1)


class _Graph:
    def __init__(self, graph: onnx.GraphProto) -> None:
        self._weights = {each.name: each for each in graph.initializer}
        self._makers = {node.output[0]: node for node in graph.node}

    def weights(self, name: str) -> Signal:
        return onnx.numpy_helper.to_array(self._weights[name]).astype(np.float32)

    def inputs(self, output: str) -> list[Signal]:
        """The weights of the node that makes this output."""
        return [self.weights(name) for name in self._makers[output].input if name in self._weights]


class _Layer:
    """Normalise each channel to the speaker's style, apply "snake", and convolve."""

    def __init__(self, graph: _Graph, block: str, name: str, dilation: int) -> None:
        self.style = f"{_NODES}{block}/adain{name}/fc/Gemm_output_0"
        self._alpha = graph.weights(f"{_WEIGHTS}{block}.alpha{name}").ravel()
        levels, zero = graph.inputs(f"{_NODES}{block}/convs{name}/Conv_output_0_output_quantized")
        (scale,) = graph.inputs(f"{_WEIGHTS}{block}.convs{name}.bias_scale")
        bias = graph.weights(f"{_WEIGHTS}{block}.convs{name}.bias")
        # Snake is (ax + sin²(ax)) / a. The weights do its division.
        weights = (levels - zero) * scale / self._alpha[:, None]
        self._convolution = Convolution(weights, bias, dilation)

    def __call__(self, signal: Signal, line: _Line) -> Signal:
        shares = line.shares(len(signal))
        pieces = [slice(start, start + _PIECE) for start in range(0, len(signal), _PIECE)]
        mean = shares @ signal
        variance = sum(shares[piece] @ (signal[piece] - mean) ** 2 for piece in pieces)
        gain, shift = line.plan[self.style].reshape(2, -1)
        gain = self._alpha * (1 + gain) / np.sqrt(variance + 1e-5)
        shift = self._alpha * shift - mean * gain
        snaked = np.empty_like(signal)
        for piece in pieces:
            styled = np.multiply(signal[piece], gain, out=snaked[piece])
            styled += shift
            styled += np.sin(styled) ** 2
        return self._convolution(snaked)


class _Block:
    def __init__(self, graph: _Graph, name: str) -> None:
        self.pairs = [
            (_Layer(graph, name, f"1.{number}", dilation), _Layer(graph, name, f"2.{number}", 1))
            for number, dilation in enumerate((1, 3, 5))
        ]

    def __call__(self, signal: Signal, line: _Line) -> Signal:
        for first, second in self.pairs:
            change = second(first(signal, line), line)
            signal = np.add(change, signal, out=change)
        return signal


class _Stage:
    """Raise the rate, add the voice's harmonics, and average three blocks."""

    def __init__(self, graph: _Graph, number: int) -> None:
        self._upsampling = Upsampling(*graph.inputs(f"{_NODES}ups.{number}/ConvTranspose_output_0"))
        self._harmonics = f"{_NODES}noise_convs.{number}/Conv_output_0"
        self._source = _Block(graph, f"noise_res.{number}")
        self._blocks = [_Block(graph, f"resblocks.{3 * number + each}") for each in range(3)]
        self._leak = (0.1, 0.01)[number]
        pairs = [pair for block in (self._source, *self._blocks) for pair in block.pairs]
        self.needs = [self._harmonics, *(layer.style for pair in pairs for layer in pair)]

    def __call__(self, signal: Signal, line: _Line) -> Signal:
        signal, harmonics = self._upsampling(signal), line.kept(self._harmonics)
        # The last stage has one step more, as a spectrogram has.
        signal = np.pad(signal, ((len(harmonics) - len(signal), 0), (0, 0)), "reflect")
        signal += self._source(harmonics, line)
        signal = reduce(np.add, (block(signal, line) for block in self._blocks))
        signal /= len(self._blocks)
        np.maximum(signal, self._leak * signal, out=signal)
        return signal
