/**
 * Tables and grids of numbers in text, as spreadsheets and people save them: any separator, decimal
 * commas, titles above the header. What is ambiguous is refused, with its line.
 */
package org.retigraph.pipeline.input.text;
