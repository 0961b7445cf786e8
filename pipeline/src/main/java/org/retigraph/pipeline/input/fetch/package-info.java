/**
 * Downloads the published data and weights that the recipes use, and checks their checksums. It is
 * the only package that touches the network.
 */
package org.retigraph.pipeline.input.fetch;
