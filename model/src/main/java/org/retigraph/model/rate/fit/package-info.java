/**
 * The trainers of the rate models: shapes, starts, descent, and each cell's own filters.
 *
 * <p>A saved model's {@code model.json} lists its {@code cells} in order. Its arrays are under
 * {@code model/}, as matrices, of which a list is one row. Their shapes are in brackets below. F
 * counts the fitted cells, and R the rows of B. {@code rectify(x)} is {@code (x + sqrt(x^2 + 1)) /
 * 2}. Every model has these:
 *
 * <ul>
 *   <li>{@code features} (1). The number of features that it takes. Pixels run by plane and then
 *       row by row, on the scale that {@code retigraph extract} writes.
 *   <li>{@code mean_rates}, {@code fitted} (cells). Spikes in a frame; 1 if the cell was fitted, 0
 *       if it gets that mean. With F = 0 there is nothing else.
 *   <li>{@code feature_inputs} (features). The input that each feature is added to, or -1.
 *   <li>{@code input_means}, {@code input_scales} (inputs). An input is (sum - mean) times scale,
 *       clipped at 50 either side of 0.
 *   <li>{@code lag_edges} (bins + 1). A bin sums an input over the lags from its edge up to the
 *       next, and divides by the root of their number.
 *   <li>{@code place_centres} (places, 2). On a grid: row and column in the movie's pixels. Inputs
 *       then run by place and then channel.
 * </ul>
 *
 * <p>A core of shared filters has these:
 *
 * <ul>
 *   <li>{@code place_grid} (places, 2). Row and column among the binned squares.
 *   <li>{@code filter_courses} (filters, bins x channels). Weights by lag bin and then channel.
 *   <li>{@code filter_kernels} (filters, 9). Weights on the 3 x 3 places around a place, row by
 *       row; absent places count 0.
 *   <li>{@code filter_offsets} (filters). With x from the course and then the kernel, a filter
 *       gives {@code rectify(x + offset) - rectify(offset)}. {@code glm} has none, and gives x.
 *   <li>{@code mask_places}, {@code mask_weights} (F, largest mask). What each cell pools into f,
 *       padded with -1 and 0.
 * </ul>
 *
 * <p>A core over a window has these instead:
 *
 * <ul>
 *   <li>{@code window_inputs}, {@code window_bins} (pairs). The input and the lag bin of each
 *       value.
 *   <li>{@code hidden_N_weights}, {@code hidden_N_biases} (units, width before; units). For N = 0
 *       and 1, or not at all. A unit gives {@code rectify(x) - rectify(0)}.
 * </ul>
 *
 * <p>Each cell has these:
 *
 * <ul>
 *   <li>{@code readout_weights}, {@code readout_biases} (F x R, width before; F x R). {@code z = B
 *       f + bias}, by cell and then row.
 *   <li>{@code anchor_places}, {@code anchor_log_rates} (F, anchors x R; F, anchors). For {@code
 *       anchor}: the anchors, by anchor and then row, and the logarithms of their rates.
 *   <li>{@code softplus} (F, 2). For {@code cnn} and {@code glm}: an offset and the logarithm of a
 *       gain. The rate is {@code gain log(1 + exp(z + offset))}.
 *   <li>{@code network_shares} (F). The result is this share of that rate, and for the rest the
 *       mean rate.
 *   <li>{@code trained_frames} (frames, 36). With shared filters or layers: each training frame in
 *       6 x 6 grey levels, for {@code learned}.
 * </ul>
 *
 * <p>In their place, {@code linear} has only these, also where it stands in:
 *
 * <ul>
 *   <li>{@code linear_weights}, {@code linear_biases} (F, bins x inputs; F). Weights by lag bin and
 *       then input. With z their sum plus the bias, the rate is the mean rate times {@code log2(1 +
 *       exp(z))}, or times 0.001 if that is more.
 * </ul>
 *
 * <p>Version 2 adds these:
 *
 * <ul>
 *   <li>{@code lookbacks} (2). In frames: what a frame needs behind it, and the most that its rate
 *       depends on. Lag bins go on from {@code lag_edges} up to the second, each a quarter of its
 *       first lag wide, rounded down, and at least 1.
 *   <li>{@code anchor_ramps} (F, R + 1). Weights u and then an offset. The rate is the vote times
 *       {@code rectify(u z + offset)}.
 *   <li>{@code own_terms} (terms, 2). Each term's cell, among the fitted ones, and its filter: 0 is
 *       linear, 1 to 4 give {@code sqrt(1 + x^2) - 1}, and -1 is the drive.
 *   <li>{@code own_maps}, {@code own_courses} (terms, inputs; terms, bins). A filter's x is the sum
 *       of its terms, each a map times a time course.
 *   <li>{@code own_readout} (F x R, 7). A scale s, a bias b and five weights w. For a cell with
 *       terms, z becomes {@code b + gain (s (z - z0) + w outputs)}, where z0 is z under a blank
 *       screen.
 *   <li>{@code own_exponents} (F, 3). The gain is the product of {@code ((E + 0.1) /
 *       1.1)^-exponent}. The last E is the drive's mean square over as many frames as the look-back
 *       leaves, and each before it over a quarter as many.
 *   <li>{@code fold_modelK/cells} (a list). The cells whose rates come from fold model K instead,
 *       counted from 0.
 *   <li>{@code fold_modelK/model/NAME}, {@code fold_modelK/transformJ/NAME}. That model's own
 *       arrays, as above, and those of its transforms.
 * </ul>
 */
package org.retigraph.model.rate.fit;
