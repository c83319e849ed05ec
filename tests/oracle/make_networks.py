"""Writes networks.json: what PyTorch Geometric and NetworkX make of one small graph, with fixed weights.

Usage: python make_networks.py > networks.json
"""

import json

import networkx as nx
import torch
import torch.nn.functional as F
import torch_geometric as pyg
from torch import nn
from torch_geometric.utils import to_dense_adj, to_dense_batch

torch.set_default_dtype(torch.float64)
torch.manual_seed(1)

SIZES = [5, 4, 3]  # Three graphs. The last node has no edge.
EDGES = [(0, 1), (1, 2), (2, 0), (2, 3), (4, 3), (5, 6), (7, 6), (6, 8), (8, 5), (9, 10)]
TYPES = [0, 1, 0, 1, 1, 0, 0, 1, 0, 1]
X = torch.bernoulli(torch.full((12, 3), 0.5))
LABELS = {"node": [0, 1, 2, 1, 0, 2, 1, 0, 0, 2, 1, 1], "edge": [0, 1, 2, 2, 1, 0, 1, 2, 0, 1], "graph": [0, 1, 0]}
BATCH = torch.repeat_interleave(torch.tensor(SIZES))
WIDTH, CLUSTERS, RATE, DECAY, STEPS = 4, 2, 0.1, 0.01, 2


class Network(nn.Module):
    """`views` gives each of triplelab's tensors as a function of PyTorch's."""

    def __init__(self, options):
        super().__init__()
        self.options, self.views, self.parts = options, {}, nn.ModuleDict()
        self.directed = options.get("followDirection", False)
        for name, inputs in (("layer1", X.shape[1]), ("layer2", WIDTH)):
            self.add_layer(name, inputs, WIDTH)
        head, classes = options["head"], max(LABELS[options["task"]]) + 1
        if head == "diffpool":
            self.add_layer("head.assignment", WIDTH, CLUSTERS)
            self.add_linear("head.coarse", 2 * WIDTH, WIDTH)
        if head == "bilinear":
            forms = self.parts["head"] = nn.Bilinear(WIDTH, WIDTH, classes, bias=False)
            self.views["head.weight"] = lambda: torch.cat(list(forms.weight), 1)
        else:
            self.add_linear("head", 2 * WIDTH if head == "concat" else WIDTH, classes)
        for parameter in self.parameters():
            parameter.data = (torch.rand_like(parameter) * 1.4 - 0.6).round(decimals=3)

    def part(self, name):
        return self.parts[name.replace(".", "_")]

    def keep(self, name, module):
        self.parts[name.replace(".", "_")] = module
        return module

    def add_linear(self, name, inputs, outputs):
        linear = self.keep(name, nn.Linear(inputs, outputs))
        self.views |= {f"{name}.weight": lambda: linear.weight.T, f"{name}.bias": lambda: linear.bias}

    def add_layer(self, name, inputs, outputs):
        kind, bases, views = self.options["layer"], self.options.get("bases"), {}
        if kind == "gcn":
            conv = pyg.nn.GCNConv(inputs, outputs)
            views = {"weight": lambda: conv.lin.weight.T, "bias": lambda: conv.bias}
        elif kind == "sage":
            conv = pyg.nn.SAGEConv(inputs, outputs)
            views = {"weight": lambda: torch.cat([conv.lin_l.weight, conv.lin_r.weight]).T, "bias": lambda: conv.lin_l.bias}
        elif kind == "gat":
            conv = pyg.nn.GATConv(inputs, outputs // 2, heads=2)
            views = {"weight": lambda: conv.lin.weight.T, "bias": lambda: conv.bias,
                     "attention.sender": lambda: conv.att_src, "attention.receiver": lambda: conv.att_dst}
        elif kind == "gin":
            conv = pyg.nn.GINConv(nn.Sequential(nn.Linear(inputs, outputs), nn.ReLU(), nn.Linear(outputs, outputs)))
            views = {"weight": lambda: conv.nn[0].weight.T, "bias": lambda: conv.nn[0].bias,
                     "second.weight": lambda: conv.nn[2].weight.T, "second.bias": lambda: conv.nn[2].bias}
        else:
            conv = pyg.nn.RGCNConv(inputs, outputs, 2, num_bases=bases)
            views = {"weight": lambda: torch.cat([*conv.weight, conv.root], 1), "bias": lambda: conv.bias}
            if bases:
                views |= {"weight": lambda: torch.cat(list(conv.weight), 1), "own": lambda: conv.root,
                          "coefficients": lambda: conv.comp}
        self.keep(name, conv)
        if self.options.get("normalisation"):
            by_batch = self.options["normalisation"] == "batch"
            norm = self.keep(f"{name}.norm", nn.BatchNorm1d(outputs) if by_batch else nn.LayerNorm(outputs))
            views |= {"scale": lambda: norm.weight, "shift": lambda: norm.bias}
            if by_batch:
                views |= {"mean": lambda: norm.running_mean, "variance": lambda: norm.running_var}
        if self.options.get("skip") and name == "layer1":
            skip = self.keep("skip", nn.Linear(inputs, outputs, bias=False))
            views["skip"] = lambda: skip.weight.T
        self.views |= {f"{name}.{part}": view for part, view in views.items()}

    def forward(self):
        options, ends, types = self.options, torch.tensor(EDGES).T, torch.tensor(TYPES)
        edges, types = (ends, types) if self.directed else (torch.cat([ends, ends.flip(0)], 1), types.repeat(2))
        h = X
        for name in ("layer1", "layer2"):
            out = self.part(name)(h, edges, *([types] if options["layer"] == "rgcn" else []))
            if options.get("normalisation"):
                out = self.part(f"{name}.norm")(out)
            if name == "layer1" or options["head"] != "bilinear":
                out = out.relu()
            h = out + (self.part("skip")(h) if name == "layer1" else h) if options.get("skip") else out
        return h, self.head(h, edges, *ends)

    def head(self, h, edges, u, v):
        kind, last = self.options["head"], self.part("head")
        if kind in ("concat", "bilinear"):
            score = (lambda a, b: last(torch.cat([a, b], 1))) if kind == "concat" else last
            return score(h[u], h[v]) if self.directed else (score(h[u], h[v]) + score(h[v], h[u])) / 2
        if kind == "diffpool":
            (x, mask), (s, _) = to_dense_batch(h, BATCH), to_dense_batch(self.part("head.assignment")(h, edges), BATCH)
            x, links, _, _ = pyg.nn.dense_diff_pool(x, to_dense_adj(edges, BATCH), s, mask)
            heard = links / (links.sum(2, keepdim=True) + 1) @ x
            return last(self.part("head.coarse")(torch.cat([x, heard], 2)).relu().mean(1))
        pools = {"mean": pyg.nn.global_mean_pool, "max": pyg.nn.global_max_pool, "sum": pyg.nn.global_add_pool}
        return last(pools[kind](h, BATCH) if kind in pools else h)


def listed(tensor):
    return [round(number, 5) for number in tensor.flatten().tolist()]


def run(**options):
    network = Network(options).eval()
    vectors, logits = network()
    case = {"options": options, "weights": {name: listed(view()) for name, view in network.views.items()},
            "vectors": listed(vectors), "probabilities": listed(logits.softmax(1)), "losses": []}
    optimiser = torch.optim.SGD(network.train().parameters(), RATE, weight_decay=DECAY)
    for _ in range(STEPS):
        optimiser.zero_grad()
        loss = F.cross_entropy(network()[1], torch.tensor(LABELS[options["task"]]))
        loss.backward()
        optimiser.step()
        case["losses"] += listed(loss)
    return case | {"trainedProbabilities": listed(network.eval()()[1].softmax(1))}


def structure(kind):
    graph = kind()
    graph.add_nodes_from(range(len(X)))
    graph.add_edges_from(EDGES)
    clustering, ranks = nx.clustering(graph.to_undirected()), nx.pagerank(graph, tol=1e-13, max_iter=1000)
    return {"clustering": list(clustering.values()), "pageRank": list(ranks.values())}


LAYERS = [{"layer": "gcn"}, {"layer": "sage"}, {"layer": "gat", "attentionHeads": 2}, {"layer": "gin"},
          {"layer": "rgcn"}, {"layer": "rgcn", "bases": 2}]
cases = [run(task="node", head="linear", **layer, **more) for layer in LAYERS for more in ({}, {"followDirection": True})]
cases += [run(task="node", head="linear", layer="gcn", normalisation=kind, skip=True) for kind in ("layer", "batch")]
cases += [run(task="edge", head=head, layer="sage", **more) for head in ("concat", "bilinear") for more in ({}, {"followDirection": True})]
cases += [run(task="graph", head=head, layer="gin") for head in ("mean", "max", "sum")]
cases += [run(task="graph", head="diffpool", clusters=CLUSTERS, layer="sage")]
print(json.dumps({
    "source": f"PyTorch Geometric {pyg.__version__}, NetworkX {nx.__version__}",
    "sizes": SIZES, "edges": EDGES, "types": TYPES, "features": X.int().tolist(), "labels": LABELS,
    "training": {"dimension": WIDTH, "learningRate": RATE, "weightDecay": DECAY, "epochs": STEPS},
    "cases": cases, "undirected": structure(nx.Graph), "directed": structure(nx.DiGraph),
}, separators=(",", ":")))
