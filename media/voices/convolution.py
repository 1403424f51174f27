"""Convolutions along time, on arrays of (time, channel)."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Signal = NDArray[np.float32]
# So many tiles at a time stay in the processor's cache.
_TILES = 105


class Convolution:
    """PyTorch's Conv1d that keeps the signal's length and channels.

    By way of the spectra of short tiles, it takes about two products for each pair of channels,
    however many taps there are.
    """

    def __init__(self, weights: Signal, bias: Signal, dilation: int) -> None:
        taps = weights.shape[2]
        self._bias, self._dilation, self._reach = bias, dilation, taps // 2
        self._size = 3 * taps - 1
        self._step = self._size - taps + 1
        # Half a bin off the usual frequencies, so that none is a special case.
        angles = np.outer(np.arange(1, self._size, 2), np.arange(self._size)) * np.pi / self._size
        cos, sin = np.cos(angles, dtype=np.float32), np.sin(angles, dtype=np.float32)
        # Gauss's way to multiply complex numbers with three real products.
        self._forward = np.vstack([cos - sin, cos, -sin])
        of_weights = np.vstack([cos, sin - cos, cos + sin])[:, :taps]
        self._weights = np.tensordot(of_weights, weights.T, 1)
        self._back = np.vstack([cos - sin, -sin, -cos]).T[: self._step] * (2 / self._size)

    def __call__(self, signal: Signal) -> Signal:
        length, channels = signal.shape
        dilation, step = self._dilation, self._step
        count = -(-length // (dilation * step))
        before = self._reach * dilation
        padded = np.pad(signal, ((before, before + count * step * dilation - length), (0, 0)))
        # A dilated convolution is a plain one over each of several interleaved signals.
        strands = padded.reshape(-1, dilation * channels)
        tiles = sliding_window_view(strands, self._size, axis=0)[::step].swapaxes(1, 2)
        result = np.empty((count, step, dilation * channels), np.float32)
        batch, products = _TILES // dilation, len(self._forward)
        for start in range(0, count, batch):
            some = tiles[start : start + batch]
            spectra = np.empty((products, len(some), dilation * channels), np.float32)
            np.matmul(self._forward, some, out=spectra.swapaxes(0, 1))
            mixed = (spectra.reshape(products, -1, channels) @ self._weights).reshape(spectra.shape)
            part = np.matmul(self._back, mixed.swapaxes(0, 1), out=result[start : start + batch])
            part += np.tile(self._bias, dilation)
        return result.reshape(-1, channels)[:length]


class Upsampling:
    """PyTorch's ConvTranspose1d, with twice as many taps as its stride."""

    def __init__(self, weights: Signal, bias: Signal) -> None:
        self._stride, self._bias = weights.shape[2] // 2, bias
        self._weights = weights.swapaxes(1, 2).reshape(len(weights), -1)

    def __call__(self, signal: Signal) -> Signal:
        halves = (signal @ self._weights).reshape(len(signal), 2, self._stride, -1)
        result = np.zeros((len(signal) + 1, *halves.shape[2:]), np.float32)
        result[:-1] = halves[:, 0] + self._bias
        result[1:] += halves[:, 1]
        result[-1] += self._bias
        margin = self._stride // 2
        return result.reshape(-1, len(self._bias))[margin:-margin]
