"""Writes a tiny model of random weights, for checking the protocol against llama.cpp.

Usage: randommodel.py FILE. Each character is one token, and the model writes random letters.
"""

import string
import sys

import gguf
import numpy as np

WIDTH = 64
HEADS = 2
SPACE = "\u2581"


def vocabulary() -> list[tuple[str, gguf.TokenType]]:
    special = [
        ("<unk>", gguf.TokenType.UNKNOWN),
        ("<s>", gguf.TokenType.CONTROL),
        ("</s>", gguf.TokenType.CONTROL),
    ]
    any_byte = [(f"<0x{value:02X}>", gguf.TokenType.BYTE) for value in range(256)]
    letters = [(letter, gguf.TokenType.NORMAL) for letter in SPACE + string.ascii_lowercase]
    return special + any_byte + letters


def tensors(kinds: list[gguf.TokenType]) -> dict[str, np.ndarray]:
    generator = np.random.default_rng(18)

    def noise(rows: int) -> np.ndarray:
        return generator.normal(scale=0.05, size=(rows, WIDTH)).astype(np.float32)

    # Every token carries a constant in its first dimension, which the output layer uses as a bias
    # towards letters. Stray bytes would not be valid UTF-8.
    embedding = noise(len(kinds))
    embedding[:, 0] = 4
    output = noise(len(kinds))
    output[:, 0] = [2 if kind == gguf.TokenType.NORMAL else -2 for kind in kinds]
    weights = {"token_embd": embedding, "output": output}
    for name in ("output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"):
        weights[name] = np.ones(WIDTH, dtype=np.float32)
    for name in ("attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"):
        weights[f"blk.0.{name}"] = noise(WIDTH)
    return weights


def main(path: str) -> None:
    tokens = vocabulary()
    kinds = [kind for _, kind in tokens]
    writer = gguf.GGUFWriter(path, arch="llama")
    writer.add_block_count(1)
    writer.add_context_length(16384)
    writer.add_embedding_length(WIDTH)
    writer.add_feed_forward_length(WIDTH)
    writer.add_head_count(HEADS)
    writer.add_layer_norm_rms_eps(1e-6)
    writer.add_tokenizer_model("llama")
    writer.add_token_list([text for text, _ in tokens])
    writer.add_token_types(kinds)
    for name, values in tensors(kinds).items():
        writer.add_tensor(f"{name}.weight", values)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    main(sys.argv[1])
