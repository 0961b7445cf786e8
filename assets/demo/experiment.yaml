# A simulated recording: model cells that watch a generated movie.
version: 1
movie: stimulus.mp4
spikes: spikes.npy
