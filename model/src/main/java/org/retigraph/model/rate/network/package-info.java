/** The layers of the rate models, each with its forward pass and its gradient. */
package org.retigraph.model.rate.network;
