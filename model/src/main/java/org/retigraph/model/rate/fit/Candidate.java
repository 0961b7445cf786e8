package org.retigraph.model.rate.fit;

import java.util.List;
import org.retigraph.model.rate.network.Network;

/**
 * A network at its starting weights, and how it is to be trained.
 *
 * @param description its shape, for people
 * @param run the consecutive frames that stay together when batches are drawn
 */
record Candidate(String description, Network network, List<Rule> rules, int run) {}
