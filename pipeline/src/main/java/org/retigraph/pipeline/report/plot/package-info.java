/**
 * A small plotting library: a figure is a list of marks with the numbers behind them, and is drawn
 * as SVG or PNG. It knows nothing of spikes or models.
 */
package org.retigraph.pipeline.report.plot;
