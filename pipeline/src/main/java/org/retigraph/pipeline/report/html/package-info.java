/**
 * Writes {@code report.html}, one file that works offline, and decides which figures it shows.
 * Users' text is always escaped.
 */
package org.retigraph.pipeline.report.html;
