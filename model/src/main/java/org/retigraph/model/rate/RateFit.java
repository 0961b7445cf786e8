package org.retigraph.model.rate;

import java.util.OptionalDouble;

/**
 * A model, and how it was chosen.
 *
 * @param choice the shape that inner validation chose, in a line for people
 * @param innerBitsPerSpike its gain over the mean rates on inner validation, which is optimistic
 *     because it was chosen there; empty if there were too few frames or spikes to fit anything
 * @param epochs the passes over the training frames that made the model
 */
public record RateFit(
    RateModel model, String choice, OptionalDouble innerBitsPerSpike, int epochs) {}
