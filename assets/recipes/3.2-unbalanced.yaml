# Section 3.2, Figure 28: sets drawn regardless of label, of several sizes.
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
  protocol.balance: none
  protocol.draws: 10
  protocol.validation-sets: 10
vary:
  protocol.train: [100, 200, 300]
  protocol.validation: [50, 100]
