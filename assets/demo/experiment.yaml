# A simulated recording: model cells that watch a generated movie.
version: 1
movie: stimulus.mp4
spikes: spikes.npy
set:
  protocol.folds: 5 # half the usual number, to keep the wait short
