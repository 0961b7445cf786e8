package org.retigraph.spark;

import java.io.Serializable;

/**
 * What all tasks of one Spark job share.
 *
 * @param witness a file that the driver has just made in the cache's folder
 */
record Order(Stage stage, Shipment shipment, String witness) implements Serializable {}
