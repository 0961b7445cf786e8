/**
 * Spike trains of a population: a second stage that adds each cell's own past spikes, and those of
 * its neighbours on a sparse graph, to the rates of any rate model. {@link
 * org.retigraph.model.trains.TrainFitter} fits it, and {@link org.retigraph.model.trains.Sampler}
 * draws from it.
 *
 * <p>A saved model is that of its rates, with these arrays under {@code model/trains/}. Their
 * shapes are in brackets, where N is the most neighbours of any cell.
 *
 * <ul>
 *   <li>{@code bins_per_frame}, {@code bin_milliseconds} (1).
 *   <li>{@code mean_rates} (cells). Spikes in a frame.
 *   <li>{@code most_spikes} (cells). The count in a bin is binomial, with this many chances. It is
 *       1 unless over 1 % of the spikes follow another in their bin.
 *   <li>{@code coupling_weights} (cells, 39). The full model's weights on a cell's own inputs.
 *   <li>{@code neighbours}, {@code neighbour_weights} (cells, N; cells, 4 N). Its neighbours,
 *       counted from 0 and padded with -1, and their weights.
 *   <li>{@code barred_pairs} (2 for each pair). The cells that were left uncoupled; absent if there
 *       are none.
 *   <li>{@code stimulus_weights}, {@code history_weights}, {@code history_alone_weights} (cells,
 *       14; 39; 35). The other rungs, and the control.
 * </ul>
 *
 * <p>A trace is a decaying sum of earlier spikes, with one of the time constants of {@code Basis}.
 * A trace x is squeezed to {@code x / (s + x)}, where s is 1 plus twice its mean. The weights are
 * on these inputs, in order:
 *
 * <ol>
 *   <li>A constant.
 *   <li>Six copies of {@code log(rate / mean + 0.01)}, shifted by 0, -2, -1, -0.5, 0.5 and 1
 *       frames.
 *   <li>The seven traces that the rate would leave, squeezed.
 *   <li>The cell's own seven traces, squeezed, and then the roots of their {@code x / s}.
 *   <li>Seven triangles that peak 1, 2, 3, 4, 6, 9 and 14 bins after the last spike.
 *   <li>The log rate times the second, third, fourth and sixth squeezed trace.
 *   <li>For each neighbour, its four fastest squeezed traces, less the expected ones.
 * </ol>
 */
package org.retigraph.model.trains;
