# Section 3.4, Figure 46: SOE-Net's second layer. Unscaled, its distances are near 1e7 and every
# edge weight is 0, so the features are normalised.
version: 1
movie: "@downloads/salamanderRGCdata_long_fish_movie.mat:frames"
movie-axes: time,y,x
spikes: "@downloads/salamanderRGCdata_long_fish_movie.mat:binned_data"
spike-axes: repeat,time,cell
rate: 59.933
loop: true
extractor: soenet
transform: normalise
protocol: thesis
set:
  soenet.preset: thesis
  bglr.preset: thesis
  protocol.validation: 100
  protocol.draws: 10
  protocol.validation-sets: 10
vary:
  protocol.train: [50, 100, 150, 200, 250, 300]
