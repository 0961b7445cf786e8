/**
 * The command line. It only parses options and prints; whatever a command does, a Java caller can
 * do through {@code study}, {@code run} and {@code tabular}. No other package writes to the
 * terminal.
 */
package org.retigraph.pipeline.cli;
