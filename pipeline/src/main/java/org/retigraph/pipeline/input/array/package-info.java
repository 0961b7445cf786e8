/**
 * Arrays of numbers in the formats that labs save: NumPy, MATLAB, HDF5, IDX, TIFF, folders of
 * images and text. Each is read in slices, with its axes in the order that the caller names.
 */
package org.retigraph.pipeline.input.array;
