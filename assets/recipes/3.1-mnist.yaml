# Section 3.1, Figure 27: digits 0 and 1. Compare bglr on sift with mlp on pixels.
version: 1
images: "@downloads/t10k-images-idx3-ubyte.gz"
labels: "@downloads/t10k-labels-idx1-ubyte.gz"
classes: 0,1
extractor: sift,pixels
transform: normalise
model: bglr,mlp
protocol: thesis
set:
  protocol.tune-threshold: false
  bglr.optimiser: thesis
  bglr.mu: 1
  graph.edges: complete
  bglr.steps: 10
  mlp.hidden: 5
  pixels.window: 1
  pixels.size: 28
  protocol.validation: 100
  protocol.draws: 10
vary:
  protocol.train: [30, 75, 150]
