# Section 3.9, Figure 57: edges among the validation nodes.
version: 1
movie: "@downloads/salamanderRGCdata_long_fish_movie.mat:frames"
movie-axes: time,y,x
spikes: "@downloads/salamanderRGCdata_long_fish_movie.mat:binned_data"
spike-axes: repeat,time,cell
rate: 59.933
loop: true
extractor: sift3d
transform: stride:2
protocol: thesis
set:
  bglr.preset: thesis
  protocol.validation: 100
  protocol.draws: 10
  protocol.validation-sets: 10
vary:
  protocol.train: [100, 200, 300]
  graph.dv: [0, 25]
