"""Reads what triplelab saved and exported, with other people's libraries, and prints what it finds as JSON."""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from safetensors import safe_open
from safetensors.numpy import save_file


def as_complex(x):
    real, imaginary = np.split(x, 2)
    return real + 1j * imaginary


def box_distance(gap, half_width):
    gap, w = np.abs(gap), 2 * np.abs(half_width) + 1
    return np.where(gap <= np.abs(half_width), gap / w, gap * w - (w - 1) * (w - 1 / w) / 2)


def pairre(h, r, t, _):
    head_scale, tail_scale = np.split(r, 2)
    return -np.abs(h * head_scale - t * tail_scale).sum()


def boxe(h, r, t, _):
    (h, h_bump), (t, t_bump), (centres, half_widths) = np.split(h, 2), np.split(t, 2), np.split(r, 2)
    return -box_distance(np.concatenate([h + t_bump, t + h_bump]) - centres, half_widths).sum()


def expressive(h, r, t, _):
    centres, slopes, half_widths = np.split(r, 3)
    head_slope, tail_slope = np.split(slopes, 2)
    return -box_distance(np.concatenate([h - tail_slope * t, t - head_slope * h]) - centres, half_widths).sum()


def simple(h, r, t, _):
    return (h * r * np.roll(t, len(t) // 2)).sum() / 2


def quate(h, r, t, _):
    r = r.reshape(4, -1)
    (a, b, c, d), (p, q, u, v) = h.reshape(4, -1), r / np.linalg.norm(r, axis=0)
    turned = [a * p - b * q - c * u - d * v, a * q + b * p + c * v - d * u, a * u - b * v + c * p + d * q, a * v + b * u - c * q + d * p]
    return np.concatenate(turned) @ t


def conve(h, r, t, tensors):
    d = len(r)
    lines = max(n for n in range(1, d + 1) if n == 1 or (d % n == 0 and 2 * n * n <= d))
    image = np.concatenate([h[:d], r]).reshape(2 * lines, -1)
    windows = np.lib.stride_tricks.sliding_window_view(image, np.minimum(3, image.shape))
    features = np.maximum(0, windows.reshape(-1, len(tensors["filters"])) @ tensors["filters"])
    return np.maximum(0, features.ravel() @ tensors["projection"]) @ t[:d] + t[d]


SCORES = {
    "transe": lambda h, r, t, _: -np.abs(h + r - t).sum(),
    "rotate": lambda h, r, t, _: -np.abs(as_complex(h) * np.exp(1j * r) - as_complex(t)).sum(),
    "pairre": pairre,
    "boxe": boxe,
    "expressive": expressive,
    "distmult": lambda h, r, t, _: (h * r * t).sum(),
    "complex": lambda h, r, t, _: (as_complex(h) * as_complex(r) * as_complex(t).conj()).sum().real,
    "rescal": lambda h, r, t, _: h @ r.reshape(len(h), -1) @ t,
    "simple": simple,
    "tucker": lambda h, r, t, tensors: h @ (r @ tensors["core"]).reshape(len(h), -1) @ t,
    "quate": quate,
    "conve": conve,
}


def main(folder):
    with safe_open(folder / "model.safetensors", "numpy") as file:
        metadata = file.metadata()
        tensors = {name: file.get_tensor(name) for name in file.keys()}
    save_file(tensors, folder / "again.safetensors", metadata)
    score = SCORES[json.loads(metadata["options"])["model"]]
    entities = tensors["entities"].astype(np.float64)

    def score_fact(h, r, t):
        forward = score(entities[h], tensors["relations"][r], entities[t], tensors)
        if "reciprocals" not in tensors:
            return forward
        return (forward + score(entities[t], tensors["reciprocals"][r], entities[h], tensors)) / 2

    # The call that PyKEEN makes.
    train = pd.read_csv(folder / "train.tsv", sep="\t", dtype=str, header=None, keep_default_na=False)
    found = {
        "entities": json.loads(tensors["labels"].tobytes())["entities"],
        "scores": [float(score_fact(*fact)) for fact in tensors["facts.test"]],
        "vectors": np.load(folder / "vectors.npy").ravel().tolist(),
        "train": train.to_numpy().tolist(),
    }
    print(json.dumps(found))


main(Path(sys.argv[1]))
