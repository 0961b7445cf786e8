# Section 3.10, Figure 59: with and without Algorithm 5.
version: 1
movie: "@downloads/salamanderRGCdata_long_fish_movie.mat:frames"
movie-axes: time,y,x
spikes: "@downloads/salamanderRGCdata_long_fish_movie.mat:binned_data"
spike-axes: repeat,time,cell
rate: 59.933
loop: true
extractor: slowfast
protocol: thesis
set:
  bglr.preset: thesis
  bglr.mu: 30
  protocol.validation: 100
  protocol.draws: 10
  protocol.validation-sets: 10
vary:
  protocol.train: [100, 200, 300]
  transform: ["stride:10", "stride:10,normalise"]
