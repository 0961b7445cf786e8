package org.retigraph.pipeline.input.array;

/** An array of packed binary elements. NumPy's header can describe those of every format. */
interface EncodedArray extends NumericArray {
  NpyHeader header();

  @Override
  default int[] shape() {
    return header().shape().clone();
  }

  @Override
  default boolean columnMajor() {
    return header().columnMajor();
  }

  @Override
  default boolean singlePrecision() {
    return header().kind() == 'f' && header().itemBytes() == Float.BYTES;
  }

  @Override
  default boolean unsignedBytes() {
    return header().unsignedBytes();
  }
}
