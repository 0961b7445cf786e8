/**
 * Results as rows: the CSV files, whose leading columns scripts depend on, the summary that the
 * terminal and the report share, and the record of provenance.
 */
package org.retigraph.pipeline.report.tables;
