/**
 * Writes {@code report.html}, one file that works offline. {@link
 * org.retigraph.pipeline.report.html.Reports} lists each kind of report's chapters, and a chapter
 * or figure whose data are missing is left out. All reports draw fields, centres, time courses,
 * responses and named values by {@code Maps}, {@code Mosaic}, {@code Courses}, {@code Traces} and
 * {@code Bars}; the other figures choose the data and say what they mean. Users' text is always
 * escaped.
 */
package org.retigraph.pipeline.report.html;
