# Section 3.4: the thesis's headline, 0.75 with 3D-SIFT. This one is for 'retigraph run'.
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
  protocol.train: 500
  protocol.validation: 200
  protocol.draws: 100
