# Section 3.4, Figure 45: every second 3D-SIFT feature.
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
  protocol.train: [50, 100, 150, 200, 250, 300]
