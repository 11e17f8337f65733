"""Reads a resource of a 64-bit Windows program, by the path that Windows' loader takes."""

import struct

MANIFEST = 24
_SUBDIRECTORY = 0x8000_0000


def resource(program: bytes, kind: int, number: int = 1) -> bytes:
    def read(layout: str, at: int) -> tuple[int, ...]:
        return struct.unpack_from(f"<{layout}", program, at)

    (header,) = read("I", 0x3C)
    sections, optional_size = read("H12xH", header + 6)

    def offset_of(address: int) -> int:
        for index in range(sections):
            size, start, offset = read("8xII4xI", header + 24 + optional_size + 40 * index)
            if start <= address < start + size:
                return offset + address - start
        raise LookupError("the program has no resources")

    # The third data directory is that of the resources.
    root = offset_of(*read("I", header + 24 + 112 + 2 * 8))

    def entries(directory: int) -> dict[int, int]:
        count = sum(read("12xHH", directory))
        listed = (read("II", directory + 16 + 8 * index) for index in range(count))
        return {name: root + (target & ~_SUBDIRECTORY) for name, target in listed}

    (language,) = entries(entries(entries(root)[kind])[number]).values()
    address, size = read("II", language)
    return program[offset_of(address) :][:size]
