# Section 3.4, Figure 47: SIFT on digits 0 and 1.
version: 1
images: "@downloads/t10k-images-idx3-ubyte.gz"
labels: "@downloads/t10k-labels-idx1-ubyte.gz"
classes: 0,1
extractor: sift
transform: normalise
protocol: thesis
set:
  protocol.tune-threshold: false
  bglr.optimiser: thesis
  bglr.mu: 1
  graph.edges: complete
  protocol.validation: 100
  protocol.draws: 10
  protocol.validation-sets: 10
vary:
  protocol.train: [50, 100, 150, 200, 250]
