"""The Python peers. Like nn, each works in float64 and reports the loss as it trains."""

import functools
import importlib
import importlib.util
import json
import sys
import time
import warnings
from types import SimpleNamespace

import numpy as np
import threadpoolctl

rng = np.random.default_rng(1)


@functools.lru_cache(maxsize=1)
def data(examples, inputs, outputs):
    labels = rng.integers(max(outputs, 2), size=examples)
    return rng.random((examples, inputs)), np.eye(max(outputs, 2))[labels, :outputs].copy()


def batches(w):
    for _ in range(w.Epochs):
        if w.Batch:
            order = rng.permutation(w.Examples)
            yield from (order[i : i + w.Batch] for i in range(0, w.Examples, w.Batch))
        else:
            yield slice(None)


def predict(w, X, forward):
    for rows in X[:, None] if w.Batch else [X]:
        forward(rows)


def activate(name, z):
    """Works in place, as does the rest, to spare NumPy its temporaries."""
    if name == "relu":
        return np.maximum(z, 0, out=z)
    if name == "tanh":
        return np.tanh(z, out=z)
    if name == "sigmoid":
        np.exp(np.negative(z, out=z), out=z)
        z += 1
        return np.reciprocal(z, out=z)
    z -= z.max(axis=1, keepdims=True)
    np.exp(z, out=z)
    z /= z.sum(axis=1, keepdims=True)
    return z


SLOPE = {"relu": lambda a: a > 0, "tanh": lambda a: 1 - a * a, "sigmoid": lambda a: a * (1 - a)}


def by_hand(w, X, Y):
    shapes = list(zip(w.Sizes, w.Sizes[1:]))
    W = [rng.uniform(-1, 1, s) * np.sqrt(6 / sum(s)) for s in shapes]
    b = [np.zeros(s[1]) for s in shapes]
    output = "sigmoid" if w.Hidden == "sigmoid" else "softmax"
    last = len(W) - 1

    def forward(x, dropout=0):
        A, masks = [x], [None]
        for i in range(last + 1):
            z = A[-1] @ W[i]
            z += b[i]
            A.append(activate(output if i == last else w.Hidden, z))
            if dropout and i < last:
                masks.append((rng.random(z.shape) >= dropout) / (1 - dropout))
                z *= masks[-1]
        return A, masks

    if not w.Epochs:
        return predict(w, X, forward)
    moments = {id(p): (np.zeros_like(p), np.zeros_like(p)) for p in W + b if w.Adam}

    def adam(p, g, t):
        m, v = moments[id(p)]
        m *= 0.9
        m += 0.1 * g
        v *= 0.999
        g *= g
        g *= 0.001
        v += g
        np.sqrt(v, out=g)
        g += 1e-8
        np.divide(m, g, out=g)
        g *= w.Rate * (1 - 0.999**t) ** 0.5 / (1 - 0.9**t)
        return g

    loss = 0
    for t, rows in enumerate(batches(w), 1):
        (A, masks), y = forward(X[rows], w.Dropout), Y[rows]
        a = A[-1]
        loss -= np.log(np.abs(1 - y - a)).sum() if output == "sigmoid" else np.vdot(y, np.log(a))
        delta = (a - y) * ((1 if w.Adam else w.Rate) / len(y))  # for plain descent the rate rides along
        for i in range(last, -1, -1):
            steps = (W[i], A[i].T @ delta), (b[i], delta.sum(axis=0))
            if i:
                delta = delta @ W[i].T
                delta *= SLOPE[w.Hidden](A[i])
                if w.Dropout:
                    delta *= masks[i]
            for p, g in steps:
                p -= adam(p, g, t) if w.Adam else g
    assert np.isfinite(loss)


def scikit_learn(w, X, Y):
    from sklearn.neural_network import MLPClassifier

    if w.Dropout:
        return 0
    model = MLPClassifier(
        w.Sizes[1:-1], activation=w.Hidden.replace("sigmoid", "logistic"), solver="adam" if w.Adam else "sgd",
        alpha=0, momentum=0, learning_rate_init=w.Rate, batch_size=w.Batch or w.Examples, shuffle=bool(w.Batch),
        max_iter=max(w.Epochs, 1), n_iter_no_change=w.Epochs + 1,
    )
    y = Y.squeeze() if w.Hidden == "sigmoid" else Y.argmax(axis=1)
    if w.Epochs:
        model.fit(X, y)
        return None
    model.fit(X[:200], y[:200])  # it cannot predict before it has trained
    start = time.perf_counter()
    predict(w, X, model.predict_proba)
    return time.perf_counter() - start


def pytorch(w, X, Y):
    import torch
    from torch import nn

    X, Y = torch.from_numpy(X), torch.from_numpy(Y)
    layers = []
    for shape in zip(w.Sizes, w.Sizes[1:]):
        if layers:
            layers.append({"relu": nn.ReLU, "tanh": nn.Tanh, "sigmoid": nn.Sigmoid}[w.Hidden]())
            layers += [nn.Dropout(w.Dropout)] if w.Dropout else []
        layers.append(nn.Linear(*shape, dtype=torch.float64))
    net, sigmoid = nn.Sequential(*layers), w.Hidden == "sigmoid"
    if not w.Epochs:
        with torch.inference_mode():
            return predict(w, X, lambda x: net(x).sigmoid() if sigmoid else net(x).softmax(1))
    loss = nn.BCEWithLogitsLoss() if sigmoid else nn.CrossEntropyLoss()
    optimizer = torch.optim.Adam(net.parameters(), w.Rate, fused=True) if w.Adam else torch.optim.SGD(net.parameters(), w.Rate)
    for rows in batches(w):
        optimizer.zero_grad()
        loss(net(X[rows]), Y[rows]).backward()
        optimizer.step()


def main():
    warnings.simplefilter("ignore")
    known = {"NumPy": ("numpy", by_hand), "scikit-learn": ("sklearn", scikit_learn), "PyTorch": ("torch", pytorch)}
    modules = {name: importlib.import_module(m) for name, (m, _) in known.items() if importlib.util.find_spec(m)}
    about = [f"{name} {module.__version__}" for name, module in modules.items()]
    about += sorted({
        f"{pool['internal_api']} {pool['version']} ({pool.get('architecture')} kernel, {pool['num_threads']} threads)"
        for pool in threadpoolctl.threadpool_info() if pool["user_api"] == "blas"
    })
    print(json.dumps({"Peers": list(modules), "About": ", ".join(about)}), flush=True)
    for line in sys.stdin:
        w = SimpleNamespace(**json.loads(line))
        X, Y = data(w.Examples, w.Sizes[0], w.Sizes[-1])
        start = time.perf_counter()
        seconds = known[w.Peer][1](w, X, Y)  # None unless the peer timed itself
        print(time.perf_counter() - start if seconds is None else seconds, flush=True)


main()
