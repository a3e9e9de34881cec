"""Checks an Ed25519 signature, which the standard library cannot. Nothing is secret, so plain arithmetic serves."""

from hashlib import sha512

PRIME = 2**255 - 19
ORDER = 2**252 + 27742317777372353535851937790883648493
D = -121665 * pow(121666, -1, PRIME) % PRIME  # the curve is y² − x² = 1 + D x² y²
BASE = bytes.fromhex("58" + "66" * 31)

Point = tuple[int, int]


def signed_by(key: bytes, signature: bytes, message: bytes) -> bool:
    base, signer, commitment = _point(BASE), _point(key), _point(signature[:32])
    response = int.from_bytes(signature[32:], "little")
    if not (base and signer and commitment) or response >= ORDER:
        return False
    challenge = int.from_bytes(sha512(signature[:32] + key + message).digest(), "little") % ORDER
    return _times(response, base) == _add(commitment, _times(challenge, signer))


def _point(data: bytes) -> Point | None:
    """From y, and one bit that says whether x is odd."""
    odd, y = divmod(int.from_bytes(data, "little"), 2**255)
    square = (y * y - 1) * pow(D * y * y + 1, -1, PRIME) % PRIME
    root = pow(square, (PRIME + 3) // 8, PRIME)
    for x in root, root * pow(2, (PRIME - 1) // 4, PRIME) % PRIME:
        if x * x % PRIME == square and y < PRIME:
            return x if x % 2 == odd else PRIME - x, y
    return None


def _add(one: Point, other: Point) -> Point:
    (x1, y1), (x2, y2) = one, other
    cross = D * x1 * x2 * y1 * y2
    x = (x1 * y2 + x2 * y1) * pow(1 + cross, -1, PRIME)
    y = (y1 * y2 + x1 * x2) * pow(1 - cross, -1, PRIME)
    return x % PRIME, y % PRIME


def _times(number: int, point: Point) -> Point:
    total = 0, 1
    for bit in f"{number:b}":
        total = _add(total, total)
        if bit == "1":
            total = _add(total, point)
    return total
