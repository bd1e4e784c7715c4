"""Hold many whole numbers in little memory. In a list, each takes 40 bytes or more."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

MANY = 200_000  # below this, long numbers stay in a list, which is faster


def stored(blocks: Iterable[list[int]], bits: int, count: int) -> Sequence[int]:
    """About `count` numbers of up to `bits` binary digits, which arrive a block at a time."""
    if bits < 64:
        numbers = array("i" if bits < 32 else "q")
        for block in blocks:
            numbers.fromlist(block)
        return numbers
    return list(chain.from_iterable(blocks)) if count < MANY else _Wide(blocks, bits // 8 + 1)


class _Wide(Sequence[int]):
    """Numbers too long for an array, end to end in `size` bytes each."""

    def __init__(self, blocks: Iterable[list[int]], size: int) -> None:
        self.size, self.data = size, bytearray()
        for block in blocks:
            self.data += b"".join([a.to_bytes(size, "little", signed=True) for a in block])

    def __len__(self) -> int:
        return len(self.data) // self.size

    def __getitem__(self, where: Any) -> Any:
        starts = range(0, len(self.data), self.size)[where]
        return list(self._read(starts)) if isinstance(where, slice) else next(self._read([starts]))

    def __iter__(self) -> Iterator[int]:
        return self._read(range(0, len(self.data), self.size))

    def _read(self, starts: Iterable[int]) -> Iterator[int]:
        data, size = self.data, self.size
        return (int.from_bytes(data[i : i + size], "little", signed=True) for i in starts)
