/**
 * Shows results to people: the page in {@code html}, the CSV files and the terminal's summary in
 * {@code tables}, and the drawing that both rest on in {@code plot}. It changes no result.
 */
package org.retigraph.pipeline.report;
