# Section 3.6, Figures 51 and 52: the three learners on a sparse graph. Linear programs over 256
# features would take hours, so all three get 10 principal components.
version: 1
images: "@downloads/t10k-images-idx3-ubyte.gz"
labels: "@downloads/t10k-labels-idx1-ubyte.gz"
classes: 0,1
extractor: sift
transform: normalise,pca:10
model: bglr,glmnn-sdp,glmnn-gdpa
protocol: thesis
set:
  protocol.tune-threshold: false
  bglr.mu: 1
  glmnn.mu: 0
  graph.edges: random
  graph.dt: 8
  protocol.validation: 100
  protocol.draws: 10
  protocol.validation-sets: 10
vary:
  protocol.train: [20, 40, 80, 160]
