# Section 3.7, Figure 55: a complete graph against one of bounded degree.
version: 1
movie: "@downloads/salamanderRGCdata_long_fish_movie.mat:frames"
movie-axes: time,y,x
spikes: "@downloads/salamanderRGCdata_long_fish_movie.mat:binned_data"
spike-axes: repeat,time,cell
rate: 59.933
loop: true
extractor: slowfast
transform: stride:10
protocol: thesis
set:
  bglr.preset: thesis
  bglr.mu: 30
  protocol.validation: 100
  protocol.draws: 10
  protocol.validation-sets: 10
vary:
  protocol.train: [100, 200, 300]
  graph.edges: [complete, time]
