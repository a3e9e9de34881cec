"""Ed25519 keys in PEM files, as OpenSSL writes them. Only signing and checking signatures import this."""

from pathlib import Path

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from ledger.errors import BadFile, Refusal
from ledger.formats.files import read_bytes, write_output


def create_pair(path: Path) -> Path:
    """Write a new signing key, and its public key beside it. Returns the public key's path."""
    public_path = path.with_name(f"{path.name}.pub")
    for taken in filter(Path.exists, (path, public_path)):
        raise Refusal(f"{taken} already exists, and was left untouched. Name a new file.")
    key = Ed25519PrivateKey.generate()
    write_output(path, key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption()))
    write_output(public_path, public_half(path)[1], public=True)
    return public_path


def sign(path: Path, message: bytes) -> tuple[bytes, bytes]:
    """The raw public key and the signature. Ed25519 uses no randomness, so a message always gets the same one."""
    key = _private_key(path)
    return key.public_key().public_bytes_raw(), key.sign(message)


def public_half(path: Path) -> tuple[bytes, bytes]:
    """Of a signing key: raw, and as its .pub file."""
    key = _private_key(path).public_key()
    return key.public_bytes_raw(), key.public_bytes(pem.Encoding.PEM, pem.PublicFormat.SubjectPublicKeyInfo)


def _private_key(path: Path) -> Ed25519PrivateKey:
    try:
        key = pem.load_pem_private_key(read_bytes(path), password=None)
    except TypeError:
        raise BadFile(f"The key in {path} has a passphrase. Give a copy without one.") from None
    except (ValueError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PrivateKey):
        raise BadFile(f"{path} is not an Ed25519 private key in PEM form.", cause="not-a-private-key")
    return key


def public_key(path: Path) -> bytes:
    try:
        key = pem.load_pem_public_key(read_bytes(path))
    except (ValueError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PublicKey):
        raise BadFile(f"{path} is not an Ed25519 public key in PEM form.", cause="not-a-public-key")
    return key.public_bytes_raw()


def signed_by(key: bytes, signature: bytes, message: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(key).verify(signature, message)
    except (InvalidSignature, ValueError):
        return False
    return True
